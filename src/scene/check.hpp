// The parts of check() that a reader runs early, before it builds what would be refused.
#pragma once

#include "goldrast/scene.hpp"

namespace goldrast {

/// All but the camera and the objects.
void checkSettings(const Scene& scene);

/// How much a scene or a model draws.
struct Bulk {
  std::size_t objects = 0;
  std::size_t triangles = 0;

  /// Adds an object. Throws SceneError past the limits.
  void add(std::size_t itsTriangles);
};

}  // namespace goldrast
