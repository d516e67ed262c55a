// A camera, lights and a material for objects that come with none.
#include "scene/studio.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <limits>

#include "math/trig.hpp"
#include "scene/finite.hpp"

namespace goldrast {
namespace {

constexpr float kFovY = 30;
constexpr double kShareOfPicture = 0.88;

// The columns point right, up and back toward the eye.
glm::dmat3 cameraAxes() {
  const glm::dvec3 back = glm::normalize(glm::dvec3(0.55, 0.42, 1));
  const glm::dvec3 right = glm::normalize(glm::cross(glm::dvec3(0, 1, 0), back));
  return {right, glm::cross(back, right), back};
}

// Calls `visit` with each finite vertex that a triangle uses, along the camera's axes.
template <typename Visit>
void forEachPoint(const Scene& scene, const Visit& visit) {
  const glm::dmat4 toAxes(glm::transpose(cameraAxes()));
  for (const Object& object : scene.objects) {
    const auto positions = object.mesh.positions();
    std::vector<bool> used(positions.size());
    for (const std::uint32_t index : object.mesh.indices()) used[index] = true;
    const glm::dmat4 matrix = toAxes * glm::dmat4(object.world);
    for (std::size_t i = 0; i < positions.size(); ++i) {
      if (used[i] && isFinite(positions[i]))
        visit(glm::dvec3(matrix * glm::dvec4(positions[i], 1)));
    }
  }
}

// Negative if the mesh is wound clockwise. For an open mesh it is only a guess.
double signedVolume(const Mesh& mesh) {
  const auto positions = mesh.positions();
  glm::dvec3 centre(0);
  for (const glm::vec3& position : positions) centre += position;
  centre /= static_cast<double>(positions.size());
  double volume = 0;
  for (auto rest = mesh.indices(); !rest.empty(); rest = rest.subspan(3)) {
    const auto at = [&](std::size_t corner) {
      return glm::dvec3(positions[rest[corner]]) - centre;
    };
    volume += glm::dot(at(0), glm::cross(at(1), at(2))) / 6;
  }
  return volume;
}

}  // namespace

Object presentMesh(const Mesh& mesh) {
  const Color clay(0.58F, 0.5F, 0.4F, 1);
  const bool insideOut = mesh.normalsAreComputed() && signedVolume(mesh) < 0;
  return {.mesh = mesh,
          .material = {.ambient = clay,
                       .diffuse = clay,
                       .specular = {0.22F, 0.22F, 0.22F, 1},
                       .shininess = 48},
          .cull = Cull::None,  // It may be open.
          .frontFace = insideOut ? Winding::Clockwise : Winding::CounterClockwise};
}

void frameObjects(Scene& scene) {
  const double aspect = aspectOf(scene);
  const glm::dvec2 slope = glm::dvec2(aspect, 1) * tanDegrees(kFovY / 2) * kShareOfPicture;

  // Push the four sides of the view pyramid in until each touches the objects. The third
  // component holds the range of depth.
  glm::dvec3 low(std::numeric_limits<double>::infinity());
  glm::dvec3 high = -low;
  forEachPoint(scene, [&](const glm::dvec3& point) {
    const glm::dvec3 spread(slope * point.z, 0);
    low = glm::min(low, point - spread);
    high = glm::max(high, point + spread);
  });
  const glm::dvec2 apexDepth = glm::dvec2(high - low) / (2.0 * slope);
  const double farthest = std::max(apexDepth.x, apexDepth.y) - low.z;
  scene.camera = {};
  if (!std::isfinite(farthest) || farthest <= 0) return;  // nothing to see

  const glm::dvec3 eye(glm::dvec2(low + high) / 2.0,
                       std::max(low.z + farthest, high.z + farthest / 10));
  const glm::dmat3 axes = cameraAxes();
  scene.camera.view = LookAt{.eye = axes * eye, .target = axes * glm::dvec3(eye.x, eye.y, low.z)};
  scene.camera.projection = Perspective{.fovY = kFovY,
                                        .nearPlane = static_cast<float>((eye.z - high.z) / 2),
                                        .farPlane = static_cast<float>((eye.z - low.z) * 2)};
}

void lightObjects(Scene& scene) {
  const auto from = [](const glm::dvec3& alongAxes, const glm::vec3& color) {
    return DirectionalLight{glm::vec4(cameraAxes() * alongAxes, 0), Color(color, 1)};
  };
  scene.ambient = Color(0.07F, 0.075F, 0.09F, 1);
  scene.lights = {from({-0.75, 0.95, 0.65}, {0.9F, 0.86F, 0.78F}),
                  from({0.9, -0.15, 0.6}, {0.16F, 0.19F, 0.25F}),
                  from({0.6, 0.5, -0.9}, {0.35F, 0.35F, 0.38F})};
}

}  // namespace goldrast
