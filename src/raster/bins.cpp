#include "raster/bins.hpp"

#include <algorithm>

namespace goldrast {

void Bins::reset(const Pass& pass, std::size_t workers) {
  // Enough chunks to keep the workers level, each small enough to stay in the cache.
  const std::size_t total = pass.firstTriangle.back();
  const std::size_t size = std::clamp<std::size_t>(total / (8 * workers), 512, 4096) / 64 * 64;
  chunks_.resize((total + size - 1) / size);
  for (std::size_t i = 0; i < chunks_.size(); ++i) {
    chunks_[i].begin = i * size;
    chunks_[i].end = std::min(total, (i + 1) * size);
    chunks_[i].runs.clear();
    chunks_[i].pieces.clear();
  }
  rows_.resize(static_cast<std::size_t>(pass.tiles.y));
  for (std::vector<Run>& row : rows_) row.clear();
}

void Bins::sortIntoRows() {
  for (const Chunk& chunk : chunks_) {
    for (const Run& run : chunk.runs) rows_[run.row].push_back(run);
  }
}

}  // namespace goldrast
