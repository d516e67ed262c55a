#pragma once

#include <filesystem>
#include <string>

#include "goldrast/shader.hpp"

namespace goldrast::gpu {

enum class Stage { Vertex, Fragment };

/// One stage's text, ready for glslang.
struct ShaderSource {
  Stage stage;
  ShaderLanguage language;
  std::filesystem::path path;
  std::string text;
  std::string entry = "main";
  std::string preamble{};  ///< Goes before the text, and does not count in line numbers.
  bool builtIn = false;    ///< Its includes are the built-in files too.
};

/// Reads a user's file and mends what glslang cannot take: an effect's techniques and sampler
/// states, the default values of uniforms, and old GLSL. Every line keeps its number.
ShaderSource loadShaderSource(const ShaderSettings& settings, Stage stage);

}  // namespace goldrast::gpu
