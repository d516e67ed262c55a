// Runs the vertex stage for the triangles that show, and keeps their surfaces by slot.
#pragma once

#include <bit>
#include <span>
#include <vector>

#include "raster/paint.hpp"
#include "raster/tile_list.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {

HWY_INLINE Vec3<Corners> faceNormal(const Vec3<Corners>& p) {
  auto edge = [&](std::size_t to) GOLDRAST_INLINE_LAMBDA {
    // Unit edges keep the product in range, however small the triangle.
    return normalize(Vec3<Float>{p.x[to] - p.x[0], p.y[to] - p.y[0], p.z[to] - p.z[0]});
  };
  Vec3<Float> normal = cross(edge(1), edge(2));
  return {atEveryCorner(normal.x), atEveryCorner(normal.y), atEveryCorner(normal.z)};
}

class SurfaceTable {
 public:
  /// `shown` has a 1 for each slot that will be asked for.
  template <typename Steps>
  void build(const Steps& steps, const Pass& pass, const TileList& list,
             std::span<const std::uint8_t> shown) {
    growTo(rowOfSlot_, shown.size());
    growTo(refs_, shown.size() + kLanes);
    addBackground(pass.image.background);
    for (const Segment& segment : list.segments()) {
      const std::size_t count = pickShown(segment, list.refs(), shown.data());
      growTo(rows_, size_ + count + kLanes);
      if (pass.paints) growTo(paintRows_, rows_.size());
      for (std::size_t i = 0; i < count; i += kLanes) {
        TriangleBatch batch(pass.draws[segment.draw], &refs_[i], count - i, list.pieces());
        store(setUp(steps, pass, batch, segment.draw), &rows_[size_ + i]);
        if (isPainted(batch.draw().uniforms)) setUpPaint(pass, batch, &paintRows_[size_ + i]);
      }
      size_ += count;
    }
  }

  struct Rows {
    const Surface<float>* rows;
    const std::uint32_t* rowOfSlot;

    [[nodiscard]] HWY_INLINE const Surface<float>& operator[](Slot slot) const {
      return rows[rowOfSlot[static_cast<std::uint32_t>(slot)]];
    }
  };

  [[nodiscard]] HWY_INLINE Rows lighting() const { return {rows_.data(), rowOfSlot_.data()}; }
  /// If the pass paints. The rows of draws that are not painted may hold anything.
  [[nodiscard]] HWY_INLINE Rows paint() const { return {paintRows_.data(), rowOfSlot_.data()}; }

 private:
  // The background is a surface like any other, with one colour all over.
  void addBackground(const Color& color) {
    using S = Surface<float>;
    S background{};
    for (std::size_t i = 0; i < kColorVaryingCount; ++i) {
      background[S::atAnchor(i)] = color[static_cast<int>(i)];
    }
    background[S::kDraw] = std::bit_cast<float>(kAlreadyLit);
    growTo(rows_, 1);
    rows_[0] = background;
    rowOfSlot_[kBackgroundSlot] = 0;
    size_ = 1;
  }

  HWY_INLINE std::size_t pickShown(const Segment& segment, const TriangleRef* refs,
                                   const std::uint8_t* shown) {
    std::size_t count = 0;
    for (std::size_t slot = segment.begin; slot < segment.end; ++slot) {
      refs_[count] = refs[slot];
      rowOfSlot_[slot] = static_cast<std::uint32_t>(size_ + count);
      count += shown[slot];
    }
    return count;
  }

  template <typename Steps>
  HWY_INLINE static Surface<Float> setUp(const Steps& steps, const Pass& pass,
                                         const TriangleBatch& batch, std::uint32_t drawIndex) {
    const Draw& draw = batch.draw();
    Vec3<Corners> positions = batch.positions();
    SnappedTriangles snapped = snap(pass.viewport, batch.clipPositions(positions));
    // Draw::cornerNormal(), for a register of triangles.
    Vec3<Corners> normals = draw.isFlat() ? faceNormal(positions) : batch.normals();
    const float ifClockwise = draw.normalSignFor(Winding::Clockwise);
    const float ifNot = draw.normalSignFor(Winding::CounterClockwise);
    if (ifClockwise != 1 || ifNot != 1) {
      normals = normals * atEveryCorner(select(twiceSignedArea(snapped) > Float(0),
                                               Float(ifClockwise), Float(ifNot)));
    }
    return anchoredSurface(
        pass, batch, snapped, vertexStage(steps, draw.uniforms, positions, normals),
        needsPixelStage(draw.uniforms) ? static_cast<std::int32_t>(drawIndex) : kAlreadyLit);
  }

  HWY_NOINLINE static void setUpPaint(const Pass& pass, const TriangleBatch& batch,
                                      Surface<float>* rows) {
    SnappedTriangles snapped = snap(pass.viewport, batch.clipPositions(batch.positions()));
    store(anchoredSurface(pass, batch, snapped, paintVaryings(batch), kAlreadyLit), rows);
  }

  HWY_INLINE static Surface<Float> anchoredSurface(const Pass& pass, const TriangleBatch& batch,
                                                   SnappedTriangles snapped,
                                                   Varyings<Corners> varyings, std::int32_t draw) {
    batch.clipVaryings(varyings);
    if (const Reanchoring anchor(snapped, pass.image.size); anchor.needed()) {
      anchor.turn(snapped);
      for (Corners& varying : varyings) anchor.turn(varying);
    }
    return surfaceOf(snapped, varyings, draw);
  }

  HWY_INLINE static void store(const Surface<Float>& surfaces, Surface<float>* rows) {
#pragma GCC unroll 6
    for (std::size_t i = 0; i < surfaces.size(); i += 4) {
      storeRows({surfaces[i], surfaces[i + 1], surfaces[i + 2], surfaces[i + 3]},
                [&](std::size_t lane) GOLDRAST_INLINE_LAMBDA { return &rows[lane][i]; });
    }
  }

  std::vector<Surface<float>> rows_, paintRows_;
  std::size_t size_ = 0;
  std::vector<std::uint32_t> rowOfSlot_;
  std::vector<TriangleRef> refs_;
};

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
