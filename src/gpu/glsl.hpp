// A linked program as text, the one form that both APIs take.
#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <string>

#include "shader/program.hpp"

namespace goldrast::gpu {

using shader::Stage;

struct Program : shader::Program {
  /// GLSL 4.50 for each Stage, with every location and binding set.
  std::array<std::string, 2> glsl;
};

/// `shift` is added to each position, in normalised device coordinates. Throws Error.
Program withGlsl(shader::Program linked, glm::vec2 shift);

}  // namespace goldrast::gpu
