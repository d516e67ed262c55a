// The triangles that may touch one tile.
#pragma once

#include <cassert>
#include <span>
#include <vector>

#include "raster/binner.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {

/// A triangle's place in a TileList. Slots rise in drawing order.
using Slot = std::int32_t;
inline constexpr Slot kBackgroundSlot = 0;

/// The slots of one draw.
struct Segment {
  std::uint32_t draw;
  std::size_t begin, end;
};

class TileList {
 public:
  void collect(const Bins& bins, glm::ivec2 tile) {
    segments_.clear();
    pieces_.clear();
    size_ = kBackgroundSlot + 1;
    for (const Run& run : bins.row(tile.y)) {
      if (tile.x >= run.firstColumn && tile.x <= run.lastColumn) {
        add(run, bins.chunk(run.chunk), tile.x);
      }
    }
  }

  [[nodiscard]] std::size_t slotCount() const { return size_; }
  [[nodiscard]] std::span<const Segment> segments() const { return segments_; }
  [[nodiscard]] std::span<const Piece> pieces() const { return pieces_; }

  [[nodiscard]] std::uint32_t drawOf(Slot slot) const {
    assert(slot != kBackgroundSlot && static_cast<std::size_t>(slot) < size_);
    return std::ranges::upper_bound(segments_, static_cast<std::size_t>(slot), {}, &Segment::end)
        ->draw;
  }

  /// The triangle's number in its mesh.
  [[nodiscard]] std::int32_t sourceOf(Slot slot) const {
    const TriangleRef ref = refs_[static_cast<std::size_t>(slot)];
    return ref >= 0 ? ref : pieces_[~static_cast<std::uint32_t>(ref)].source;
  }

  /// By slot. A whole register can be read from any slot.
  [[nodiscard]] const TriangleRef* refs() const {
    assert(segments_.empty() || refs_.size() + 1 >= size_ + kLanes);
    return refs_.data();
  }

 private:
  HWY_INLINE void add(const Run& run, const Chunk& chunk, int column) {
    const std::size_t begin = size_;
    growTo(refs_, begin + run.count + kLanes);
    TriangleRef* const refs = refs_.data();
    const TriangleRef* const triangles = &chunk.triangles[run.first];
    const TileBox* const boxes = &chunk.boxes[run.first];
    const std::size_t count = run.count;
    std::size_t end = begin;
    for (std::size_t i = 0; i < count; i += kLanes) {
      Mask<> touches = firstLanes(count - i) & TileBoxes{Int::load(boxes + i)}.touchColumn(column);
      end += compress(Int::load(triangles + i), touches, refs + end);
    }
    if (end == begin) return;
    size_ = end;
    if (!chunk.pieces.empty()) adoptPieces(chunk, std::span(refs + begin, refs + end));
    if (segments_.empty() || segments_.back().draw != run.draw) {
      segments_.push_back({run.draw, begin, end});
    }
    segments_.back().end = end;
  }

  // A segment may span chunks, and each of those numbers its own pieces.
  void adoptPieces(const Chunk& chunk, std::span<TriangleRef> refs) {
    for (TriangleRef& ref : refs) {
      if (ref >= 0) continue;
      pieces_.push_back(chunk.pieces[~static_cast<std::uint32_t>(ref)]);
      ref = ~static_cast<TriangleRef>(pieces_.size() - 1);
    }
  }

  std::vector<TriangleRef> refs_;
  std::size_t size_ = 0;
  std::vector<Segment> segments_;
  std::vector<Piece> pieces_;
};

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
