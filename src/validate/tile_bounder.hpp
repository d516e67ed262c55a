// Works out a tile's legal values: contenders, then their colours, then what the target may store.
#pragma once

#include "validate/bounded_shading.hpp"
#include "validate/contenders.hpp"
#include "validate/legal_tile.hpp"
#include "validate/storage.hpp"
#include "validate/surface_bounds.hpp"

namespace goldrast {

/// One device drawing into one kind of target.
struct Standard {
  Latitude latitude;
  Precision precision;
  Storage storage;
};

/// Holds one worker's scratch memory.
class TileBounder {
 public:
  TileBounder(const ExactScene& scene, BoundedShading shading) : scene_(scene), shading_(shading) {}

  LegalTile bound(std::size_t tile, const Standard& standard);

 private:
  using Slot = Contenders::Slot;

  // One triangle in one pixel.
  struct Fragment {
    Slot slot;
    std::uint32_t firstItem;  // In its draw's batch.
    std::uint8_t itemCount;
    std::uint8_t samples;  // A bit for each that it may win.
    bool unbounded;
  };

  void shadeCorners();
  void listFragments(glm::ivec2 pixel);
  [[nodiscard]] std::optional<ColorRange> colorsOf(const Fragment& fragment) const;
  [[nodiscard]] Cover coverOf(std::span<const Fragment> fragments) const;
  bool mixSamples(std::span<const Fragment> fragments, const Storage& storage);
  bool storeEach(std::span<const Fragment> fragments, const Storage& storage);

  // The items of consecutive triangles of one draw.
  struct Batch {
    std::uint32_t draw;
    std::vector<Bounds> items;
  };

  const ExactScene& scene_;
  BoundedShading shading_;
  Contenders contenders_;
  std::vector<Bounds> corners_;         // Three for each slot.
  std::vector<CornerBounds> surfaces_;  // By slot.
  std::vector<Batch> batches_;
  std::vector<std::uint32_t> batchOf_;  // By slot.
  std::vector<std::uint32_t> busyBatches_;
  std::vector<Fragment> fragments_;
  std::vector<std::size_t> fragmentsEnd_;  // By pixel of the current row.
  std::vector<ColorRange> ranges_, sums_, choices_;
};

}  // namespace goldrast
