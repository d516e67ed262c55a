// A camera, lights and motion for objects that come with none.
#pragma once

#include <optional>

#include "goldrast/scene.hpp"

namespace goldrast {

struct Framing {
  /// From the objects toward the camera. Unset, it is in front, above and to the right.
  std::optional<glm::vec3> viewFrom{};
  glm::vec3 up{0, 1, 0};
  float fovY = 30;
  bool forTurntable = false;  ///< Leaves room for the objects to turn about `up`.
};

/// Replaces the camera with one that the objects fill. Throws SceneError for a bad Framing.
void frameObjects(Scene& scene, const Framing& framing = {});

/// Replaces the lights with a key, a fill and a rim light that suit the scene's camera.
void lightObjects(Scene& scene);

/// Makes the background transparent black, and every object opaque. See also unpremultiply().
void makeBackgroundTransparent(Scene& scene);

/// Turns a scene's objects about an axis through their middle.
class Turntable {
 public:
  Turntable(const Scene& scene, glm::vec3 axis);

  /// Counter-clockwise, as seen from the axis's positive end.
  [[nodiscard]] Scene turned(Scene scene, double degrees) const;

 private:
  glm::dvec3 axis_, pivot_;
};

}  // namespace goldrast
