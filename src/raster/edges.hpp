// Triangle set-up: exact edge functions and a depth plane, in the pixel coordinates of one tile.
#pragma once

#include <array>

#include "raster/snap.hpp"
#include "raster/tile.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {

/// Sample s of pixel (x, y) is inside the edge if a x + b y + c[s] >= 0.
struct Edge {
  LaneArray<std::int32_t> a, b;
  std::array<LaneArray<std::int32_t>, kMaxSamples> c;
};

/// The DepthRule's priority at sample s of pixel (x, y) is priorityAt(a, b, c[s], x, y).
struct PriorityPlane {
  LaneArray<float> a, b;
  std::array<LaneArray<float>, kMaxSamples> c;
};

/// Never falls as a x, b y or c rises, rounding included, so a box's corner bounds the whole box.
HWY_INLINE Float priorityAt(const Float& a, const Float& b, const Float& c, const Int& x,
                            const Int& y) {
  return fma(a, toFloat(x), fma(b, toFloat(y), c));
}

#include "pass/tie_rule-inl.hpp"

/// (a dx + b dy + bias) / 256, rounded down. Steps of whole pixels never change the bits that this
/// drops, so the sign stays exact all over the tile.
///
/// The sum has up to 47 bits. Integers wrap, and give the low 32. If there may be more, floats give
/// the rest. Beyond 2^30 only the sign is right, and no step within a tile can change that sign.
template <bool MayWrap>
HWY_INLINE Int edgeValue(const Int& a, const Int& b, const Int& dx, const Int& dy,
                         const Int& bias) {
  static_assert(std::int64_t{2} * (kTileSide - 1) * kMaxGuardBandSide * kSubpixels + (1 << 23) <
                (1 << 30));
  Int wrapped = a * dx + b * dy + bias;
  if constexpr (!MayWrap) return shiftRight<kSubpixelBits>(wrapped);
  constexpr float kFar = 0x1p30F;
  Float rough = fma(toFloat(a), toFloat(dx), toFloat(b) * toFloat(dy)) * Float(1.0F / kSubpixels);
  Int estimate = toInt(min(max(rough, Float(-kFar)), Float(kFar)));
  return estimate + shiftRight<kSubpixelBits>(wrapped - shiftLeft<kSubpixelBits>(estimate));
}

/// A triangle up to this many pixels across is small. None of its edge values can wrap.
inline constexpr int kSmallSide = 48;
static_assert(std::int64_t{2} * kSmallSide * (kSmallSide + kTileSide + 1) * kSubpixels *
                  kSubpixels <
              (std::int64_t{1} << 31));

/// A register of triangles as the rasterizer needs them.
struct RasterTriangles {
  bool allSmall;
  PixelRange x, y;
  std::array<Edge, 3> edges;
  PriorityPlane priority;
  LaneArray<std::int32_t> rank;

  /// The greatest c of each edge, and of the plane, over the samples.
  std::array<Int, 3> greatestC;
  Float greatestPriorityC;
};

/// `x` and `y` are relative to the tile.
template <bool MayWrap>
HWY_INLINE void setUpEdges(RasterTriangles& out, const Pass& pass, const IntCorners& x,
                           const IntCorners& y, const Float& twiceArea) {
  Mask<> clockwise = twiceArea > Float(0);
#pragma GCC unroll 3
  for (std::size_t i = 0; i < 3; ++i) {
    const std::size_t next = (i + 1) % 3;
    Int a = select(clockwise, y[i] - y[next], y[next] - y[i]);
    Int b = select(clockwise, x[next] - x[i], x[i] - x[next]);
    Int bias = select(ownsSamplesOnEdge(a, b, pass.ownedEdgeY), Int(0), Int(-1));
    Int greatestC(std::numeric_limits<std::int32_t>::min());
    out.edges[i].a = a;
    out.edges[i].b = b;
    for (std::size_t s = 0; s < pass.samples.count; ++s) {
      const glm::ivec2 offset = pass.samples.offsets[s];
      Int c = edgeValue<MayWrap>(a, b, Int(offset.x) - x[i], Int(offset.y) - y[i], bias);
      out.edges[i].c[s] = c;
      greatestC = max(greatestC, c);
    }
    out.greatestC[i] = greatestC;
  }
}

HWY_INLINE void setUpPriority(RasterTriangles& out, const Pass& pass, const Tile& tile,
                              const SnappedTriangles& t, const Float& twiceArea,
                              const Corners& clipZ) {
  Corners priority = (pass.depth.perspective ? t.invW : clipZ * t.invW) * Corners(pass.depth.sign);
  Slope slope = weightSlopes(t, twiceArea).of(priority[1] - priority[0], priority[2] - priority[0]);
  out.priority.a = slope.x;
  out.priority.b = slope.y;
  for (std::size_t s = 0; s < pass.samples.count; ++s) {
    const glm::vec2 sample(tile.origin * kSubpixels + pass.samples.offsets[s]);
    Float dx = (Float(sample.x) - t.x[0]) * Float(1.0F / kSubpixels);
    Float dy = (Float(sample.y) - t.y[0]) * Float(1.0F / kSubpixels);
    Float c = fma(slope.x, dx, slope.y * dy) + priority[0];
    out.priority.c[s] = c;
    out.greatestPriorityC = s == 0 ? c : max(out.greatestPriorityC, c);
  }
}

/// Fills in all but the rank.
HWY_INLINE void setUpTriangles(RasterTriangles& out, const Pass& pass, const Tile& tile,
                               const TriangleBatch& batch) {
  Vec4<Corners> clip = batch.clipPositions(batch.positions());
  SnappedTriangles t = snap(pass.viewport, clip);
  if (const Reanchoring anchor(t, pass.image.size); anchor.needed()) {
    anchor.turn(t);
    anchor.turn(clip.z);
  }
  IntCorners x = toInt(t.x) - IntCorners(tile.origin.x * kSubpixels);
  IntCorners y = toInt(t.y) - IntCorners(tile.origin.y * kSubpixels);
  out.x = pixelsBetween(least(x), greatest(x), pass.samples, 0, tile.size.x - 1);
  out.y = pixelsBetween(least(y), greatest(y), pass.samples, 0, tile.size.y - 1);
  out.allSmall =
      !any(max(greatest(x) - least(x), greatest(y) - least(y)) > Int(kSmallSide * kSubpixels));
  Float twiceArea = twiceSignedArea(t);
  if (out.allSmall) {
    setUpEdges<false>(out, pass, x, y, twiceArea);
  } else {
    setUpEdges<true>(out, pass, x, y, twiceArea);
  }
  setUpPriority(out, pass, tile, t, twiceArea, clip.z);
}

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
