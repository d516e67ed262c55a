// Everything in which the four APIs differ, for filled triangles. See docs/rasterization.md.
#pragma once

#include "goldrast/scene.hpp"

namespace goldrast {

/// The row that window coordinates start from. The tie rule and the sample pattern are fixed in
/// window coordinates, so both are mirrored in the upright picture if it is the bottom one.
enum class WindowOrigin { Top, Bottom };

struct ApiRules {
  float pixelCentre;  ///< From the pixel's corner, in pixels.
  WindowOrigin origin;
  float nearDepth;  ///< z/w on the near plane.
};

constexpr ApiRules rulesOf(Api api) {
  switch (api) {
    case Api::D3D9: return {.pixelCentre = 0, .origin = WindowOrigin::Top, .nearDepth = 0};
    case Api::OpenGL: return {.pixelCentre = 0.5F, .origin = WindowOrigin::Bottom, .nearDepth = -1};
    case Api::D3D11:
    case Api::Vulkan: break;  // Vulkan with a negative viewport height, which makes it upright.
  }
  return {.pixelCentre = 0.5F, .origin = WindowOrigin::Top, .nearDepth = 0};
}

inline ApiRules rulesOf(const Scene& scene) {
  ApiRules rules = rulesOf(scene.api);
  rules.pixelCentre = scene.conventions.pixelCenter.value_or(rules.pixelCentre);
  return rules;
}

/// Takes clip space with one API's depth range to another's.
inline glm::dmat4 depthRangeChange(Api from, Api to) {
  glm::dmat4 change(1);
  change[2].z = (1.0 - rulesOf(to).nearDepth) / (1.0 - rulesOf(from).nearDepth);
  change[3].z = 1 - change[2].z;
  return change;
}

}  // namespace goldrast
