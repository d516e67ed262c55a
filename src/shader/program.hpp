// A vertex and a fragment shader in one form, whatever they were written in and will run on.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "shader/stage.hpp"

namespace goldrast::shader {

/// Of a variable or a type, in its stage's SPIR-V.
using Id = std::uint32_t;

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
  Id variable;
  std::uint32_t size = 0;
  std::vector<Uniform> uniforms{};
};

struct VertexInput {
  std::uint32_t location;
  VertexAttribute attribute;
  Id variable;
};

/// From an output of the vertex stage to an input of the fragment stage.
struct Varying {
  Id output, input;
  /// Direct3D lets a pixel shader read the front of a longer vector. This is how much of it.
  std::optional<std::uint32_t> frontComponents;
};

/// Where std140 puts the parts of the blocks' types. It replaces what the SPIR-V says.
struct TypeLayouts {
  struct Member {
    Id structure;
    std::uint32_t index, offset;
    std::optional<std::uint32_t> matrixStride;
  };
  struct Array {
    Id type;
    std::uint32_t stride;
  };

  std::vector<Member> members;
  std::vector<Array> arrays;
};

struct LinkedStage {
  CompiledStage compiled;
  TypeLayouts layouts{};
};

/// The stages' SPIR-V is left as it was compiled. All that linking decides is in the other fields.
struct Program {
  std::array<LinkedStage, 2> stages;  ///< By Stage.
  std::vector<VertexInput> inputs{};
  /// The output that holds the position, if the built-in one does not, as in Direct3D 9.
  std::optional<Id> positionOutput{};
  std::vector<Varying> varyings{};
  Id colorOutput = 0;
  std::vector<UniformBlock> blocks{};  ///< Those in use. A block's binding is its index.
  /// If the fragment stage samples the material's texture. It follows the blocks.
  std::optional<std::uint32_t> textureBinding{};

  [[nodiscard]] const LinkedStage& operator[](Stage stage) const {
    return stages[static_cast<std::size_t>(stage)];
  }
};

/// Connects the stages by name, semantic or location. Throws Error.
Program link(CompiledStage vertex, CompiledStage fragment, const ShaderSettings& settings);

}  // namespace goldrast::shader
