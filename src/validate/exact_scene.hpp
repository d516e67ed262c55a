#pragma once

#include <glm/gtc/type_precision.hpp>
#include <vector>

#include "base/workers.hpp"
#include "validate/exact_triangle.hpp"

namespace goldrast {

struct TriangleId {
  std::uint32_t draw, triangle;
  auto operator<=>(const TriangleId&) const = default;
};

struct TileEntry {
  TriangleId id;
  glm::i16vec2 first, last;  ///< The pixels that it may touch on any device.

  [[nodiscard]] bool misses(const PixelBox& box) const {
    return last.x < box.first.x || last.y < box.first.y || first.x > box.last.x ||
           first.y > box.last.y;
  }
};

/// The scene's triangles by tile, with room for any of the devices: those that snapping or culling
/// drops on one GPU may show on another.
struct ExactScene {
  /// Points into the scene. If the tiles would hold more than `mostEntries`, there are none.
  ExactScene(const Scene& scene, EngineChoices choices, Workers& workers,
             std::size_t mostEntries = std::numeric_limits<std::size_t>::max());

  [[nodiscard]] ExactTriangle triangle(TriangleId id) const {
    return {pass, transforms[id.draw], pass.draws[id.draw], id.triangle};
  }

  [[nodiscard]] std::size_t tileAt(glm::ivec2 pixel) const {
    return static_cast<unsigned>(pixel.y / kTileSide * pass.tiles.x + pixel.x / kTileSide);
  }

  [[nodiscard]] PixelBox pixelsOf(std::size_t tile) const;

  /// Calls `visit` with each pixel's place in the picture and in the tile.
  template <typename Visit>
  void forEachPixel(std::size_t tile, const Visit& visit) const {
    const PixelBox box = pixelsOf(tile);
    std::size_t inTile = 0;
    for (int y = box.first.y; y <= box.last.y; ++y) {
      for (int x = box.first.x; x <= box.last.x; ++x)
        visit(static_cast<unsigned>(y * pass.image.size.width + x), inTile++);
    }
  }

  Pass pass{};
  EngineChoices choices;
  std::size_t entries = 0;
  std::vector<ExactTransform> transforms;
  std::vector<std::vector<TileEntry>> tiles;  ///< Each in drawing order.
};

}  // namespace goldrast
