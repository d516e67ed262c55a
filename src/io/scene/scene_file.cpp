// Reads the format of docs/scene-format.md.
#include <fmt/core.h>

#include "goldrast/error.hpp"
#include "io/model/formats.hpp"
#include "io/scene/bare_model.hpp"
#include "io/scene/keys.hpp"
#include "pass/api_rules.hpp"
#include "scene/check.hpp"

namespace goldrast::io {

namespace fs = std::filesystem;

namespace {
enum class LightType { Directional, Point, Spot };
}  // namespace

}  // namespace goldrast::io

namespace goldrast {

template <>
inline constexpr auto kNames<io::LightType> =
    std::to_array<Named<io::LightType>>({{"directional", io::LightType::Directional},
                                         {"point", io::LightType::Point},
                                         {"spot", io::LightType::Spot}});

}  // namespace goldrast

namespace goldrast::io {

namespace {

ImageSettings readImageSettings(const Json& json) {
  json.allowOnly({"width", "height", "background", "samples", "encoding", "alpha"});
  ImageSettings image;
  json.read("width", image.size.width);
  json.read("height", image.size.height);
  json.read("background", image.background);
  json.read("samples", image.samples);
  json.read("encoding", image.encoding);
  json.read("alpha", image.alpha);
  return image;
}

Conventions readConventions(const Json& json) {
  json.allowOnly({"specular_gate", "shader_gamma", "pixel_center"});
  Conventions conventions;
  json.read("specular_gate", conventions.specularGate);
  json.read("shader_gamma", conventions.shaderGamma);
  if (const auto centre = json.find("pixel_center")) conventions.pixelCenter = centre->as<float>();
  return conventions;
}

Cone readCone(const Json& json, const glm::vec3& position) {
  json.forbidTogether("direction", {"target"});
  glm::vec3 target(0);
  json.read("target", target);
  glm::vec3 direction = target - position;
  json.read("direction", direction);
  const auto angle = [&](std::string_view key, float degrees) {
    json.read(key, degrees);
    if (degrees < 0 || degrees > 180)
      json.find(key)->failExpecting("0 to 180 degrees from the axis");
    return degrees;
  };
  const float outer = angle("outer_angle", 30);
  return coneOf(direction, angle("inner_angle", outer * 2 / 3), outer);
}

Light readLight(const Json& json) {
  json.allowOnly({"type", "color", "to_light", "position", "attenuation", "direction", "target",
                  "inner_angle", "outer_angle"});
  const bool aims = json.find("direction") || json.find("target") || json.find("outer_angle");
  LightType type = !json.find("position") ? LightType::Directional
                   : aims                 ? LightType::Spot
                                          : LightType::Point;
  json.read("type", type);
  if (type == LightType::Directional) {
    json.allowOnly({"type", "color", "to_light"});
    DirectionalLight light;
    json.read("to_light", light.toLight);
    json.read("color", light.color);
    return light;
  }
  if (type == LightType::Point) json.allowOnly({"type", "color", "position", "attenuation"});
  json.allowOnly({"type", "color", "position", "attenuation", "direction", "target", "inner_angle",
                  "outer_angle"});
  PointLight light;
  json.read("position", light.position);
  json.read("color", light.color);
  json.read("attenuation", light.attenuation);
  if (type == LightType::Spot) light.cone = readCone(json, light.position);
  return light;
}

// A projection is written for the file's API and picture size, which overrides may replace.
void apply(const SceneOverrides& overrides, const Json& json, Scene& scene) {
  const Api api = overrides.api.value_or(scene.api);
  const ImageSize size = overrides.size.value_or(scene.image.size);
  if (auto* const matrix = std::get_if<glm::mat4>(&scene.camera.projection);
      matrix != nullptr && json.find("api"))
    *matrix = depthRangeChange(scene.api, api) * glm::dmat4(*matrix);
  const auto image = json.find("image");
  if (auto* const lens = std::get_if<Intrinsics>(&scene.camera.projection);
      lens != nullptr && image && image->find("width")) {
    const glm::dvec2 scale = glm::dvec2(size.width, size.height) /
                             glm::dvec2(scene.image.size.width, scene.image.size.height);
    *lens = {lens->fx * scale.x,
             lens->fy * scale.y,
             (lens->cx + 0.5) * scale.x - 0.5,
             (lens->cy + 0.5) * scale.y - 0.5,
             lens->skew * scale.x,
             lens->nearPlane,
             lens->farPlane};
  }
  scene.api = api;
  scene.image.size = size;
}

void frameIfAsked(Scene& scene, std::optional<Framing> framing, const SceneOverrides& overrides) {
  if (!framing && !overrides.viewFrom && !overrides.up) return;
  Framing chosen = framing.value_or(Framing());
  if (overrides.viewFrom) chosen.viewFrom = overrides.viewFrom;
  chosen.up = overrides.up.value_or(chosen.up);
  chosen.forTurntable = overrides.forTurntable;
  frameObjects(scene, chosen);
}

Scene loadSceneFile(const fs::path& path, const SceneOverrides& overrides) {
  const InputFile file(path, kMaxSceneFileBytes);
  const JsonNode root = parseJson(file);
  const Json json(file, root);
  json.allowOnly({"$schema", "api", "conventions", "image", "camera", "depth_test", "ambient",
                  "lights", "objects", "shader"});

  Scene scene;
  scene.sources = {path};
  if (const auto schema = json.find("$schema"); schema && !schema->isString())
    schema->failExpecting("text in quotes");
  json.read("api", scene.api);
  if (const auto given = json.find("conventions")) scene.conventions = readConventions(*given);
  if (const auto image = json.find("image")) scene.image = readImageSettings(*image);
  const auto given = json.find("camera");
  const CameraKey camera = given ? readCameraKey(*given) : CameraKey{{}, Framing()};
  scene.camera = camera.camera;
  apply(overrides, json, scene);
  if (const auto test = json.find("depth_test")) scene.depthTest = test->as<DepthTest>();
  json.read("ambient", scene.ambient);
  if (const auto lights = json.find("lights")) {
    for (const Json& light : lights->elements()) scene.lights.push_back(readLight(light));
  }
  if (const auto shader = json.find("shader")) {
    scene.shader = readShaderKey(*shader, path.parent_path());
    scene.sources.insert(scene.sources.end(),
                         {scene.shader->vertex.path, scene.shader->fragment.path});
  }
  try {
    checkSettings(scene);
    if (const auto objects = json.find("objects"))
      readObjectsKey(*objects, path.parent_path(), overrides.allowedFolders, scene);
    frameIfAsked(scene, camera.framing, overrides);
    if (!json.find("lights") && !json.find("ambient")) lightObjects(scene);
    check(scene);
  } catch (const SceneError& error) {
    json.failAtPlace(error.place(), error.what());
  }
  return scene;
}

Scene loadBareModel(const fs::path& path, const SceneOverrides& overrides) {
  Scene scene = sceneAroundModel(path, overrides.allowedFolders);
  scene.api = overrides.api.value_or(scene.api);
  scene.image.size = overrides.size.value_or(scene.image.size);
  blaming(path, [&] {
    frameIfAsked(scene, Framing(), overrides);
    lightObjects(scene);
    check(scene);
  });
  return scene;
}

}  // namespace

}  // namespace goldrast::io

namespace goldrast {

using namespace io;

Scene loadScene(const fs::path& file, const SceneOverrides& overrides) {
  if (isMeshFile(file)) return withinMemory(file, [&] { return loadBareModel(file, overrides); });
  const std::string extension = extensionOf(file);
  if (extension != ".json" && extension != ".jsonc" && fs::is_regular_file(file)) {
    failIn(file, fmt::format("expected a scene (.json) or a model ({})", meshExtensions()));
  }
  return withinMemory(file, [&] { return loadSceneFile(file, overrides); });
}

}  // namespace goldrast
