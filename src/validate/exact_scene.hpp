#pragma once

#include <vector>

#include "base/workers.hpp"
#include "validate/exact_triangle.hpp"

namespace goldrast {

struct TriangleId {
  std::uint32_t draw, triangle;
};

/// The scene's triangles by tile, with room for any of the devices: those that snapping or culling
/// drops on one GPU may show on another.
struct ExactScene {
  /// Points into the scene. `snapPixels` is the furthest that any device's snap may move a corner.
  ExactScene(const Scene& scene, double snapPixels, Workers& workers);

  [[nodiscard]] ExactTriangle triangle(TriangleId id) const {
    return {frame, transforms[id.draw], frame.draws[id.draw], id.triangle};
  }

  [[nodiscard]] std::size_t tileAt(glm::ivec2 pixel) const {
    return static_cast<unsigned>(pixel.y / kTileSide * frame.tiles.x + pixel.x / kTileSide);
  }

  [[nodiscard]] PixelBox pixelsOf(std::size_t tile) const;

  Frame frame{};
  DepthTest depthTest;
  std::vector<ExactTransform> transforms;
  std::vector<std::vector<TriangleId>> tiles;  ///< Each in drawing order.
};

}  // namespace goldrast
