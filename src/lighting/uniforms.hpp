#pragma once

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <span>

#include "goldrast/scene.hpp"
#include "math/exponent.hpp"
#include "scene/normal_matrix.hpp"

namespace goldrast {

/// What the equations need that is the same all over one object.
struct Uniforms {
  glm::mat4 world;
  glm::mat3 normalMatrix;  ///< The inverse transpose of `world`, up to a positive factor.
  glm::vec3 eye;
  Color sceneAmbient;
  std::span<const Light> lights;
  Material material;
  Exponent shininess;
  SpecularGate gate;
  Exponent inverseGamma;
};

/// False if the interpolated colour is already the pixel's.
inline bool needsPixelStage(const Uniforms& u) {
  return u.material.shading != Shading::Vertex || u.inverseGamma.value != 1;
}

/// The uniforms point into the scene's lights.
inline Uniforms uniformsFor(const Scene& scene, const Object& object, glm::vec3 eye) {
  return {.world = object.world,
          .normalMatrix = normalMatrixOf(object.world),
          .eye = eye,
          .sceneAmbient = scene.ambient,
          .lights = scene.lights,
          .material = object.material,
          .shininess = Exponent(object.material.shininess),
          .gate = scene.conventions.specularGate,
          .inverseGamma = Exponent(1 / scene.conventions.shaderGamma)};
}

}  // namespace goldrast
