// The world, view and projection matrices.
#include <fmt/core.h>

#include <cmath>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>

#include "goldrast/error.hpp"
#include "goldrast/scene.hpp"
#include "math/trig.hpp"
#include "scene/api_rules.hpp"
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
glm::dmat4 lensMatrix(const Perspective& lens, double aspect) {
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

glm::dmat4 lensMatrix(const Orthographic& lens, double aspect) {
  if (!std::isfinite(lens.height) || lens.height <= 0) {
    throw SceneError("camera.ortho_height",
                     fmt::format("expected a height above 0, but got {}", lens.height));
  }
  checkDepthRange(lens.nearPlane, lens.farPlane);
  const double top = lens.height / 2.0;
  return glm::orthoRH_ZO<double>(-top * aspect, top * aspect, -top, top, lens.nearPlane,
                                 lens.farPlane);
}

// Transposing moves the depth offset to index 11, and the 1, -1 or 0 that belongs there to
// index 14.
bool looksTransposed(const glm::mat4& m) {
  const float belongsAt11 = m[3].w == 0 ? 1 : 0;
  return std::abs(m[2].w) != belongsAt11 && std::abs(m[3].z) == belongsAt11;
}

glm::dmat4 projectionMatrix(const Scene& scene) {
  const auto& given = scene.camera.projection;
  if (const auto* matrix = std::get_if<glm::mat4>(&given)) {
    if (looksTransposed(*matrix)) {
      throw SceneError("camera.projection",
                       "expected -1, 0 or 1 at index 11, and the depth offset at index 14; is the "
                       "matrix transposed?");
    }
    return invertible(*matrix, "camera.projection");
  }
  const double aspect = aspectOf(scene);
  glm::dmat4 projection = std::holds_alternative<Perspective>(given)
                              ? lensMatrix(std::get<Perspective>(given), aspect)
                              : lensMatrix(std::get<Orthographic>(given), aspect);
  if (scene.camera.handedness == Handedness::Left) projection[2] = -projection[2];
  return depthRangeChange(Api::D3D11, scene.api) * projection;
}

}  // namespace

CameraMatrices cameraMatrices(const Scene& scene) {
  const glm::dmat4 view = viewMatrix(scene.camera);
  const glm::dmat4 projection = projectionMatrix(scene);
  const auto* look = std::get_if<LookAt>(&scene.camera.view);
  const bool perspective = projection[0].w != 0 || projection[1].w != 0 || projection[2].w != 0;
  // The element is 1 over the eye's clip z, which is negative if z/w grows with distance. A
  // reversed orthographic matrix looks like one of the other handedness, so only the test tells.
  const bool reversedZ = perspective ? glm::inverse(projection)[2].w > 0
                                     : std::holds_alternative<glm::mat4>(scene.camera.projection) &&
                                           scene.depthTest && keepsGreater(*scene.depthTest);
  return {.view = view,
          .projection = projection,
          .eye = look != nullptr ? look->eye : glm::vec3(glm::inverse(view)[3]),
          .perspective = perspective,
          .reversedZ = reversedZ};
}

DepthTest depthTestOf(const Scene& scene) {
  if (scene.depthTest) return *scene.depthTest;
  return cameraMatrices(scene).reversedZ ? DepthTest::Greater : DepthTest::Less;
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
