// The rasterizer and depth test: finds which triangle each sample of a tile shows.
#pragma once

#include <array>
#include <bit>
#include <limits>

#include "raster/edges.hpp"
#include "raster/tile_list.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {

class VisibilityBuffer {
 public:
  static constexpr float kBackgroundPriority = -std::numeric_limits<float>::infinity();

  void begin(const Pass& pass, const Tile& tile) {
    pass_ = &pass;
    tile_ = tile;
    rankFlip_ = pass.depth.laterWinsTies ? 0 : -1;
    content_ = Content::Nothing;
    leastPriority_ = kBackgroundPriority;
  }

  /// The lanes hold slots from `firstSlot` up. Batches may come in any order.
  HWY_INLINE void draw(const TriangleBatch& batch, Slot firstSlot) {
    RasterTriangles t;
    setUpTriangles(t, *pass_, tile_, batch);
    t.rank = (Int(firstSlot) + laneIndex()) ^ Int(rankFlip_);
    Mask<> visible = batch.used();
    if (leastPriority_ != kBackgroundPriority) visible = visible & !isHidden(t);
    if (!t.allSmall) visible = drawLarge(t, visible);
    if (!any(visible)) return;
    fillSamples();
    drawStamps(t, findStamps(t, visible));
  }

  /// Lets draw() skip triangles that lie behind all that is there now.
  void noteFarthest() {
    if (content_ != Content::Samples) return;
    Float least(std::numeric_limits<float>::infinity());
    constexpr std::size_t kStampsInRow = kTileSide / kStampWidth;
    for (std::size_t row = 0; row < storedStamps(); row += kStampsInRow) {
      for (std::size_t i = 0; i < kStampsInRow; ++i) least = min(least, stamps_[row + i].priority);
      if (any(least == Float(kBackgroundPriority))) return;
    }
    leastPriority_ = minOfLanes(least);
  }

  /// If one slot is known to fill the whole tile, no samples have been written.
  [[nodiscard]] bool isUniform() const { return content_ != Content::Samples; }

  [[nodiscard]] Slot uniformSlot() const {
    return content_ == Content::Nothing ? kBackgroundSlot : sole_.rank[soleLane_] ^ rankFlip_;
  }

  /// Writes out the samples of a uniform tile.
  HWY_INLINE void fillSamples() {
    if (content_ != Content::Samples) fillUniformSamples();
  }

  /// `offset` is where a stamp starts.
  [[nodiscard]] HWY_INLINE Int slots(std::size_t offset, std::size_t sample) const {
    return stamps_[offset / kLanes * pass_->samples.count + sample].rank ^ Int(rankFlip_);
  }

  [[nodiscard]] Slot firstSampleSlot(int x, int y) const {
    const std::size_t offset = pixelOffset(x, y);
    return LaneArray<std::int32_t>(slots(offset, 0))[offset % kLanes];
  }

 private:
  enum class Content { Nothing, OneTriangle, Samples };

  // One sample of each pixel of a stamp. A stamp's samples follow each other.
  struct Stamp {
    Float priority;
    Int rank;
  };

  [[nodiscard]] std::size_t storedStamps() const {
    return tile_.storedPixels() / kLanes * pass_->samples.count;
  }

  HWY_NOINLINE void fillUniformSamples() {
    const Stamp background{Float(kBackgroundPriority), Int(kBackgroundSlot ^ rankFlip_)};
    for (std::size_t i = 0, end = storedStamps(); i < end; ++i) stamps_[i] = background;
    if (content_ == Content::OneTriangle) drawCovering(sole_, soleLane_);
    content_ = Content::Samples;
  }

  HWY_INLINE static Int endWhereRising(const Mask<>& rises, const PixelRange& range) {
    return select(rises, range.last, range.first);
  }

  // Drops the triangles that miss the tile, and draws those that cover it. Returns the rest.
  HWY_INLINE Mask<> drawLarge(const RasterTriangles& t, const Mask<>& wanted) {
    Mask<> reaching = wanted & reachesTile(t);
    Mask<> covering = reaching & coversTile(t);
    std::uint64_t coveringLanes = laneBits(covering);
    if (content_ == Content::Nothing && coveringLanes == laneBits(reaching) &&
        std::has_single_bit(coveringLanes)) {
      sole_ = t;
      soleLane_ = lowestLane(coveringLanes);
      content_ = Content::OneTriangle;
    } else {
      for (; coveringLanes != 0; coveringLanes &= coveringLanes - 1) {
        fillSamples();
        drawCovering(t, lowestLane(coveringLanes));
      }
    }
    return reaching & !covering;
  }

  [[nodiscard]] HWY_INLINE Mask<> isHidden(const RasterTriangles& t) const {
    Float a = t.priority.a.lanes();
    Float b = t.priority.b.lanes();
    return priorityAt(a, b, t.greatestPriorityC, endWhereRising(a > Float(0), t.x),
                      endWhereRising(b > Float(0), t.y)) < Float(leastPriority_);
  }

  HWY_INLINE static Mask<> reachesTile(const RasterTriangles& t) {
    Int signs(0);
    for (std::size_t i = 0; i < 3; ++i) {
      Int a = t.edges[i].a.lanes();
      Int b = t.edges[i].b.lanes();
      signs = signs | (a * endWhereRising(a > Int(0), t.x) + b * endWhereRising(b > Int(0), t.y) +
                       t.greatestC[i]);
    }
    return signs > Int(-1);
  }

  // A plane that has overflowed may lose to the background, so its samples must be tested.
  [[nodiscard]] HWY_INLINE Mask<> coversTile(const RasterTriangles& t) const {
    Int signs(0);
    for (const Edge& edge : t.edges) {
      Int atWorstPixel = min(edge.a.lanes(), Int(0)) * Int(tile_.size.x - 1) +
                         min(edge.b.lanes(), Int(0)) * Int(tile_.size.y - 1);
      for (std::size_t s = 0; s < pass_->samples.count; ++s)
        signs = signs | (atWorstPixel + edge.c[s].lanes());
    }
    Float size = abs(t.priority.a.lanes()) + abs(t.priority.b.lanes()) + abs(t.greatestPriorityC);
    return (signs > Int(-1)) & (size < Float(1e36F));
  }

  // Each lane walks a triangle's box, and queues the stamps that reach inside all three edges. The
  // loop that draws them then has no branch that depends on a triangle's size or shape. If there
  // are lanes to spare, each triangle gets several, which take its rows in turn.
  HWY_INLINE std::size_t findStamps(const RasterTriangles& t, const Mask<>& wanted) {
    LaneArray<std::int32_t> wantedLanes;
    const std::size_t triangles = compress(laneIndex(), wanted, wantedLanes.data());
    auto places = static_cast<std::int32_t>(std::bit_ceil(triangles));
    const int placeBits = std::countr_zero(static_cast<unsigned>(places));
    Int place = laneIndex() & Int(places - 1);
    Int triangle =
        permute(wantedLanes.lanes(), min(place, Int(static_cast<std::int32_t>(triangles) - 1)));

    std::array<Int, 3> a;
    std::array<Int, 3> b;
    std::array<Int, 3> atBestPixel;
    for (std::size_t i = 0; i < 3; ++i) {
      a[i] = permute(t.edges[i].a.lanes(), triangle);
      b[i] = permute(t.edges[i].b.lanes(), triangle);
      atBestPixel[i] = permute(t.greatestC[i], triangle) +
                       max(a[i], Int(0)) * Int(kStampWidth - 1) +
                       max(b[i], Int(0)) * Int(kStampHeight - 1);
    }
    Int left = permute(t.x.first, triangle) & Int(-kStampWidth);
    Int right = permute(t.x.last, triangle) & Int(-kStampWidth);
    Int below = zeroUnless(place < Int(static_cast<std::int32_t>(triangles)),
                           permute(t.y.last, triangle) + Int(1));
    Int rowStep((static_cast<int>(kLanes) >> placeBits) * kStampHeight);
    Int x = left;
    Int y = (permute(t.y.first, triangle) & Int(-kStampHeight)) +
            shiftRight(laneIndex(), placeBits) * Int(kStampHeight);
    std::size_t count = 0;
    for (Mask<> walking = y < below; any(walking); walking = y < below) {
      Int signs(0);
      for (std::size_t i = 0; i < 3; ++i) signs = signs | (a[i] * x + b[i] * y + atBestPixel[i]);
      count += compress(shiftLeft<16>(triangle) | shiftLeft<8>(y) | x, walking & (signs > Int(-1)),
                        &queue_[count]);
      Mask<> rowEnds = x == right;
      x = select(rowEnds, left, x + Int(kStampWidth));
      y = y + zeroUnless(rowEnds, rowStep);
    }
    return count;
  }

  HWY_INLINE static void testDepth(Stamp& stamp, const Mask<>& covered, const Float& priority,
                                   const Int& rank) {
    Mask<> wins = covered & ((priority > stamp.priority) |
                             ((priority == stamp.priority) & (rank > stamp.rank)));
    stamp = {select(wins, priority, stamp.priority), select(wins, rank, stamp.rank)};
  }

  HWY_INLINE static Float priorityOf(const RasterTriangles& t, std::size_t lane, std::size_t sample,
                                     const Int& x, const Int& y) {
    return priorityAt(t.priority.a.broadcast(lane), t.priority.b.broadcast(lane),
                      t.priority.c[sample].broadcast(lane), x, y);
  }

  HWY_INLINE void drawStamps(const RasterTriangles& t, std::size_t count) {
    switch (pass_->samples.count) {
      case 1: drawQueue<1>(t, count); break;
      case 2: drawQueue<2>(t, count); break;
      case 4: drawQueue<4>(t, count); break;
      default: drawQueue<kMaxSamples>(t, count);
    }
  }

  template <std::size_t Samples>
  HWY_NOINLINE void drawQueue(const RasterTriangles& t, std::size_t count) {
    Int columns = stampColumns();
    Int rows = stampRows();
    for (const std::int32_t entry : std::span(queue_).first(count)) {
      auto lane = static_cast<std::size_t>(entry >> 16);
      const int left = entry & 255;
      const int top = entry >> 8 & 255;
      Int x = Int(left) + columns;
      Int y = Int(top) + rows;
      std::array<Int, 3> atPixel;
      for (std::size_t i = 0; i < 3; ++i) {
        atPixel[i] = t.edges[i].a.broadcast(lane) * x + t.edges[i].b.broadcast(lane) * y;
      }
      Stamp* const stamps = &stamps_[stampOffset(left, top) / kLanes * Samples];
      for (std::size_t s = 0; s < Samples; ++s) {
        Int signs = (atPixel[0] + t.edges[0].c[s].broadcast(lane)) |
                    (atPixel[1] + t.edges[1].c[s].broadcast(lane)) |
                    (atPixel[2] + t.edges[2].c[s].broadcast(lane));
        testDepth(stamps[s], signs > Int(-1), priorityOf(t, lane, s, x, y), t.rank.broadcast(lane));
      }
    }
  }

  HWY_NOINLINE void drawCovering(const RasterTriangles& t, std::size_t lane) {
    Int columns = stampColumns();
    Int rows = stampRows();
    const std::size_t samples = pass_->samples.count;
    Stamp* stamp = stamps_.data();
    for (int top = 0; top < tile_.size.y; top += kStampHeight) {
      for (int left = 0; left < kTileSide; left += kStampWidth) {
        for (std::size_t s = 0; s < samples; ++s) {
          testDepth(*stamp++, firstLanes(kLanes),
                    priorityOf(t, lane, s, Int(left) + columns, Int(top) + rows),
                    t.rank.broadcast(lane));
        }
      }
    }
  }

  const Pass* pass_ = nullptr;
  Tile tile_{};
  std::int32_t rankFlip_ = 0;  // rank = slot ^ rankFlip_
  Content content_ = Content::Nothing;
  float leastPriority_ = kBackgroundPriority;
  std::size_t soleLane_ = 0;
  RasterTriangles sole_;
  std::array<std::int32_t, kTilePixels + kLanes> queue_;  // lane << 16 | y << 8 | x
  std::array<Stamp, kTilePixels / kLanes * kMaxSamples> stamps_;
};

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
