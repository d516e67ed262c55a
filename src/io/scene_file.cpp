// Reads the format of docs/scene-format.md.
#include <fmt/core.h>

#include <map>
#include <tuple>

#include "goldrast/error.hpp"
#include "goldrast/files.hpp"
#include "io/json.hpp"
#include "io/model/formats.hpp"
#include "io/shader_key.hpp"
#include "scene/api_rules.hpp"
#include "scene/studio.hpp"

namespace goldrast {

namespace fs = std::filesystem;

namespace {
enum class Shape { Sphere, Cube, Quad, Torus };
enum class LightType { Directional, Point };
}  // namespace

template <>
inline constexpr auto kNames<Shape> = std::to_array<Named<Shape>>({{"sphere", Shape::Sphere},
                                                                   {"cube", Shape::Cube},
                                                                   {"quad", Shape::Quad},
                                                                   {"torus", Shape::Torus}});

template <>
inline constexpr auto kNames<LightType> = std::to_array<Named<LightType>>(
    {{"directional", LightType::Directional}, {"point", LightType::Point}});

namespace {

ImageSettings readImage(const Json& json) {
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

template <typename Lens>
Lens withDepthRange(const Json& json, Lens lens) {
  json.read("near", lens.nearPlane);
  json.read("far", lens.farPlane);
  return lens;
}

Camera readCamera(const Json& json) {
  json.allowOnly({"eye", "target", "up", "near", "far", "fov_y", "ortho_height", "handedness",
                  "view", "projection"});
  json.forbidTogether("view", {"eye", "target", "up"});
  json.forbidTogether("projection", {"fov_y", "ortho_height", "near", "far"});
  json.forbidTogether("fov_y", {"ortho_height"});
  Camera camera;
  json.read("handedness", camera.handedness);

  if (const auto view = json.find("view")) {
    camera.view = view->as<glm::mat4>();
  } else {
    LookAt look;
    json.read("eye", look.eye);
    json.read("target", look.target);
    json.read("up", look.up);
    camera.view = look;
  }

  if (const auto projection = json.find("projection")) {
    camera.projection = projection->as<glm::mat4>();
  } else if (const auto height = json.find("ortho_height")) {
    camera.projection = withDepthRange(json, Orthographic{.height = height->as<float>()});
  } else {
    Perspective lens;
    json.read("fov_y", lens.fovY);
    camera.projection = withDepthRange(json, lens);
  }
  return camera;
}

Light readLight(const Json& json) {
  json.allowOnly({"type", "color", "to_light", "position", "attenuation"});
  LightType type = json.find("position") ? LightType::Point : LightType::Directional;
  json.read("type", type);
  if (type == LightType::Directional) {
    json.allowOnly({"type", "color", "to_light"});
    DirectionalLight light;
    json.read("to_light", light.toLight);
    json.read("color", light.color);
    return light;
  }
  json.allowOnly({"type", "color", "position", "attenuation"});
  PointLight light;
  json.read("position", light.position);
  json.read("color", light.color);
  json.read("attenuation", light.attenuation);
  return light;
}

Material readMaterial(const Json& json) {
  json.allowOnly({"model", "shading", "emissive", "ambient", "diffuse", "specular", "shininess"});
  Material material;
  json.read("model", material.model);
  json.read("shading", material.shading);
  json.read("emissive", material.emissive);
  json.read("diffuse", material.diffuse);
  if (!json.find("ambient")) material.ambient = material.diffuse;
  json.read("ambient", material.ambient);
  json.read("specular", material.specular);
  json.read("shininess", material.shininess);
  return material;
}

glm::mat4 readWorld(const Json& json) {
  json.forbidTogether("matrix", {"scale", "rotate", "translate"});
  if (const auto matrix = json.find("matrix")) return matrix->as<glm::mat4>();
  glm::vec3 scale(1);
  glm::vec3 degrees(0);
  glm::vec3 translation(0);
  if (const auto given = json.find("scale")) {
    scale = given->isNumber() ? glm::vec3(given->as<float>()) : given->as<glm::vec3>();
  }
  json.read("rotate", degrees);
  json.read("translate", translation);
  return worldMatrix(scale, degrees, translation);
}

Segments readSegments(const Json& json) {
  const std::vector<Json> counts = json.elements();
  if (counts.size() != 2) json.failExpecting("[around, across]");
  return {counts[0].as<int>(), counts[1].as<int>()};
}

Mesh makeShape(Shape shape, Segments segments) {
  switch (shape) {
    case Shape::Sphere: return makeSphere(segments);
    case Shape::Torus: return makeTorus(segments);
    case Shape::Quad: return makeQuad(segments);
    case Shape::Cube: break;
  }
  return makeCube(segments);
}

// Gives objects their meshes, and makes or loads each one once.
class MeshLibrary {
 public:
  MeshLibrary(fs::path folder, std::vector<fs::path>& sources)
      : folder_(std::move(folder)), sources_(sources) {}

  Mesh meshOf(const Json& object) {
    object.forbidTogether("mesh", {"shape", "segments"});
    if (const auto file = object.find("mesh")) return fromFile(*file);
    const auto name = object.find("shape");
    if (!name) object.fail(R"(expected a "mesh" file or a "shape")");
    const auto shape = name->as<Shape>();
    const auto given = object.find("segments");
    const bool round = shape == Shape::Sphere || shape == Shape::Torus;
    const Segments segments = given ? readSegments(*given) : round ? kRoundSegments : kFlatSegments;
    return remember(shapes_, std::tuple(shape, segments.around, segments.across),
                    given.value_or(*name), [&] { return makeShape(shape, segments); });
  }

 private:
  Mesh fromFile(const Json& name) {
    const fs::path file = folder_ / name.asPath();
    return remember(files_, file.native(), name, [&] {
      sources_.push_back(file);
      return loadModel(file).parts.front().object.mesh;
    });
  }

  template <typename Key, typename Make>
  static Mesh remember(std::map<Key, Mesh>& known, const Key& key, const Json& place,
                       const Make& make) {
    if (const auto found = known.find(key); found != known.end()) return found->second;
    try {
      return known[key] = make();
    } catch (const Error& error) {
      place.fail(error.what());
    }
  }

  fs::path folder_;
  std::vector<fs::path>& sources_;
  std::map<fs::path::string_type, Mesh> files_;
  std::map<std::tuple<Shape, int, int>, Mesh> shapes_;
};

void readObjects(const Json& list, const fs::path& folder, Scene& scene) {
  MeshLibrary meshes(folder, scene.sources);
  std::size_t triangles = 0;
  for (const Json& json : list.elements()) {
    json.allowOnly({"mesh", "shape", "segments", "scale", "rotate", "translate", "matrix", "cull",
                    "front_face", "material"});
    Object& object = scene.objects.emplace_back();
    object.world = readWorld(json);
    json.read("cull", object.cull);
    json.read("front_face", object.frontFace);
    if (const auto material = json.find("material")) object.material = readMaterial(*material);
    object.mesh = meshes.meshOf(json);
    triangles += object.mesh.triangleCount();
    if (triangles > kMaxTriangles) return;  // check() will refuse it; load no more.
  }
}

void apply(const SceneOverrides& overrides, Scene& scene) {
  scene.api = overrides.api.value_or(scene.api);
  scene.image.size = overrides.size.value_or(scene.image.size);
}

Scene loadSceneFile(const fs::path& path, const SceneOverrides& overrides) {
  const InputFile file(path);
  const JsonNode root = parseJson(file);
  const Json json(file, root);
  json.allowOnly({"api", "conventions", "image", "camera", "depth_test", "ambient", "lights",
                  "objects", "shader"});

  Scene scene;
  scene.sources = {path};
  json.read("api", scene.api);
  if (const auto given = json.find("conventions")) scene.conventions = readConventions(*given);
  if (const auto image = json.find("image")) scene.image = readImage(*image);
  apply(overrides, scene);
  const auto camera = json.find("camera");
  if (camera) scene.camera = readCamera(*camera);
  if (auto* const matrix = std::get_if<glm::mat4>(&scene.camera.projection);
      matrix != nullptr && json.find("api")) {
    // The matrix was written for the file's API, which an override may have replaced.
    *matrix = depthRangeChange(json.find("api")->as<Api>(), scene.api) * glm::dmat4(*matrix);
  }
  if (const auto test = json.find("depth_test")) scene.depthTest = test->as<DepthTest>();
  json.read("ambient", scene.ambient);
  if (const auto lights = json.find("lights")) {
    for (const Json& light : lights->elements()) scene.lights.push_back(readLight(light));
  } else if (!json.find("ambient")) {
    lightObjects(scene);
  }
  if (const auto objects = json.find("objects")) readObjects(*objects, path.parent_path(), scene);
  if (!camera) frameObjects(scene);
  if (const auto shader = json.find("shader")) {
    scene.shader = readShaderKey(*shader, path.parent_path());
    scene.sources.insert(scene.sources.end(),
                         {scene.shader->vertex.path, scene.shader->fragment.path});
  }

  try {
    check(scene);
  } catch (const SceneError& error) {
    json.failAtPlace(error.place(), error.what());
  }
  return scene;
}

Scene sceneAroundMesh(const fs::path& path, const SceneOverrides& overrides) {
  Scene scene;
  scene.sources = {path};
  scene.image = {.size = {},
                 .background = {0.018F, 0.021F, 0.028F, 1},
                 .samples = 4,
                 .encoding = Encoding::Srgb};
  apply(overrides, scene);
  for (const ModelPart& part : loadModel(path).parts) {
    Object& object = scene.objects.emplace_back(part.object);
    if (!part.hasMaterial) object.material = presentMesh(object.mesh).material;
    object.cull = Cull::None;
    if (object.frontFace == Winding::CounterClockwise)
      object.frontFace = presentMesh(object.mesh).frontFace;
  }
  // X files are left-handed, and would show as their mirror image.
  for (Object& object : scene.objects) {
    if (extensionOf(path) == ".x") object.world = worldMatrix({1, 1, -1}, {}, {}) * object.world;
  }
  lightObjects(scene);
  frameObjects(scene);
  try {
    check(scene);
  } catch (const SceneError& error) {
    failIn(path, error.what());
  }
  return scene;
}

}  // namespace

Scene loadScene(const fs::path& file, const SceneOverrides& overrides) {
  if (isMeshFile(file)) return sceneAroundMesh(file, overrides);
  const std::string extension = extensionOf(file);
  if (extension != ".json" && extension != ".jsonc" && fs::is_regular_file(file)) {
    failIn(file, fmt::format("expected a scene (.json) or a mesh ({})", meshExtensions()));
  }
  return loadSceneFile(file, overrides);
}

}  // namespace goldrast
