// Refuses scenes that cannot be drawn, whether they came from a file or from code.
#include "scene/check.hpp"

#include <fmt/core.h>

#include <cmath>

#include "goldrast/error.hpp"
#include "scene/finite.hpp"

namespace goldrast {
namespace {

constexpr const char* kExpectedFinite = "expected finite numbers";

void checkSide(const char* place, int pixels) {
  if (pixels >= 1 && pixels <= kMaxImageSide) return;
  throw SceneError(place,
                   fmt::format("expected 1 to {} pixels, but got {}", kMaxImageSide, pixels));
}

void checkImage(const ImageSettings& image) {
  checkSide("image.width", image.size.width);
  checkSide("image.height", image.size.height);
  if (image.samples != 1 && image.samples != 2 && image.samples != 4 && image.samples != 8) {
    throw SceneError("image.samples",
                     fmt::format("expected 1, 2, 4 or 8, but got {}", image.samples));
  }
  if (!isFinite(image.background)) throw SceneError("image.background", kExpectedFinite);
}

void checkConventions(const Conventions& conventions) {
  if (const float gamma = conventions.shaderGamma;
      std::isnan(gamma) || gamma < 0.1F || gamma > 10) {
    throw SceneError("conventions.shader_gamma",
                     fmt::format("expected 0.1 to 10, such as 2.2, but got {}", gamma));
  }
  if (const float centre = conventions.pixelCenter.value_or(0);
      centre != 0 && centre != 0.5F && centre != 1) {
    throw SceneError("conventions.pixel_center",
                     fmt::format("expected 0, 0.5 or 1, but got {}", centre));
  }
}

void checkLight(const Light& light, std::size_t index) {
  const auto require = [index](bool holds, const char* key, const char* problem) {
    if (!holds) throw SceneError(fmt::format("lights[{}].{}", index, key), problem);
  };
  if (const auto* sun = std::get_if<DirectionalLight>(&light)) {
    require(isFinite(sun->color), "color", kExpectedFinite);
    require(isFinite(sun->toLight) && isDirection(sun->toLight), "to_light", kExpectedDirection);
    return;
  }
  const auto& lamp = std::get<PointLight>(light);
  const glm::vec3 a = lamp.attenuation;
  require(isFinite(lamp.color), "color", kExpectedFinite);
  require(isFinite(lamp.position), "position", kExpectedFinite);
  require(isFinite(a) && a.x >= 0 && a.y >= 0 && a.z >= 0 && a != glm::vec3(0), "attenuation",
          "expected three numbers of 0 or more, not all 0; [1, 0, 0] does not fade");
  if (!lamp.cone) return;
  const auto& [direction, cosInner, cosOuter] = *lamp.cone;
  require(isDirection(direction), "direction", kExpectedDirection);
  require(cosOuter >= -1 && cosInner >= cosOuter && cosInner <= 1, "inner_angle",
          "expected an angle from 0 to outer_angle");
}

void checkObject(const Scene& scene, std::size_t index) {
  const auto require = [&](bool holds, const char* key, const char* problem) {
    if (!holds)
      throw SceneError(fmt::format("objects[{}].{}", placeInFile(scene, index), key), problem);
  };
  const Object& object = scene.objects[index];
  const Material& material = object.material;
  require(isFinite(object.world), "matrix", kExpectedFinite);
  require(isAffine(object.world), "matrix", kExpectedAffine);
  require(isFinite(material.emissive + material.ambient + material.diffuse + material.specular),
          "material", kExpectedFinite);
  require(std::isfinite(material.shininess) && material.shininess >= 0, "material.shininess",
          "expected a number of 0 or more");
  require(!material.texture || object.mesh.texcoords().size() == object.mesh.positions().size(),
          "material.texture", "a texture needs a mesh that has texture coordinates");
  require(material.model != LightingModel::XnaSpecular ||
              (scene.lights.size() == 1 &&
               std::holds_alternative<DirectionalLight>(scene.lights.front())),
          "material.model",
          "xna-specular needs the scene to have exactly one light, a directional one");
}

}  // namespace

void checkSettings(const Scene& scene) {
  checkImage(scene.image);
  checkConventions(scene.conventions);
  if (!isFinite(scene.ambient)) throw SceneError("ambient", kExpectedFinite);
  if (scene.lights.size() > kMaxLights) {
    throw SceneError("lights", fmt::format("{} lights are over the limit of {}",
                                           scene.lights.size(), kMaxLights));
  }
  for (std::size_t i = 0; i < scene.lights.size(); ++i) checkLight(scene.lights[i], i);
}

void Bulk::add(std::size_t itsTriangles) {
  triangles += itsTriangles;
  if (triangles > kMaxTriangles)
    throw SceneError("objects", fmt::format("over the limit of {} triangles", kMaxTriangles));
  if (++objects > kMaxObjects)
    throw SceneError("objects", fmt::format("over the limit of {} objects", kMaxObjects));
}

void check(const Scene& scene) {
  checkSettings(scene);
  cameraMatrices(scene);
  Bulk bulk;
  for (std::size_t i = 0; i < scene.objects.size(); ++i) {
    checkObject(scene, i);
    bulk.add(scene.objects[i].mesh.triangleCount());
  }
}

}  // namespace goldrast
