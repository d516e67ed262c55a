// The lighting equations with error bounds, behind a border that hides the back end.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "goldrast/validate.hpp"
#include "lighting/uniforms.hpp"

namespace goldrast {

/// One lane of a Bounded (math/bounded.hpp).
struct Bound {
  float centre, u, v, radius;

  [[nodiscard]] float spread() const { return std::abs(u) + std::abs(v) + radius; }
};

/// Varyings, a position and a normal, or a colour in the first four.
using Bounds = std::array<Bound, 6>;

struct BoundedShading {
  // Both work in place.
  void (*vertexStage)(const Uniforms&, std::span<Bounds>);
  void (*pixelStage)(const Uniforms&, std::span<Bounds>);

  /// Runs the stage on the centres with plain floats, and adds each step's result to `terms`.
  void (*traceVertex)(const Uniforms&, const Bounds&, std::vector<Term>& terms);
  Color (*tracePixel)(const Uniforms&, const Bounds&, std::vector<Term>& terms);
};

/// `backend` is one of availableBackends().
BoundedShading boundedShading(Backend backend);

}  // namespace goldrast
