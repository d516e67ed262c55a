// The changes to scenes, lights and pictures that the catalogue's entries are made of.
#pragma once

#include <fmt/core.h>

#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>

#include "diagnose/catalogue.hpp"
#include "goldrast/names.hpp"
#include "picture/rows.hpp"
#include "scene/api_rules.hpp"

namespace goldrast {

inline LightingModel otherModel(LightingModel model) {
  if (model == LightingModel::XnaSpecular) return model;
  return model == LightingModel::Phong ? LightingModel::BlinnPhong : LightingModel::Phong;
}

inline Encoding otherEncoding(Encoding encoding) {
  return encoding == Encoding::Srgb ? Encoding::Linear : Encoding::Srgb;
}

inline bool encodes(const Scene& scene) {
  return scene.image.encoding == Encoding::Srgb || scene.conventions.shaderGamma != 1;
}

inline bool isDirectional(const Light& light) {
  return std::holds_alternative<DirectionalLight>(light);
}

inline Light asDirectional(const Light& light) {
  const auto* const lamp = std::get_if<PointLight>(&light);
  return lamp == nullptr ? light : DirectionalLight{{lamp->position, 0}, lamp->color};
}

inline void transform(Light& light, const glm::dmat4& matrix) {
  if (auto* const lamp = std::get_if<PointLight>(&light)) {
    lamp->position = matrix * glm::dvec4(lamp->position, 1);
    if (lamp->cone) lamp->cone->direction = matrix * glm::dvec4(lamp->cone->direction, 0);
    return;
  }
  glm::vec4& toLight = std::get<DirectionalLight>(light).toLight;
  toLight = glm::vec4(glm::dmat3(matrix) * glm::dvec3(toLight), toLight.w);
}

inline void reverseIfDirectional(Light& light, const Stated& /*stated*/) {
  if (isDirectional(light)) transform(light, glm::dmat4(-1));
}

inline std::span<float> colorOf(Light& light) {
  return {std::visit([](auto& any) { return &any.color.r; }, light), 3};
}

inline std::span<float> placeOf(Light& light) {
  auto* const lamp = std::get_if<PointLight>(&light);
  return {lamp != nullptr ? &lamp->position.x : &std::get<DirectionalLight>(light).toLight.x, 3};
}

inline float shiftedCentre(const Scene& scene, float pixels) {
  return std::clamp(rulesOf(scene).pixelCentre + pixels, 0.0F, 1.0F);
}

inline std::string pixelCentreEdit(float centre) {
  return fmt::format(R"("conventions": {{ "pixel_center": {} }})", centre);
}

/// Vulkan engines flip y in the projection, and then give the scene that same matrix.
inline std::string uprightProjectionEdit(const Scene& scene) {
  return cameraMatrices(scene).projection[1].y < 0
             ? R"(a "projection" with +y up: without Vulkan's minus sign at index 5)"
             : "";
}

inline void swapCulling(Scene& scene) {
  for (Object& object : scene.objects) {
    if (object.cull != Cull::None)
      object.cull = object.cull == Cull::Back ? Cull::Front : Cull::Back;
  }
}

inline void changeClipSpace(Scene& scene, const glm::dmat4& change) {
  scene.depthTest = depthTestOf(scene);
  scene.camera.projection = glm::mat4(change * cameraMatrices(scene).projection);
}

inline void scaleClipSpace(Scene& scene, const glm::dvec2& scale) {
  changeClipSpace(scene, glm::scale(glm::dmat4(1), glm::dvec3(scale, 1)));
}

inline void shiftRightAndUp(Scene& scene, double pixels) {
  const glm::dvec2 shift = 2 * pixels / glm::dvec2(scene.image.size.width, scene.image.size.height);
  changeClipSpace(scene, glm::translate(glm::dmat4(1), glm::dvec3(shift, 0)));
}

/// The translation lands in the last row, and makes the matrix a projection.
inline void transposeWorlds(Scene& scene) {
  for (Object& object : scene.objects) object.world = glm::transpose(object.world);
}

/// For a shader that goes on with the position's x, y and z alone.
inline void transposeWorldsDroppingW(Scene& scene) {
  for (Object& object : scene.objects) object.world = glm::transpose(glm::mat3(object.world));
}

/// For a normal matrix that is passed by itself, and so is not transposed with the world matrix.
inline void keepNormalMatrix(Uniforms& u, const Stated& /*stated*/) {
  u.normalMatrix = glm::transpose(u.normalMatrix);
}

inline void remakeAsLinear(Uniforms& u) {
  u.texelEncoding = Encoding::Linear;
  if (u.texels != nullptr) u.texels = &MipChain::of(u.texture->image, Encoding::Linear);
}

inline void swapRedAndBlue(Capture& frame) {
  for (Rgba8& pixel : frame.image.pixels) std::swap(pixel.r, pixel.b);
  for (glm::vec4& pixel : frame.floats) std::swap(pixel.r, pixel.b);
}

inline void turnUpsideDown(Capture& frame) {
  reverseRows(std::span(frame.image.pixels), frame.image.width);
  reverseRows(std::span(frame.floats), frame.image.width);
}

}  // namespace goldrast
