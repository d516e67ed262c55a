#pragma once

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>
#include <variant>

namespace goldrast {

struct LookAt {
  glm::vec3 eye{0, 0, 3};
  glm::vec3 target{0, 0, 0};
  glm::vec3 up{0, 1, 0};
};

struct Perspective {
  float fovY = 45;  ///< In degrees.
  float nearPlane = 0.1F;
  float farPlane = 100;
};

struct Orthographic {
  float height = 2;  ///< In world units.
  float nearPlane = 0.1F;
  float farPlane = 100;
};

/// OpenCV's camera matrix, in pixels. (0, 0) is the centre of the top left pixel.
struct Intrinsics {
  double fx, fy, cx, cy;
  double skew = 0;
  float nearPlane = 0.1F;
  float farPlane = 100;
};

enum class DepthOrder {
  NearIsLess,
  NearIsGreater,  ///< Reversed Z.
};

enum class Handedness {
  Right,  ///< Looks down -z in view space.
  Left,   ///< Looks down +z.
};

struct Camera {
  std::variant<LookAt, glm::mat4> view;
  /// A matrix has the depth range of the scene's API, and +y up under every API.
  std::variant<Perspective, Orthographic, Intrinsics, glm::mat4> projection;
  /// Applies to whichever of the two is not a matrix.
  Handedness handedness = Handedness::Right;
  DepthOrder depthOrder = DepthOrder::NearIsLess;  ///< Unless the projection is a matrix.
};

/// The view matrix for OpenCV's pose, in which x runs right, y down and z ahead:
/// point in the camera = rotation * point in the world + translation.
glm::mat4 viewFromPose(const glm::dmat3& rotation, const glm::dvec3& translation);

/// From OpenCV's rvec: an axis whose length is the angle in radians.
glm::dmat3 rotationFromRodrigues(const glm::dvec3& rvec);

/// A camera as a vertex shader needs it, in double precision so that products round once.
struct CameraMatrices {
  glm::dmat4 view;
  glm::dmat4 projection;
  glm::vec3 eye;
  glm::dvec3 forward;  ///< The view axis, in world space and of length 1.
  bool perspective;
  bool reversedZ;  ///< Nearer points have the greater depth.
};

}  // namespace goldrast
