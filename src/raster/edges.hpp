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

/// The tie rule: a sample exactly on an edge belongs to the triangle whose left edge that is, or,
/// if the edge is level, whose top edge (bottom edge for OpenGL). (a, b) points into the triangle.
HWY_INLINE Mask<> ownsSamplesOnEdge(const Int& a, const Int& b, int ownedEdgeY) {
  return (a > Int(0)) | ((a == Int(0)) & (b * Int(ownedEdgeY) > Int(0)));
}

/// (a dx + b dy + bias) / 256, rounded down. Steps of whole pixels never change the bits that this
/// drops, so the sign stays exact all over the tile.
///
/// The sum has up to 47 bits: floats give the high ones, and `wrapped` holds the low 32. Beyond
/// 2^30 only the sign is right, and no step within a tile is large enough to change that sign.
HWY_INLINE Int edgeValue(const Float& a, const Float& b, const Int& wrapped, const Float& dx,
                         const Float& dy) {
  static_assert(std::int64_t{2} * (kTileSide - 1) * kMaxGuardBandSide * kSubpixels + (1 << 23) <
                (1 << 30));
  constexpr float kFar = 0x1p30F;
  const Float rough = fma(a, dx, b * dy) * Float(1.0F / kSubpixels);
  const Int estimate = toInt(min(max(rough, Float(-kFar)), Float(kFar)));
  return estimate + shiftRight<kSubpixelBits>(wrapped - shiftLeft<kSubpixelBits>(estimate));
}

/// A register of triangles as the rasterizer needs them.
struct RasterTriangles {
  PixelRange x, y;
  std::array<Edge, 3> edges;
  PriorityPlane priority;
  LaneArray<std::int32_t> rank;

  /// The greatest and least of each edge's c, and the greatest of the plane's, over the samples.
  std::array<Int, 3> greatestC, leastC;
  Float greatestPriorityC;
};

HWY_INLINE void setUpEdges(RasterTriangles& out, const Frame& frame, const Tile& tile,
                           const SnappedTriangles& t, const Float& twiceArea) {
  const Float inward = select(twiceArea > Float(0), Float(1), Float(-1));
#pragma GCC unroll 3
  for (std::size_t i = 0; i < 3; ++i) {
    const std::size_t next = (i + 1) % 3;
    const Float a = (t.y[i] - t.y[next]) * inward;
    const Float b = (t.x[next] - t.x[i]) * inward;
    const Float dx = Float(static_cast<float>(tile.origin.x * kSubpixels)) - t.x[i];
    const Float dy = Float(static_cast<float>(tile.origin.y * kSubpixels)) - t.y[i];
    const Int wholeA = toInt(a);
    const Int wholeB = toInt(b);
    const Int bias = select(ownsSamplesOnEdge(wholeA, wholeB, frame.ownedEdgeY), Int(0), Int(-1));
    const Int atCentre = wholeA * toInt(dx) + wholeB * toInt(dy) + bias;
    Edge& edge = out.edges[i];
    edge.a = wholeA;
    edge.b = wholeB;
    for (std::size_t s = 0; s < frame.samples.count; ++s) {
      const glm::ivec2 offset = frame.samples.offsets[s];
      const Int c = edgeValue(a, b, atCentre + wholeA * Int(offset.x) + wholeB * Int(offset.y),
                              dx + Float(static_cast<float>(offset.x)),
                              dy + Float(static_cast<float>(offset.y)));
      edge.c[s] = c;
      out.greatestC[i] = s == 0 ? c : max(out.greatestC[i], c);
      out.leastC[i] = s == 0 ? c : min(out.leastC[i], c);
    }
  }
}

HWY_INLINE void setUpPriority(RasterTriangles& out, const Frame& frame, const Tile& tile,
                              const SnappedTriangles& t, const Float& twiceArea,
                              const Corners& clipZ) {
  const Corners priority =
      (frame.depth.perspective ? t.invW : clipZ * t.invW) * Corners(frame.depth.sign);
  const Slope slope =
      weightSlopes(t, twiceArea).of(priority[1] - priority[0], priority[2] - priority[0]);
  out.priority.a = slope.x;
  out.priority.b = slope.y;
  for (std::size_t s = 0; s < frame.samples.count; ++s) {
    const glm::vec2 sample(tile.origin * kSubpixels + frame.samples.offsets[s]);
    const Float dx = (Float(sample.x) - t.x[0]) * Float(1.0F / kSubpixels);
    const Float dy = (Float(sample.y) - t.y[0]) * Float(1.0F / kSubpixels);
    const Float c = fma(slope.x, dx, slope.y * dy) + priority[0];
    out.priority.c[s] = c;
    out.greatestPriorityC = s == 0 ? c : max(out.greatestPriorityC, c);
  }
}

/// Fills in all but the rank.
HWY_INLINE void setUpTriangles(RasterTriangles& out, const Frame& frame, const Tile& tile,
                               const TriangleBatch& batch) {
  Vec4<Corners> clip = batch.clipPositions(batch.positions());
  SnappedTriangles t = snap(frame.viewport, clip);
  if (const Reanchoring anchor(t, frame.image.size); anchor.needed()) {
    anchor.turn(t);
    anchor.turn(clip.z);
  }
  const auto inTile = [&](const Corners& corners, int axis) GOLDRAST_INLINE_LAMBDA {
    const int origin = tile.origin[axis];
    const PixelRange range =
        pixelsBetween(corners, frame.samples, origin, origin + tile.size[axis] - 1);
    return PixelRange{range.first - Int(origin), range.last - Int(origin)};
  };
  out.x = inTile(t.x, 0);
  out.y = inTile(t.y, 1);
  const Float twiceArea = twiceSignedArea(t);
  setUpEdges(out, frame, tile, t, twiceArea);
  setUpPriority(out, frame, tile, t, twiceArea, clip.z);
}

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
