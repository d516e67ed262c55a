#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "shader/stage.hpp"

namespace goldrast::shader {

struct BuiltInFile {
  std::string_view name, text;
};

/// One stage's text, ready for glslang.
struct ShaderSource {
  Stage stage;
  ShaderLanguage language;
  std::filesystem::path path;
  std::string text;
  std::string entry = "main";
  std::string preamble{};  ///< Goes before the text, and does not count in line numbers.
  std::span<const BuiltInFile> builtInFiles{};  ///< If it is one of them, all that it may include.
};

/// Reads a user's file and mends what glslang cannot take: an effect's techniques and sampler
/// states, the default values of uniforms, and old GLSL. Every line keeps its number.
ShaderSource loadShaderSource(const ShaderSettings& settings, Stage stage);

}  // namespace goldrast::shader
