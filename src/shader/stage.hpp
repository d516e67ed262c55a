#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "goldrast/shader.hpp"

namespace goldrast::shader {

enum class Stage { Vertex, Fragment };

/// One stage as a compiler leaves it. Locations and bindings that its text leaves open stay open.
struct CompiledStage {
  Stage stage;
  ShaderLanguage language;  ///< That it was written in.
  std::filesystem::path path;
  bool isBuiltIn;
  std::vector<std::uint32_t> spirv{};
  std::vector<std::filesystem::path> includes{};
};

}  // namespace goldrast::shader
