// From a triangle and a range of weights to bounds on its varyings.
#pragma once

#include "validate/bounded_shading.hpp"
#include "validate/footprint.hpp"

namespace goldrast {

/// A corner's position and normal, as the vertex stage gets them.
Bounds vertexInput(const Draw& draw, std::size_t triangle, std::size_t corner, Winding shownAs);

/// A corner's colour, and then its u and v.
Bounds paintInput(const Draw& draw, std::size_t triangle, std::size_t corner);

/// The weights that are linear across the picture. `w` is at the corners, in clip space.
WeightRange withoutPerspective(const WeightRange& weights, const glm::dvec3& w);

/// The varyings at a triangle's corners.
class CornerBounds {
 public:
  explicit CornerBounds(std::span<const Bounds, 3> corners);

  [[nodiscard]] Bounds interpolate(const WeightRange& weights) const;
  [[nodiscard]] WeightedCorners weightedCorners(const WeightRange& weights) const;

 private:
  using PerVarying = std::array<double, std::tuple_size_v<Bounds>>;
  std::array<PerVarying, 3> values_{}, sizes_{}, radii_{};
  PerVarying spans_{};
};

}  // namespace goldrast
