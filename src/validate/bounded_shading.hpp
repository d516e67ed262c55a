// The lighting equations with error bounds, behind a border that hides the back end.
#pragma once

#include <array>
#include <memory>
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

/// What a pixel's varyings were blended from: for each corner, its first three and its weight.
using Blend = std::array<Bound, 12>;

/// Both stages work in place, and may be called from several threads.
class BoundedShading {
 public:
  BoundedShading() = default;
  BoundedShading(const BoundedShading&) = delete;
  BoundedShading& operator=(const BoundedShading&) = delete;
  virtual ~BoundedShading() = default;

  virtual void shadeVertices(const Uniforms& u, std::span<Bounds> vertices) const = 0;

  /// `blends` has one for each pixel if readsBlends(), and is empty otherwise.
  virtual void shadePixels(const Uniforms& u, std::span<Bounds> pixels,
                           std::span<const Blend> blends) const = 0;
  [[nodiscard]] virtual bool readsBlends() const = 0;
};

/// The equations as they should be.
class PlainShading : public BoundedShading {
 public:
  /// Each runs its stage on the centres with plain floats, and adds each step's result to `terms`.
  virtual void traceVertex(const Uniforms& u, const Bounds& vertex,
                           std::vector<Term>& terms) const = 0;
  virtual Color tracePixel(const Uniforms& u, const Bounds& pixel,
                           std::vector<Term>& terms) const = 0;
};

/// `backend` is one of availableBackends().
std::unique_ptr<PlainShading> makePlainShading(Backend backend);

}  // namespace goldrast
