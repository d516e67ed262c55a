#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "gpu/shader_source.hpp"

namespace goldrast::gpu {

struct Spirv {
  std::vector<std::uint32_t> words;
  std::vector<std::filesystem::path> includes;
};

/// Compiles with glslang. Locations and bindings that the text leaves open stay open.
/// Throws Error with the compiler's messages, each with its file and line.
Spirv compileToSpirv(const ShaderSource& source);

}  // namespace goldrast::gpu
