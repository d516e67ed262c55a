// A scene's `shader` key. Only goldrast-gpu acts on it; see docs/gpu.md.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace goldrast {

enum class ShaderLanguage { Glsl, Hlsl };

/// Which side of a matrix the shader's vectors stand on.
enum class Vectors {
  Row,     ///< mul(v, M)
  Column,  ///< M * v
};

enum class VertexAttribute { Position, Normal, Texcoord, Color };

struct ShaderFile {
  std::filesystem::path path;
  std::optional<std::string> entry;
};

struct UniformBinding {
  std::string uniform;
  /// The name of one of the scene's values, or numbers.
  std::variant<std::string, std::vector<float>> value;
  std::string place;  ///< Where it was written, for messages.
};

struct InputBinding {
  std::string input;
  VertexAttribute attribute;
};

struct ShaderSettings {
  ShaderFile vertex;
  ShaderFile fragment;
  std::optional<ShaderLanguage> language;  ///< Unset, each file tells.
  std::optional<Vectors> vectors;          ///< Unset, Row for HLSL and Column for GLSL.
  std::vector<UniformBinding> uniforms;
  std::vector<InputBinding> inputs;
  std::string place;  ///< Where it was written, for messages.
};

}  // namespace goldrast
