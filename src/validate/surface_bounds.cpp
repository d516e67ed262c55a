#include "validate/surface_bounds.hpp"

#include <algorithm>

namespace goldrast {

Bounds vertexInput(const Draw& draw, std::size_t triangle, std::size_t corner) {
  const auto position = [&](std::size_t i) {
    return glm::dvec3(draw.positions[draw.indices[3 * triangle + i]]);
  };
  glm::dvec3 normal = draw.normals[draw.indices[3 * triangle + corner]];
  if (draw.uniforms.material.shading == Shading::Flat) {
    normal = glm::normalize(glm::cross(position(1) - position(0), position(2) - position(0)));
  }
  // The radius stands for the rounding of the matrices that these will go through.
  const auto given = [](double value) {
    return Bound{static_cast<float>(value), 0, 0,
                 static_cast<float>(2 * kRounding * std::abs(value))};
  };
  const glm::dvec3 p = position(corner);
  normal *= draw.normalSign;
  return {given(p.x), given(p.y), given(p.z), given(normal.x), given(normal.y), given(normal.z)};
}

Bounds interpolateBounds(std::span<const Bounds, 3> corners, const WeightRange& weights) {
  const glm::dvec3 greatestWeights =
      glm::abs(weights.centre) + glm::abs(weights.u) + glm::abs(weights.v) + weights.slack;
  Bounds result;
  for (std::size_t i = 0; i < result.size(); ++i) {
    const glm::dvec3 values(corners[0][i].centre, corners[1][i].centre, corners[2][i].centre);
    const glm::dvec3 radii(corners[0][i].radius, corners[1][i].radius, corners[2][i].radius);
    const double span = std::abs(values.y - values.x) + std::abs(values.z - values.x);
    const double radius =
        glm::dot(greatestWeights, radii + weights.relativeError * glm::abs(values)) +
        weights.slack * span;
    result[i] = {static_cast<float>(glm::dot(weights.centre, values)),
                 static_cast<float>(glm::dot(weights.u, values)),
                 static_cast<float>(glm::dot(weights.v, values)), static_cast<float>(radius)};
  }
  return result;
}

}  // namespace goldrast
