// The catalogue's parts. An entry is advice, and the ways of making the mistake. A new one also
// needs a Mesa frame in tests/gpu/mistakes_test.cpp, and ./run docs adds it to docs/mistakes.md.
#pragma once

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

#include "diagnose/catalogue/catalogue.hpp"

namespace goldrast {

struct Entry {
  Advice advice;
  std::vector<Change> ways;
};

using Entries = std::vector<Entry>;

Entries missingThings();
Entries normalMistakes();
Entries termMistakes();
Entries directionMistakes();
Entries pipelineMistakes();
Entries textureMistakes();
Entries outputMistakes();
Entries wrongLighting();
Entries wrongPlaces();

inline bool isDirectional(const Light& light) {
  return std::holds_alternative<DirectionalLight>(light);
}

inline bool isSpot(const Light& light) {
  return !isDirectional(light) && std::get<PointLight>(light).cone;
}

inline bool hasSpot(const Scene& scene) { return std::ranges::any_of(scene.lights, isSpot); }

inline bool isLit(const glm::vec3& color) { return color != glm::vec3(0); }

inline void changeClipSpace(Scene& scene, const glm::dmat4& change) {
  scene.depthTest = depthTestOf(scene);
  scene.camera.projection = glm::mat4(change * cameraMatrices(scene).projection);
}

/// Scales the picture about its centre, and then moves it by some pixels, right and down.
inline void movePicture(Scene& scene, const glm::dvec2& scale, const glm::dvec2& pixels = {}) {
  const glm::dvec3 shift(2 * pixels.x / scene.image.size.width,
                         -2 * pixels.y / scene.image.size.height, 0);
  changeClipSpace(scene, glm::scale(glm::translate(glm::dmat4(1), shift), glm::dvec3(scale, 1)));
}

/// The clear colour, with its alpha if the scene judges that.
Numbers clearColor(std::size_t channels);

}  // namespace goldrast
