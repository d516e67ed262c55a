#pragma once

#include <set>
#include <spirv_cross/spirv_glsl.hpp>
#include <string>

#include "gpu/program.hpp"

namespace goldrast::gpu {

/// One compiled stage, while it is being reflected and rewritten.
struct Module {
  Module(const ShaderSource& from, std::vector<std::uint32_t> words);

  const ShaderSource& source;
  std::set<std::uint32_t> written;  ///< The ids that the code may store a value in.
  spirv_cross::CompilerGLSL cross;
  spirv_cross::ShaderResources used;
  std::string declarations;  ///< GLSL to add after the shader's own.
  std::string epilogue;      ///< GLSL statements to run after its main().
};

/// Finds the mesh attribute for each input of the vertex stage.
std::vector<VertexInput> connectInputs(Module& vertex, const ShaderSettings& settings);

/// Gives each varying one location in both stages, and makes sure of the position and the colour.
void connectStages(Module& vertex, Module& fragment);

/// Lays the stage's uniform blocks out by std140, and adds them to the program.
void collectUniforms(Module& module, Program& program);

}  // namespace goldrast::gpu
