// From clip space to the subpixel grid, and the measures of a snapped triangle.
#pragma once

#include "pass/pass.hpp"
#include "raster/triangle_batch.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {

struct SnappedTriangles {
  Corners x, y;  ///< Whole subpixels. The guard band keeps them, and their differences, exact.
  Corners invW;
};

HWY_INLINE SnappedTriangles snap(const Viewport& viewport, const Vec4<Corners>& clip) {
  Corners invW = Corners(1) / clip.w;
  auto toGrid = [&](const Corners& coordinate, int axis) GOLDRAST_INLINE_LAMBDA {
    // Not fused: NVIDIA's snaps agree with two roundings more often than with one.
    Corners window =
        coordinate * invW * Corners(viewport.scale[axis]) + Corners(viewport.offset[axis]);
    return fma(round(window), Corners(viewport.step[axis]), Corners(viewport.origin[axis]));
  };
  return {toGrid(clip.x, 0), toGrid(clip.y, 1), invW};
}

/// Values across a triangle are measured from corner 0, and lose precision with distance from it.
/// Where that corner is far outside the picture, this turns the nearest one into corner 0.
class Reanchoring {
 public:
  HWY_INLINE Reanchoring(const SnappedTriangles& t, ImageSize size) {
    const glm::vec2 centre = glm::vec2(size.width, size.height) * (kSubpixels / 2.0F);
    const auto distance = [&](std::size_t i) GOLDRAST_INLINE_LAMBDA {
      return max(abs(t.x[i] - Float(centre.x)), abs(t.y[i] - Float(centre.y)));
    };
    Mask<> farOut = distance(0) > Float(2 * std::max(centre.x, centre.y));
    toCorner1_ = toCorner2_ = farOut;
    if (!any(farOut)) return;
    Mask<> moves = farOut & (min(distance(1), distance(2)) < distance(0));
    toCorner1_ = moves & (distance(1) < distance(2));
    toCorner2_ = moves & !toCorner1_;
  }

  [[nodiscard]] HWY_INLINE bool needed() const { return any(toCorner1_ | toCorner2_); }

  HWY_INLINE void turn(Corners& values) const {
    Corners old = values;
    for (std::size_t i = 0; i < 3; ++i) {
      values.set(
          i, select(toCorner1_, old[(i + 1) % 3], select(toCorner2_, old[(i + 2) % 3], old[i])));
    }
  }

  HWY_INLINE void turn(SnappedTriangles& t) const {
    turn(t.x);
    turn(t.y);
    turn(t.invW);
  }

 private:
  Mask<> toCorner1_, toCorner2_;
};

/// a b - c d within 2 ulp (Kahan), so its sign is exact.
HWY_INLINE Float differenceOfProducts(const Float& a, const Float& b, const Float& c,
                                      const Float& d) {
  Float cd = c * d;
  return fms(a, b, cd) - fms(c, d, cd);
}

/// Positive if the triangle runs clockwise in the upright picture.
HWY_INLINE Float twiceSignedArea(const SnappedTriangles& t) {
  return differenceOfProducts(t.x[1] - t.x[0], t.y[2] - t.y[0], t.x[2] - t.x[0], t.y[1] - t.y[0]);
}

/// A range of pixels along one axis, ends included.
struct PixelRange {
  Int first, last;

  [[nodiscard]] HWY_INLINE Mask<> empty() const { return first > last; }
};

/// Whole subpixels at the three corners.
using IntCorners = Lanes<std::int32_t, 3>;

/// The pixels from `first` to `last` that have a sample from `low` to `high`, which are subpixels.
HWY_INLINE PixelRange pixelsBetween(const Int& low, const Int& high, const SamplePattern& samples,
                                    int first, int last) {
  return {max(shiftRight<kSubpixelBits>(low + Int(kSubpixels - 1 - samples.reach)), Int(first)),
          min(shiftRight<kSubpixelBits>(high + Int(samples.reach)), Int(last))};
}

template <typename T>
HWY_INLINE Lanes<T> least(const Lanes<T, 3>& corners) {
  return min(min(corners[0], corners[1]), corners[2]);
}

template <typename T>
HWY_INLINE Lanes<T> greatest(const Lanes<T, 3>& corners) {
  return max(max(corners[0], corners[1]), corners[2]);
}

/// How much a value changes from one pixel to the next.
struct Slope {
  Float x, y;
};

/// The slopes of the barycentric weights of corners 1 and 2.
struct WeightSlopes {
  Slope b1, b2;

  /// Of a value that is `rise1` and `rise2` greater at those corners than at corner 0.
  [[nodiscard]] HWY_INLINE Slope of(const Float& rise1, const Float& rise2) const {
    return {fma(rise1, b1.x, rise2 * b2.x), fma(rise1, b1.y, rise2 * b2.y)};
  }
};

HWY_INLINE WeightSlopes weightSlopes(const SnappedTriangles& t, const Float& twiceArea) {
  Float scale = Float(kSubpixels) / twiceArea;
  return {{(t.y[2] - t.y[0]) * scale, (t.x[0] - t.x[2]) * scale},
          {(t.y[0] - t.y[1]) * scale, (t.x[1] - t.x[0]) * scale}};
}

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
