// The lighting equations with error bounds, behind a border that hides the back end.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "goldrast/validate.hpp"
#include "lighting/uniforms.hpp"
#include "lighting/varyings.hpp"

namespace goldrast {

/// One lane of a Bounded (math/bounded.hpp).
struct Bound {
  float centre, u, v, radius;

  [[nodiscard]] float spread() const { return std::abs(u) + std::abs(v) + radius; }
};

/// As lighting/varyings.hpp lays them out.
using Bounds = std::array<Bound, kVaryingCount>;

/// What a pixel was interpolated from: for each corner, its position and then its weight.
using WeightedCorners = std::array<Bound, 12>;

/// A texel times a vertex colour.
using BaseBounds = std::array<Bound, 3>;

/// What some pixel stages need besides the varyings. Each is empty, or has one for each pixel.
struct PixelExtras {
  std::span<const BaseBounds> bases;                 ///< If the uniforms are isPainted().
  std::span<const WeightedCorners> weightedCorners;  ///< If the equations readsCorners().
};

/// Both stages work in place, and may be called from several threads.
class BoundedShading {
 public:
  BoundedShading() = default;
  BoundedShading(const BoundedShading&) = delete;
  BoundedShading& operator=(const BoundedShading&) = delete;
  virtual ~BoundedShading() = default;

  virtual void shadeVertices(const Uniforms& u, std::span<Bounds> vertices) const = 0;

  virtual void shadePixels(const Uniforms& u, std::span<Bounds> pixels,
                           const PixelExtras& extras) const = 0;
  [[nodiscard]] virtual bool readsCorners() const = 0;
};

/// The equations as they should be.
class PlainShading : public BoundedShading {
 public:
  /// Each runs its stage on the centres with plain floats, and adds each step's result to `terms`.
  virtual void traceVertex(const Uniforms& u, const Bounds& vertex,
                           std::vector<Term>& terms) const = 0;
  virtual Color tracePixel(const Uniforms& u, const Bounds& pixel, const BaseBounds& base,
                           std::vector<Term>& terms) const = 0;
};

/// `backend` is one of availableBackends().
std::unique_ptr<PlainShading> makePlainShading(Backend backend);

}  // namespace goldrast
