// The geometry stage: transforms, clips and culls a chunk, and sorts what is left by row of tiles.
#pragma once

#include <algorithm>
#include <vector>

#include "raster/bins.hpp"
#include "raster/snap.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {

/// A TileBox in each lane.
struct TileBoxes {
  Int packed;

  HWY_INLINE static TileBoxes around(const PixelRange& x, const PixelRange& y) {
    return {shiftRight<kTileBits>(x.first) | shiftLeft<8>(shiftRight<kTileBits>(x.last)) |
            shiftLeft<16>(shiftRight<kTileBits>(y.first)) |
            shiftLeft<24>(shiftRight<kTileBits>(y.last))};
  }

  [[nodiscard]] HWY_INLINE Int firstColumn() const { return packed & Int(255); }
  [[nodiscard]] HWY_INLINE Int lastColumn() const { return shiftRight<8>(packed) & Int(255); }
  [[nodiscard]] HWY_INLINE Int firstRow() const { return shiftRight<16>(packed) & Int(255); }
  [[nodiscard]] HWY_INLINE Int lastRow() const { return shiftRight<24>(packed) & Int(255); }

  [[nodiscard]] HWY_INLINE Mask<> touchColumn(int column) const {
    return !((firstColumn() > Int(column)) | (lastColumn() < Int(column)));
  }
  [[nodiscard]] HWY_INLINE Mask<> touchRow(int row) const {
    return !((firstRow() > Int(row)) | (lastRow() < Int(row)));
  }
};

/// True for triangles that need no clipping. NaN fails every comparison.
HWY_INLINE Mask<> wellInside(const ClipVolume& volume, const Vec4<Corners>& p) {
  Mask<3> inside = (abs(p.x) <= Corners(volume.guardBand.x) * p.w) &
                   (abs(p.y) <= Corners(volume.guardBand.y) * p.w) &
                   (p.z > Corners(volume.nearDepth) * p.w) & (p.z < p.w) &
                   (p.w >= Corners(ClipVolume::kMinW)) & (p.w <= Corners(ClipVolume::kMaxW));
  return inside[0] & inside[1] & inside[2];
}

/// True for triangles that one plane cuts off whole.
HWY_INLINE Mask<> wellOutside(const ClipVolume& volume, const Vec4<Corners>& p) {
  Mask<> outside = firstLanes(0);
  for (const glm::vec4& plane : volume.planes()) {
    Mask<3> beyond = fma(Corners(plane.w), p.w, dot(vec3<Corners>(plane), p.xyz())) < Corners(0);
    outside = outside | (beyond[0] & beyond[1] & beyond[2]);
  }
  return outside;
}

/// Drops triangles that face the culled way or have no area.
HWY_INLINE Mask<> passesCulling(const Draw& draw, const Float& twiceArea) {
  constexpr float kNever = std::numeric_limits<float>::infinity();
  return (twiceArea > Float(draw.drawsClockwise ? 0 : kNever)) |
         (twiceArea < Float(draw.drawsCounterClockwise ? 0 : -kNever));
}

class Binner {
 public:
  void bin(const Pass& pass, Chunk& chunk, std::size_t chunkIndex) {
    pass_ = &pass;
    chunk_ = &chunk;
    const std::vector<std::size_t>& starts = pass.firstTriangle;
    auto draw = static_cast<std::size_t>(std::ranges::upper_bound(starts, chunk.begin) -
                                         starts.begin() - 1);
    for (; starts[draw] < chunk.end; ++draw) {
      keepVisible(pass.draws[draw], std::max(chunk.begin, starts[draw]) - starts[draw],
                  std::min(chunk.end, starts[draw + 1]) - starts[draw]);
      if (kept_ > 0) addRuns(draw, chunkIndex);
    }
  }

 private:
  void keepVisible(const Draw& draw, std::size_t begin, std::size_t end) {
    kept_ = 0;
    for (std::size_t first = begin; first < end; first += kLanes) {
      const LaneArray<TriangleRef> refs = Int(static_cast<TriangleRef>(first)) + laneIndex();
      TriangleBatch batch(draw, refs.data(), end - first, {});
      Vec4<Corners> clip = batch.clipPositions(batch.positions());
      if (all(wellInside(pass_->clipVolume, clip))) {
        cull(batch, clip);
      } else {
        clipAndCull(draw, refs, end - first);
      }
    }
  }

  // Pieces take their triangle's place in the drawing order.
  HWY_NOINLINE void clipAndCull(const Draw& draw, const LaneArray<TriangleRef>& sources,
                                std::size_t sourceCount) {
    TriangleBatch whole(draw, sources.data(), sourceCount, {});
    Vec4<Corners> clip = whole.clipPositions(whole.positions());
    const std::uint64_t inside = laneBits(wellInside(pass_->clipVolume, clip));
    std::uint64_t left = laneBits(whole.used() & !wellOutside(pass_->clipVolume, clip));

    std::array<TriangleRef, kLanes*(kMaxPieces + 1)> refs;
    std::size_t count = 0;
    for (; left != 0; left &= left - 1) {
      const std::size_t lane = lowestLane(left);
      if ((inside >> lane & 1U) != 0) {
        refs[count++] = sources[lane];
        continue;
      }
      std::array<Piece, kMaxPieces> pieces;
      const std::size_t cut = clipTriangle(*pass_, cornersOf(clip, lane), sources[lane], pieces);
      for (const Piece& piece : std::span(pieces).first(cut)) {
        refs[count++] = ~static_cast<TriangleRef>(chunk_->pieces.size());
        chunk_->pieces.push_back(piece);
      }
    }
    for (std::size_t first = 0; first < count; first += kLanes) {
      TriangleBatch batch(draw, &refs[first], count - first, chunk_->pieces);
      cull(batch, batch.clipPositions(batch.positions()));
    }
  }

  static std::array<glm::vec4, 3> cornersOf(const Vec4<Corners>& clip, std::size_t lane) {
    std::array<glm::vec4, 3> corners{};
    for (std::size_t i = 0; i < 3; ++i) {
      corners[i] = {LaneArray<float>(clip.x[i])[lane], LaneArray<float>(clip.y[i])[lane],
                    LaneArray<float>(clip.z[i])[lane], LaneArray<float>(clip.w[i])[lane]};
    }
    return corners;
  }

  HWY_INLINE void cull(const TriangleBatch& batch, const Vec4<Corners>& clip) {
    SnappedTriangles snapped = snap(pass_->viewport, clip);
    Mask<> facing = batch.used() & passesCulling(batch.draw(), twiceSignedArea(snapped));
    if (!any(facing)) return;
    const ImageSize size = pass_->image.size;
    PixelRange x = pixelsBetween(toInt(least(snapped.x)), toInt(greatest(snapped.x)),
                                 pass_->samples, 0, size.width - 1);
    PixelRange y = pixelsBetween(toInt(least(snapped.y)), toInt(greatest(snapped.y)),
                                 pass_->samples, 0, size.height - 1);
    Mask<> keep = facing & !(x.empty() | y.empty());
    growTo(refs_, kept_ + 2 * kLanes);
    growTo(boxes_, kept_ + 2 * kLanes);
    compress(batch.refs(), keep, &refs_[kept_]);
    kept_ += compress(TileBoxes::around(x, y).packed, keep, &boxes_[kept_]);
  }

  void addRuns(std::size_t draw, std::size_t chunkIndex) {
    Int(boxes_[0]).store(&boxes_[kept_]);  // Padding that widens no range.
    Int firstRow(255);
    Int lastRow(0);
    for (std::size_t i = 0; i < kept_; i += kLanes) {
      TileBoxes boxes{Int::load(&boxes_[i])};
      firstRow = min(firstRow, boxes.firstRow());
      lastRow = max(lastRow, boxes.lastRow());
    }
    for (int row = minOfLanes(firstRow), last = maxOfLanes(lastRow); row <= last; ++row) {
      addRun(draw, chunkIndex, row);
    }
  }

  HWY_INLINE void addRun(std::size_t draw, std::size_t chunkIndex, int row) {
    const std::vector<Run>& runs = chunk_->runs;
    const std::size_t first = runs.empty() ? 0 : runs.back().first + runs.back().count;
    growTo(chunk_->triangles, first + kept_ + kLanes);
    growTo(chunk_->boxes, first + kept_ + kLanes);
    TriangleRef* const refsOut = &chunk_->triangles[first];
    TileBox* const boxesOut = &chunk_->boxes[first];
    std::size_t count = 0;
    Int firstColumn(255);
    Int lastColumn(0);
    for (std::size_t i = 0; i < kept_; i += kLanes) {
      TileBoxes boxes{Int::load(&boxes_[i])};
      Mask<> touches = firstLanes(kept_ - i) & boxes.touchRow(row);
      firstColumn = min(firstColumn, select(touches, boxes.firstColumn(), Int(255)));
      lastColumn = max(lastColumn, zeroUnless(touches, boxes.lastColumn()));
      compress(Int::load(&refs_[i]), touches, refsOut + count);
      count += compress(boxes.packed, touches, boxesOut + count);
    }
    if (count == 0) return;
    chunk_->runs.push_back({.draw = static_cast<std::uint32_t>(draw),
                            .chunk = static_cast<std::uint32_t>(chunkIndex),
                            .first = static_cast<std::uint32_t>(first),
                            .count = static_cast<std::uint32_t>(count),
                            .row = static_cast<std::uint8_t>(row),
                            .firstColumn = static_cast<std::uint8_t>(minOfLanes(firstColumn)),
                            .lastColumn = static_cast<std::uint8_t>(maxOfLanes(lastColumn))});
  }

  const Pass* pass_ = nullptr;
  Chunk* chunk_ = nullptr;
  // The triangles of the current draw that survive, and their boxes.
  std::vector<TriangleRef> refs_;
  std::vector<TileBox> boxes_;
  std::size_t kept_ = 0;
};

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
