#pragma once

#include "compile/shader_source.hpp"

namespace goldrast::shader {

/// Compiles with glslang. Throws Error with the compiler's messages, each with its file and line.
CompiledStage compile(const ShaderSource& source);

}  // namespace goldrast::shader
