#include "goldrast/studio.hpp"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>
#include <limits>

#include "goldrast/error.hpp"
#include "math/trig.hpp"
#include "scene/finite.hpp"

namespace goldrast {
namespace {

constexpr double kShareOfPicture = 0.88;

// Calls `visit` with each finite vertex that a triangle uses, in world space.
template <typename Visit>
void forEachPoint(const Scene& scene, const Visit& visit) {
  std::vector<bool> used;
  for (const Object& object : scene.objects) {
    const auto positions = object.mesh.positions();
    used.assign(positions.size(), false);
    for (const std::uint32_t index : object.mesh.indices()) used[index] = true;
    const glm::dmat4 world(object.world);
    for (std::size_t i = 0; i < positions.size(); ++i) {
      if (used[i] && isFinite(positions[i])) visit(glm::dvec3(world * glm::dvec4(positions[i], 1)));
    }
  }
}

struct Box {
  glm::dvec3 low{std::numeric_limits<double>::infinity()};
  glm::dvec3 high = -low;

  void include(const glm::dvec3& point, const glm::dvec3& spread = glm::dvec3(0)) {
    low = glm::min(low, point - spread);
    high = glm::max(high, point + spread);
  }
};

glm::dvec3 middleOf(const Scene& scene) {
  Box box;
  forEachPoint(scene, [&](const glm::dvec3& point) { box.include(point); });
  return box.low.x <= box.high.x ? (box.low + box.high) / 2.0 : glm::dvec3(0);
}

// The way that a model faces: +z, or -y if z is up, as in CAD and Blender.
glm::dvec3 frontFor(const glm::dvec3& up) {
  const glm::dvec3 front = std::abs(up.z) > 0.7 ? glm::dvec3(0, -up.z, 0) : glm::dvec3(0, 0, 1);
  return glm::normalize(front - up * glm::dot(front, up));
}

// The columns point right, up and back toward the eye.
glm::dmat3 cameraAxes(const Framing& framing) {
  if (!isDirection(framing.up)) throw SceneError("camera.up", kExpectedDirection);
  if (!isDirection(framing.viewFrom.value_or(framing.up)))
    throw SceneError("camera.view_from", kExpectedDirection);
  glm::dvec3 up = glm::normalize(glm::dvec3(framing.up));
  const glm::dvec3 front = frontFor(up);
  const glm::dvec3 back =
      glm::normalize(framing.viewFrom ? glm::dvec3(*framing.viewFrom)
                                      : 0.55 * glm::cross(up, front) + 0.42 * up + front);
  if (glm::length(glm::cross(up, back)) < 1e-4)
    up = -front * glm::dot(up, back);  // from above or below
  const glm::dvec3 right = glm::normalize(glm::cross(up, back));
  return {right, glm::cross(back, right), back};
}

}  // namespace

void frameObjects(Scene& scene, const Framing& framing) {
  scene.camera = {.view = {},
                  .projection = Perspective{.fovY = framing.fovY},
                  .depthOrder = scene.camera.depthOrder};
  cameraMatrices(scene);  // Checks the angle.
  const glm::dmat3 axes = cameraAxes(framing);
  const glm::dvec2 slope =
      glm::dvec2(aspectOf(scene), 1) * tanDegrees(framing.fovY / 2) * kShareOfPicture;

  // Push the four sides of the view pyramid in until each touches the objects. The third
  // component holds the range of depth.
  Box box;
  const auto include = [&](const glm::dvec3& inWorld) {
    const glm::dvec3 point = inWorld * axes;
    box.include(point, {slope * point.z, 0});
  };
  if (framing.forTurntable) {
    // Each point sweeps a circle, and what counts is its furthest reach past each side.
    const glm::dvec3 axis = glm::normalize(glm::dvec3(framing.up));
    const glm::dvec3 pivot = middleOf(scene);
    std::vector<glm::dvec3> outward;
    for (const glm::dvec3& side : {glm::dvec3(1, 0, slope.x),
                                   {-1, 0, slope.x},
                                   {0, 1, slope.y},
                                   {0, -1, slope.y},
                                   {0, 0, 1},
                                   {0, 0, -1}}) {
      const glm::dvec3 across = axes * side - axis * glm::dot(axes * side, axis);
      if (glm::length(across) > 1e-9) outward.push_back(glm::normalize(across));
    }
    forEachPoint(scene, [&](const glm::dvec3& point) {
      const glm::dvec3 onAxis = pivot + axis * glm::dot(point - pivot, axis);
      for (const glm::dvec3& direction : outward)
        include(onAxis + direction * glm::length(point - onAxis));
    });
  } else {
    forEachPoint(scene, include);
  }
  const auto [low, high] = box;
  const glm::dvec2 apexDepth = glm::dvec2(high - low) / (2.0 * slope);
  const double farthest = std::max(apexDepth.x, apexDepth.y) - low.z;
  if (!std::isfinite(farthest) || farthest <= 0) return;  // nothing to see

  const glm::dvec3 eye(glm::dvec2(low + high) / 2.0,
                       std::max(low.z + farthest, high.z + farthest / 10));
  const bool isUpright = glm::dot(axes[1], glm::normalize(glm::dvec3(framing.up))) > 1e-3;
  scene.camera.view = LookAt{axes * eye, axes * glm::dvec3(eye.x, eye.y, low.z),
                             isUpright ? framing.up : glm::vec3(axes[1])};
  scene.camera.projection = Perspective{.fovY = framing.fovY,
                                        .nearPlane = static_cast<float>((eye.z - high.z) / 2),
                                        .farPlane = static_cast<float>((eye.z - low.z) * 2)};
}

void lightObjects(Scene& scene) {
  const CameraMatrices camera = cameraMatrices(scene);
  const glm::dmat3 rows = glm::transpose(glm::dmat3(camera.view));
  const glm::dmat3 axes(glm::normalize(rows[0]), glm::normalize(rows[1]), -camera.forward);
  const auto from = [&](const glm::dvec3& alongAxes, const glm::vec3& color) {
    return DirectionalLight{glm::vec4(axes * alongAxes, 0), Color(color, 1)};
  };
  scene.ambient = Color(0.07F, 0.075F, 0.09F, 1);
  scene.lights = {from({-0.75, 0.95, 0.65}, {0.9F, 0.86F, 0.78F}),
                  from({0.9, -0.15, 0.6}, {0.16F, 0.19F, 0.25F}),
                  from({0.6, 0.5, -0.9}, {0.35F, 0.35F, 0.38F})};
}

void makeBackgroundTransparent(Scene& scene) {
  scene.image.alpha = true;
  scene.image.background = Color(0);
  // xna-specular lights alpha too. With these, its sum is 1.
  scene.ambient.a = 1;
  for (Light& light : scene.lights) std::visit([](auto& any) { any.color.a = 0; }, light);
  for (Object& object : scene.objects) object.material.ambient.a = object.material.diffuse.a = 1;
}

Turntable::Turntable(const Scene& scene, glm::vec3 axis)
    : axis_(glm::normalize(glm::dvec3(axis))), pivot_(middleOf(scene)) {
  if (!isDirection(axis)) throw SceneError("camera.up", kExpectedDirection);
}

Scene Turntable::turned(Scene scene, double degrees) const {
  const glm::dmat4 turn = glm::translate(glm::dmat4(1), pivot_) *
                          glm::dmat4(rotationAbout(axis_, degrees)) *
                          glm::translate(glm::dmat4(1), -pivot_);
  for (Object& object : scene.objects) object.world = turn * glm::dmat4(object.world);
  return scene;
}

}  // namespace goldrast
