#pragma once

#include <spirv_cross/spirv_glsl.hpp>
#include <string>

#include "gpu/program.hpp"

namespace goldrast::gpu {

/// One compiled stage, while it is being reflected and rewritten.
struct Module {
  Module(const ShaderSource& from, std::vector<std::uint32_t> words)
      : source(from), cross(std::move(words)) {
    const auto active = cross.get_active_interface_variables();
    used = cross.get_shader_resources(active);
    cross.set_enabled_interface_variables(active);
  }

  const ShaderSource& source;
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
