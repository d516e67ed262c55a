// A vertex and a fragment shader in one form, whatever they were written in and will run on.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <glm/vec2.hpp>
#include <string>
#include <vector>

#include "goldrast/shader.hpp"
#include "gpu/shader_source.hpp"

namespace goldrast::gpu {

enum class ScalarType { Float, Int };

/// A scalar, vector or matrix. An array or a struct is listed by its elements.
struct Uniform {
  std::string name;  ///< Such as "lights[1].color".
  std::uint32_t offset;
  ScalarType scalar;
  int columns, rows;  ///< As SPIR-V counts them: a vector has one column.
  bool rowMajor;
  bool used;
};

/// Laid out by std140.
struct UniformBlock {
  std::vector<std::string> prefixes;  ///< Its names, which may stand before a uniform's.
  Stage stage;
  ShaderLanguage language;
  std::uint32_t size = 0;
  std::vector<Uniform> uniforms;
};

struct VertexInput {
  std::uint32_t location;
  VertexAttribute attribute;
};

struct Program {
  /// GLSL 4.50 for each Stage that is valid for both APIs, with every location and binding set.
  std::array<std::string, 2> glsl;
  std::vector<VertexInput> inputs;
  std::vector<UniformBlock> blocks;             ///< Those in use. A block's binding is its index.
  std::optional<std::uint32_t> textureBinding;  ///< If the fragment stage samples the material's.
  std::vector<std::filesystem::path> includes;
};

/// Compiles both stages, and connects them by name, semantic or location. Throws Error.
/// `shift` is added to each position, in normalised device coordinates.
Program buildProgram(const ShaderSource& vertex, const ShaderSource& fragment,
                     const ShaderSettings& settings, glm::vec2 shift);

}  // namespace goldrast::gpu
