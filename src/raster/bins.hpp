// What the geometry stage hands to the pixel stage: which triangles may touch which tiles.
//
// Only numbers of triangles are stored, by row of tiles. A tile picks its own from its row, and
// transforms them again; that costs less than writing vertices out and reading them back.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "pass/pass.hpp"
#include "raster/clipper.hpp"

namespace goldrast {

/// The number of a triangle in its mesh, or, if negative, ~(the number of a Piece in its Chunk).
using TriangleRef = std::int32_t;

/// The first and last tile columns and rows of a triangle's bounding box, a byte each.
using TileBox = std::int32_t;
static_assert(kMaxImageSide / kTileSide <= 256);

/// Triangles of one draw that touch one row of tiles, in drawing order.
struct Run {
  std::uint32_t draw;
  std::uint32_t chunk;
  std::uint32_t first;  ///< In the chunk's arrays.
  std::uint32_t count;
  std::uint8_t row, firstColumn, lastColumn;
};

/// A stretch of the pass's triangles that one job bins.
struct alignas(64) Chunk {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::vector<Run> runs;
  std::vector<TriangleRef> triangles;
  std::vector<TileBox> boxes;
  std::vector<Piece> pieces;
};

class Bins {
 public:
  /// Divides the pass's triangles into empty chunks.
  void reset(const Pass& pass, std::size_t workers);

  /// Call once every chunk is filled.
  void sortIntoRows();

  [[nodiscard]] std::size_t chunkCount() const { return chunks_.size(); }
  [[nodiscard]] Chunk& chunk(std::size_t i) { return chunks_[i]; }
  [[nodiscard]] const Chunk& chunk(std::size_t i) const { return chunks_[i]; }

  /// In drawing order.
  [[nodiscard]] std::span<const Run> row(int y) const { return rows_[static_cast<std::size_t>(y)]; }

 private:
  std::vector<Chunk> chunks_;
  std::vector<std::vector<Run>> rows_;
};

/// Lengthens a scratch array if need be, and never shortens it.
template <typename T>
void growTo(std::vector<T>& scratch, std::size_t size) {
  if (scratch.size() < size) scratch.resize(size);
}

}  // namespace goldrast
