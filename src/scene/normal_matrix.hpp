#pragma once

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

namespace goldrast {

/// The inverse transpose of the upper left 3x3, up to a positive factor.
///
/// It is made of the cofactors, which exist even for an object that is scaled flat. Their size is
/// brought near 1, so that no scale overflows a normal's length.
inline glm::mat3 normalMatrixOf(const glm::dmat4& world) {
  const glm::dmat3 m(world);
  const glm::dmat3 c(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1]));
  const double size =
      std::sqrt(std::max({glm::dot(c[0], c[0]), glm::dot(c[1], c[1]), glm::dot(c[2], c[2])}));
  const bool mirrors = glm::dot(m[0], c[0]) < 0;
  return glm::mat3(c * ((mirrors ? -1 : 1) / size));
}

}  // namespace goldrast
