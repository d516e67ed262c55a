// From a triangle and a range of weights to bounds on its varyings.
#pragma once

#include "validate/bounded_shading.hpp"
#include "validate/footprint.hpp"

namespace goldrast {

/// A corner's position and normal, as the vertex stage gets them.
Bounds vertexInput(const Draw& draw, std::size_t triangle, std::size_t corner);

Bounds interpolateBounds(std::span<const Bounds, 3> corners, const WeightRange& weights);

}  // namespace goldrast
