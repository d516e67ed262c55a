// The world, view and projection matrices.
#include <fmt/core.h>

#include <cmath>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>

#include "goldrast/error.hpp"
#include "goldrast/scene.hpp"
#include "math/trig.hpp"
#include "pass/api_rules.hpp"
#include "scene/finite.hpp"

namespace goldrast {
namespace {

glm::dmat4 invertible(const glm::mat4& given, const char* place) {
  const glm::dmat4 matrix(given);
  if (!isFinite(given) || glm::determinant(matrix) == 0) {
    throw SceneError(place, "expected a matrix that has an inverse");
  }
  return matrix;
}

glm::dmat4 viewMatrix(const Camera& camera) {
  if (const auto* given = std::get_if<glm::mat4>(&camera.view)) {
    const glm::dmat4 view = invertible(*given, "camera.view");
    if (!isAffine(view)) throw SceneError("camera.view", kExpectedAffine);
    return view;
  }
  const auto& look = std::get<LookAt>(camera.view);
  if (!isFinite(look.eye) || !isFinite(look.target) || !isFinite(look.up)) {
    throw SceneError("camera", "expected finite numbers for eye, target and up");
  }
  if (look.eye == look.target) {
    throw SceneError("camera.target", "expected a point other than the eye");
  }
  const glm::dvec3 eye(look.eye);
  const glm::dvec3 target(look.target);
  const glm::dvec3 up(look.up);
  if (glm::length(glm::cross(glm::normalize(target - eye), up)) <= 1e-7 * glm::length(up)) {
    throw SceneError("camera.up",
                     "expected a direction that is not zero and not along the line from eye to "
                     "target; to look straight down, use [0, 0, -1]");
  }
  return camera.handedness == Handedness::Right ? glm::lookAtRH(eye, target, up)
                                                : glm::lookAtLH(eye, target, up);
}

void checkDepthRange(float nearPlane, float farPlane) {
  if (!std::isfinite(nearPlane) || !std::isfinite(farPlane) || farPlane <= nearPlane) {
    throw SceneError("camera.far", fmt::format("expected a distance beyond near ({}), but got {}",
                                               nearPlane, farPlane));
  }
}

// The lenses are right-handed, with depth from 0 to 1.
glm::dmat4 lensMatrix(const Perspective& lens, const Scene& scene) {
  const double aspect = aspectOf(scene);
  if (std::isnan(lens.fovY) || lens.fovY <= 0 || lens.fovY >= 180) {
    throw SceneError("camera.fov_y",
                     fmt::format("expected degrees between 0 and 180, but got {}", lens.fovY));
  }
  if (lens.nearPlane <= 0) {
    throw SceneError("camera.near",
                     fmt::format("expected a distance above 0, but got {}", lens.nearPlane));
  }
  checkDepthRange(lens.nearPlane, lens.farPlane);
  const double top = lens.nearPlane * tanDegrees(lens.fovY / 2.0);
  return glm::frustumRH_ZO<double>(-top * aspect, top * aspect, -top, top, lens.nearPlane,
                                   lens.farPlane);
}

glm::dmat4 lensMatrix(const Orthographic& lens, const Scene& scene) {
  const double aspect = aspectOf(scene);
  if (!std::isfinite(lens.height) || lens.height <= 0) {
    throw SceneError("camera.ortho_height",
                     fmt::format("expected a height above 0, but got {}", lens.height));
  }
  checkDepthRange(lens.nearPlane, lens.farPlane);
  const double top = lens.height / 2.0;
  return glm::orthoRH_ZO<double>(-top * aspect, top * aspect, -top, top, lens.nearPlane,
                                 lens.farPlane);
}

glm::dmat4 lensMatrix(const Intrinsics& lens, const Scene& scene) {
  if (!std::isfinite(lens.fx + lens.fy + lens.cx + lens.cy + lens.skew) || lens.fx <= 0 ||
      lens.fy <= 0)
    throw SceneError("camera.intrinsics", "expected finite numbers, with fx and fy above 0");
  glm::dmat4 matrix = lensMatrix(Perspective{90, lens.nearPlane, lens.farPlane}, scene);
  const glm::dvec2 perPixel = 2.0 / glm::dvec2(scene.image.size.width, scene.image.size.height);
  const double centre = rulesOf(scene.api).pixelCentre;
  matrix[0].x = lens.fx * perPixel.x;
  matrix[1].x = -lens.skew * perPixel.x;
  matrix[1].y = lens.fy * perPixel.y;
  matrix[2].x = 1 - (lens.cx + centre) * perPixel.x;
  matrix[2].y = (lens.cy + centre) * perPixel.y - 1;
  return matrix;
}

// Transposing moves the depth offset to index 11, and the 1, -1 or 0 that belongs there to
// index 14.
bool looksTransposed(const glm::mat4& m) {
  const float belongsAt11 = m[3].w == 0 ? 1 : 0;
  return std::abs(m[2].w) != belongsAt11 && std::abs(m[3].z) == belongsAt11;
}

glm::dmat4 projectionMatrix(const glm::mat4& matrix, const Scene& /*scene*/) {
  if (looksTransposed(matrix)) {
    throw SceneError("camera.projection",
                     "expected -1, 0 or 1 at index 11, and the depth offset at index 14; is the "
                     "matrix transposed?");
  }
  return invertible(matrix, "camera.projection");
}

template <typename Lens>
glm::dmat4 projectionMatrix(const Lens& lens, const Scene& scene) {
  glm::dmat4 projection = lensMatrix(lens, scene);
  if (scene.camera.handedness == Handedness::Left) projection[2] = -projection[2];
  if (scene.camera.depthOrder == DepthOrder::NearIsGreater) {
    for (int column = 0; column < 4; ++column)
      projection[column].z = projection[column].w - projection[column].z;
  }
  return depthRangeChange(Api::D3D11, scene.api) * projection;
}

// A reversed orthographic matrix looks like one of the other handedness, so only the test tells.
bool isReversed(const Scene& scene, const glm::dmat4& projection, bool perspective) {
  if (!std::holds_alternative<glm::mat4>(scene.camera.projection))
    return scene.camera.depthOrder == DepthOrder::NearIsGreater;
  // The element is 1 over the eye's clip z, which is negative if z/w grows with distance.
  if (perspective) return glm::inverse(projection)[2].w > 0;
  return scene.depthTest && keepsGreater(*scene.depthTest);
}

}  // namespace

CameraMatrices cameraMatrices(const Scene& scene) {
  const glm::dmat4 view = viewMatrix(scene.camera);
  const glm::dmat4 projection = std::visit(
      [&](const auto& given) { return projectionMatrix(given, scene); }, scene.camera.projection);
  const auto* look = std::get_if<LookAt>(&scene.camera.view);
  const bool perspective = projection[0].w != 0 || projection[1].w != 0 || projection[2].w != 0;
  const bool reversedZ = isReversed(scene, projection, perspective);
  const double alongZ = perspective ? projection[2].w : projection[2].z * (reversedZ ? -1 : 1);
  const glm::dvec3 zAxis = glm::normalize(glm::dvec3(view[0].z, view[1].z, view[2].z));
  return {.view = view,
          .projection = projection,
          .eye = look != nullptr ? look->eye : glm::vec3(glm::inverse(view)[3]),
          .forward = alongZ > 0 ? zAxis : -zAxis,
          .perspective = perspective,
          .reversedZ = reversedZ};
}

DepthTest depthTestOf(const Scene& scene) {
  if (scene.depthTest) return *scene.depthTest;
  return cameraMatrices(scene).reversedZ ? DepthTest::Greater : DepthTest::Less;
}

glm::mat4 viewFromPose(const glm::dmat3& rotation, const glm::dvec3& translation) {
  glm::dmat4 pose(rotation);
  pose[3] = glm::dvec4(translation, 1);
  return glm::scale(glm::dmat4(1), glm::dvec3(1, -1, -1)) * pose;
}

glm::dmat3 rotationFromRodrigues(const glm::dvec3& rvec) {
  const double radians = glm::length(rvec);
  return radians == 0 ? glm::dmat3(1) : rotationAbout(rvec / radians, glm::degrees(radians));
}

Cone coneOf(glm::vec3 direction, float innerAngle, float outerAngle) {
  return {direction, static_cast<float>(sinCosDegrees(innerAngle).cos),
          static_cast<float>(sinCosDegrees(outerAngle).cos)};
}

glm::mat4 worldMatrix(glm::vec3 scale, glm::vec3 degrees, glm::vec3 translation) {
  glm::dmat4 world = glm::scale(glm::dmat4(1), glm::dvec3(scale));
  for (int axis = 0; axis < 3; ++axis) {
    const auto [sin, cos] = sinCosDegrees(degrees[axis]);
    const int from = (axis + 1) % 3;
    const int to = (axis + 2) % 3;
    glm::dmat4 rotation(1);
    rotation[from][from] = cos;
    rotation[from][to] = sin;
    rotation[to][from] = -sin;
    rotation[to][to] = cos;
    world = rotation * world;
  }
  world[3] = glm::dvec4(translation, 1);
  return glm::mat4(world);
}

}  // namespace goldrast
