#pragma once

#include <cassert>
#include <cstdint>
#include <glm/mat4x4.hpp>

#include "lighting/uniforms.hpp"
#include "scene/face_normals.hpp"

namespace goldrast {

/// One object, ready to be drawn.
struct alignas(64) Draw {
  const glm::vec3* positions;
  const glm::vec3* normals;
  const std::uint32_t* indices;
  const Mesh* mesh;
  glm::mat4 clipFromObject;
  bool drawsClockwise;
  bool drawsCounterClockwise;
  Winding frontFace;
  bool twoSided;
  float normalSign;     ///< Of front faces. See scene/face_normals.hpp.
  float roughPriority;  ///< Of the object's origin. It orders work, and changes no pixel.
  std::uint32_t placeInFile;
  Uniforms uniforms;

  [[nodiscard]] bool isFlat() const { return uniforms.material.shading == Shading::Flat; }

  [[nodiscard]] bool turnsNormals(Winding shownAs) const {
    return twoSided && shownAs != frontFace;
  }

  [[nodiscard]] float normalSignFor(Winding shownAs) const {
    return turnsNormals(shownAs) ? -normalSign : normalSign;
  }

  /// In object space, as the vertex stage gets it.
  [[nodiscard]] glm::dvec3 cornerNormal(std::size_t triangle, std::size_t corner,
                                        Winding shownAs) const {
    assert(triangle < mesh->triangleCount() && corner < 3);
    const std::uint32_t* const corners = &indices[3 * triangle];
    const glm::dvec3 normal = isFlat() ? glm::normalize(faceNormalOf(positions, corners))
                                       : glm::dvec3(normals[corners[corner]]);
    return normal * double{normalSignFor(shownAs)};
  }
};

}  // namespace goldrast
