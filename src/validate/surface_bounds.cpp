#include "validate/surface_bounds.hpp"

#include <algorithm>

namespace goldrast {
namespace {

// The radius stands for the rounding of the matrices that these will go through.
Bounds asGiven(const glm::dvec3& a, const glm::dvec3& b) {
  const auto given = [](double value) {
    return Bound{static_cast<float>(value), 0, 0,
                 static_cast<float>(2 * kRounding * std::abs(value))};
  };
  return {given(a.x), given(a.y), given(a.z), given(b.x), given(b.y), given(b.z)};
}

}  // namespace

Bounds vertexInput(const Draw& draw, std::size_t triangle, std::size_t corner, Winding shownAs) {
  return asGiven(draw.positions[draw.indices[3 * triangle + corner]],
                 draw.cornerNormal(triangle, corner, shownAs));
}

Bounds paintInput(const Draw& draw, std::size_t triangle, std::size_t corner) {
  const std::uint32_t vertex = draw.indices[3 * triangle + corner];
  return asGiven(
      draw.uniforms.hasVertexColors ? draw.mesh->colors()[vertex] : glm::vec3(1),
      {draw.uniforms.texels != nullptr ? draw.mesh->texcoords()[vertex] : glm::vec2(0), 0});
}

WeightRange withoutPerspective(const WeightRange& weights, const glm::dvec3& w) {
  const double here = glm::dot(weights.centre, w);
  const glm::dvec3 centre = weights.centre * w / here;
  const auto along = [&](const glm::dvec3& change) {
    return (change * w - centre * glm::dot(change, w)) / here;
  };
  const glm::dvec3 u = along(weights.u);
  const glm::dvec3 v = along(weights.v);
  const double stretch = glm::dot(glm::abs(w), glm::dvec3(1)) / std::abs(here);
  const double slack = weights.slack * stretch * (1 + glm::dot(glm::abs(centre), glm::dvec3(1)));
  const double bend =
      (std::abs(glm::dot(weights.u, w)) + std::abs(glm::dot(weights.v, w))) / std::abs(here) +
      weights.slack * stretch;
  const double reach = glm::length(u) + glm::length(v) + slack;
  return {centre, u, v,
          bend < 1 ? slack + reach * bend / (1 - bend) : std::numeric_limits<double>::infinity(),
          weights.relativeError * stretch};
}

CornerBounds::CornerBounds(std::span<const Bounds, 3> corners) {
  for (std::size_t i = 0; i < spans_.size(); ++i) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
      values_[corner][i] = corners[corner][i].centre;
      sizes_[corner][i] = std::abs(corners[corner][i].centre);
      radii_[corner][i] = corners[corner][i].radius;
    }
    spans_[i] = std::abs(values_[1][i] - values_[0][i]) + std::abs(values_[2][i] - values_[0][i]);
  }
}

Bounds CornerBounds::interpolate(const WeightRange& weights) const {
  const glm::dvec3 greatest =
      glm::abs(weights.centre) + glm::abs(weights.u) + glm::abs(weights.v) + weights.slack;
  const auto blend = [](const std::array<PerVarying, 3>& corners, const glm::dvec3& by,
                        std::size_t i) {
    return corners[0][i] * by.x + corners[1][i] * by.y + corners[2][i] * by.z;
  };
  std::array<std::array<float, std::tuple_size_v<Bounds>>, 4>
      parts;  // Apart, so that the loop is vectorised.
  for (std::size_t i = 0; i < spans_.size(); ++i) {
    parts[0][i] = static_cast<float>(blend(values_, weights.centre, i));
    parts[1][i] = static_cast<float>(blend(values_, weights.u, i));
    parts[2][i] = static_cast<float>(blend(values_, weights.v, i));
    parts[3][i] = static_cast<float>(blend(radii_, greatest, i) +
                                     weights.relativeError * blend(sizes_, greatest, i) +
                                     weights.slack * spans_[i]);
  }
  Bounds result;
  for (std::size_t i = 0; i < result.size(); ++i)
    result[i] = {parts[0][i], parts[1][i], parts[2][i], parts[3][i]};
  return result;
}

WeightedCorners CornerBounds::weightedCorners(const WeightRange& weights) const {
  const auto bound = [](const glm::vec4& parts) {
    return Bound{parts.x, parts.y, parts.z, parts.w};
  };
  WeightedCorners corners;
  for (std::size_t corner = 0; corner < 3; ++corner) {
    for (std::size_t i = 0; i < 3; ++i)
      corners[4 * corner + i] = bound({values_[corner][i], 0, 0, radii_[corner][i]});
    const auto at = static_cast<int>(corner);
    corners[4 * corner + 3] = bound({weights.centre[at], weights.u[at], weights.v[at],
                                     2 * weights.slack + weights.relativeError});
  }
  return corners;
}

}  // namespace goldrast
