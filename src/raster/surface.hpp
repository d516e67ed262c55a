// Perspective-correct interpolation, set up from the snapped positions as Direct3D requires.
#pragma once

#include <array>

#include "lighting/stages.hpp"
#include "raster/snap.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {

/// A triangle ready for shading. A varying at a pixel depends on this and the pixel alone:
///
///   varying = atAnchor + (dx slopeX + dy slopeY) / (1 + dx invWSlopeX + dy invWSlopeY)
///
/// where (dx, dy) runs from the anchor, corner 0, to the pixel. Anchoring at a corner keeps the
/// precision that anchoring at the picture's origin would lose. The fields form a flat array so
/// that they can be moved four at a time.
template <typename T>
struct Surface : std::array<T, 24> {
  static constexpr std::size_t kAnchorX = 0;
  static constexpr std::size_t kAnchorY = 1;
  static constexpr std::size_t kInvWSlopeX = 2;
  static constexpr std::size_t kInvWSlopeY = 3;
  static constexpr std::size_t atAnchor(std::size_t varying) { return 4 + 3 * varying; }
  static constexpr std::size_t slopeX(std::size_t varying) { return atAnchor(varying) + 1; }
  static constexpr std::size_t slopeY(std::size_t varying) { return atAnchor(varying) + 2; }
  /// The bits of an integer: the draw to light the varyings with, or kAlreadyLit.
  static constexpr std::size_t kDraw = 22;
};

inline constexpr std::int32_t kAlreadyLit = -1;

HWY_INLINE Surface<Float> surfaceOf(const SnappedTriangles& t, const Varyings<Corners>& varyings,
                                    std::int32_t draw) {
  using S = Surface<Float>;
  WeightSlopes weights = weightSlopes(t, twiceSignedArea(t));
  Float w0 = Float(1) / t.invW[0];
  Slope invW = weights.of((t.invW[1] - t.invW[0]) * w0, (t.invW[2] - t.invW[0]) * w0);
  Float relative1 = t.invW[1] * w0;
  Float relative2 = t.invW[2] * w0;
  WeightSlopes overW{{weights.b1.x * relative1, weights.b1.y * relative1},
                     {weights.b2.x * relative2, weights.b2.y * relative2}};
  S surface;
  surface[S::kAnchorX] = t.x[0] * Float(1.0F / kSubpixels);
  surface[S::kAnchorY] = t.y[0] * Float(1.0F / kSubpixels);
  surface[S::kInvWSlopeX] = invW.x;
  surface[S::kInvWSlopeY] = invW.y;
#pragma GCC unroll 6
  for (std::size_t i = 0; i < kVaryingCount; ++i) {
    const Corners& v = varyings[i];
    Slope slope = overW.of(v[1] - v[0], v[2] - v[0]);
    surface[S::atAnchor(i)] = v[0];
    surface[S::slopeX(i)] = slope.x;
    surface[S::slopeY(i)] = slope.y;
  }
  surface[S::kDraw] = bitCast<float>(Int(draw));
  surface.back() = Float(0);
  return surface;
}

/// w at a pixel, over w at the anchor.
template <typename T>
HWY_INLINE T relativeW(const Surface<T>& surface, const T& x, const T& y) {
  using S = Surface<T>;
  return T(1) / fma(x - surface[S::kAnchorX], surface[S::kInvWSlopeX],
                    fma(y - surface[S::kAnchorY], surface[S::kInvWSlopeY], T(1)));
}

/// The varyings at the centre of pixel (x, y), whether or not the triangle covers it.
template <typename T>
HWY_INLINE Varyings<T> interpolate(const Surface<T>& surface, const T& x, const T& y) {
  using S = Surface<T>;
  T w = relativeW(surface, x, y);
  T u = (x - surface[S::kAnchorX]) * w;
  T v = (y - surface[S::kAnchorY]) * w;
  Varyings<T> varyings;
#pragma GCC unroll 6
  for (std::size_t i = 0; i < kVaryingCount; ++i) {
    varyings[i] =
        fma(u, surface[S::slopeX(i)], fma(v, surface[S::slopeY(i)], surface[S::atAnchor(i)]));
  }
  return varyings;
}

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
