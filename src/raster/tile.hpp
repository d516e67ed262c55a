// How a tile's pixels lie in registers and in memory.
//
// A stamp is the block of pixels in one register. A tile's arrays hold its stamps row by row.
#pragma once

#include <algorithm>
#include <array>

#include "math/shuffle.hpp"
#include "pass/pass.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {

inline constexpr int kStampWidth = std::min(static_cast<int>(kLanes), 4);
inline constexpr int kStampHeight = static_cast<int>(kLanes) / kStampWidth;
inline constexpr std::size_t kTilePixels = std::size_t{kTileSide} * kTileSide;

/// A tile is shaded in slices of this many rows, so that their colours stay in the first cache.
inline constexpr int kSliceRows = 8;
inline constexpr std::size_t kSlicePixels = std::size_t{kTileSide} * kSliceRows;

struct Tile {
  glm::ivec2 origin;
  glm::ivec2 size;  ///< Less than kTileSide at the right and bottom of the picture.

  [[nodiscard]] int slices() const { return (size.y + kSliceRows - 1) / kSliceRows; }
  [[nodiscard]] std::size_t storedPixels() const {
    return static_cast<std::size_t>(slices()) * kSlicePixels;
  }
};

/// Where the stamp whose top left pixel is (x, y) starts in a tile's arrays.
constexpr std::size_t stampOffset(int x, int y) {
  return static_cast<unsigned>(y * kTileSide + x * kStampHeight);
}

constexpr std::size_t pixelOffset(int x, int y) {
  const int column = x % kStampWidth;
  const int row = y % kStampHeight;
  return stampOffset(x - column, y - row) + static_cast<unsigned>(row * kStampWidth + column);
}

/// The inverse of pixelOffset, for one slice.
struct SliceCoordinates {
  std::array<float, kSlicePixels> x, y;
};

alignas(64) inline constexpr SliceCoordinates kSliceCoordinates = [] {
  SliceCoordinates table{};
  for (int y = 0; y < kSliceRows; ++y) {
    for (int x = 0; x < kTileSide; ++x) {
      table.x[pixelOffset(x, y)] = static_cast<float>(x);
      table.y[pixelOffset(x, y)] = static_cast<float>(y);
    }
  }
  return table;
}();

/// The pixels of a stamp, relative to its top left.
HWY_INLINE Int stampColumns() { return toInt(Float::load(kSliceCoordinates.x.data())); }
HWY_INLINE Int stampRows() { return toInt(Float::load(kSliceCoordinates.y.data())); }

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
