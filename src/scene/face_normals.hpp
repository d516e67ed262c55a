#pragma once

#include <glm/matrix.hpp>

#include "goldrast/scene.hpp"

namespace goldrast {

/// Out of the counter-clockwise side, and as long as twice the triangle's area.
inline glm::dvec3 faceNormalOf(const glm::vec3* positions, const std::uint32_t* corners) {
  const glm::dvec3 first = positions[corners[0]];
  return glm::cross(glm::dvec3(positions[corners[1]]) - first,
                    glm::dvec3(positions[corners[2]]) - first);
}

/// -1 if the normals that were worked out from the object's faces must be turned round, else 1.
///
/// A right-handed camera shows the outside of an ordinary mesh counter-clockwise; a left-handed one
/// or a mirroring world matrix shows it clockwise. Clockwise fronts with neither mean that the mesh
/// itself is wound the other way, as XNA's are.
inline float normalSign(const Object& object, const CameraMatrices& camera) {
  const bool fromFaces =
      object.material.shading == Shading::Flat || object.mesh.normalsAreComputed();
  if (object.frontFace == Winding::CounterClockwise || !fromFaces) return 1;
  const double determinant =
      glm::determinant(camera.projection * camera.view * glm::dmat4(object.world));
  const bool mirrored = (determinant > 0) != camera.reversedZ;
  return mirrored ? 1 : -1;
}

}  // namespace goldrast
