#pragma once

#include <set>
#include <spirv_cross/spirv_cross.hpp>

#include "shader/program.hpp"

namespace goldrast::shader {

/// What reflection tells of one compiled stage.
struct Module {
  explicit Module(const CompiledStage& from);

  const CompiledStage& source;
  std::set<Id> written;  ///< The ids that the code may store a value in.
  spirv_cross::Compiler cross;
  spirv_cross::ShaderResources used;
};

/// How many locations a varying of this type takes.
std::uint32_t locationsTaken(const spirv_cross::Compiler& cross, const spirv_cross::SPIRType& type);

/// Fills in the program's inputs, position, varyings and colour.
void connect(const Module& vertex, const Module& fragment, const ShaderSettings& settings,
             Program& program);

/// Lays the stage's uniform blocks out by std140, and adds them to `blocks`.
TypeLayouts layOutUniforms(const Module& module, std::vector<UniformBlock>& blocks);

}  // namespace goldrast::shader
