#pragma once

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <span>

#include "goldrast/scene.hpp"
#include "math/exponent.hpp"
#include "scene/normal_matrix.hpp"
#include "texture/mip_chain.hpp"

namespace goldrast {

/// A Material's numbers. A frame of many objects is as fast as its uniforms are small.
struct Finish {
  Color emissive, ambient, diffuse, specular;
  float shininess;
  float mipBias;  ///< No scene has one. The validator reads it, for a diagnosis.
  LightingModel model;
  Shading shading;
};

inline Finish finishOf(const Material& m) {
  return {m.emissive, m.ambient, m.diffuse, m.specular, m.shininess, 0, m.model, m.shading};
}

/// What the equations need that is the same all over one object.
struct Uniforms {
  glm::mat4 world;
  glm::mat3 normalMatrix;  ///< The inverse transpose of `world`, up to a positive factor.
  glm::vec3 eye;
  Color sceneAmbient;
  std::span<const Light> lights;
  Finish material;
  Exponent shininess;
  Exponent inverseGamma;
  const TextureMap* texture;  ///< Null if there is none.
  const MipChain* texels;     ///< Likewise.
  Encoding texelEncoding;     ///< How the validator reads their codes.
  bool hasVertexColors;
  SpecularGate gate;
};

/// True if the base colour is not white all over.
inline bool isPainted(const Uniforms& u) { return u.texels != nullptr || u.hasVertexColors; }

inline bool isMipmapped(const Uniforms& u) {
  return u.texels != nullptr && u.texture->filter == Filter::Trilinear;
}

/// False if the interpolated colour is already the pixel's.
inline bool needsPixelStage(const Uniforms& u) {
  return u.material.shading != Shading::Vertex || u.inverseGamma.value != 1 || isPainted(u);
}

/// The uniforms point into the scene's lights, and to the object's texture.
inline Uniforms uniformsFor(const Scene& scene, const Object& object, glm::vec3 eye) {
  const std::optional<TextureMap>& texture = object.material.texture;
  const Encoding encoding = texture ? texture->image.encoding() : Encoding::Linear;
  return {.world = object.world,
          .normalMatrix = normalMatrixOf(object.world),
          .eye = eye,
          .sceneAmbient = scene.ambient,
          .lights = scene.lights,
          .material = finishOf(object.material),
          .shininess = Exponent(object.material.shininess),

          .inverseGamma = Exponent(1 / scene.conventions.shaderGamma),
          .texture = texture ? &*texture : nullptr,
          .texels = texture ? &MipChain::of(texture->image, encoding) : nullptr,
          .texelEncoding = encoding,
          .hasVertexColors = hasVertexColors(object),
          .gate = scene.conventions.specularGate};
}

}  // namespace goldrast
