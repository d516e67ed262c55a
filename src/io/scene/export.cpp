// Writes a scene out with nothing left to interpret: triangles, matrices and numbers.
#include <fmt/format.h>

#include <cmath>
#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>
#include <map>
#include <nlohmann/json.hpp>

#include "goldrast/files.hpp"
#include "goldrast/names.hpp"
#include "io/file.hpp"
#include "io/scene/export_folder.hpp"
#include "scene/face_normals.hpp"
#include "scene/normal_matrix.hpp"

namespace goldrast {
namespace {

namespace fs = std::filesystem;

// With floats for numbers, each is written in the fewest digits that read back the same.
using Json = nlohmann::basic_json<nlohmann::ordered_map, std::vector, std::string, bool,
                                  std::int64_t, std::uint64_t, float>;

template <typename T>
Json listOf(const T& numbers) {
  return std::vector<float>(glm::value_ptr(numbers),
                            glm::value_ptr(numbers) + sizeof numbers / sizeof(float));
}

double toSrgb(double light) {
  return light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
}

// The normals are those that the vertex stage gets. OBJ's colours are sRGB, and its v runs upward.
std::string objOf(const Mesh& mesh, bool flat, float sign) {
  std::string text;
  const auto out = std::back_inserter(text);
  for (std::size_t i = 0; const glm::vec3& p : mesh.positions()) {
    fmt::format_to(out, "v {} {} {}", p.x, p.y, p.z);
    for (int c = 0; c < 3 && !mesh.colors().empty(); ++c)
      fmt::format_to(out, " {:.8f}", toSrgb(mesh.colors()[i][c]));
    text += '\n';
    ++i;
  }
  for (const glm::vec2& t : mesh.texcoords()) fmt::format_to(out, "vt {} {}\n", t.x, 1 - t.y);
  for (const glm::vec3& n :
       flat ? faceNormals(mesh) : std::vector(mesh.normals().begin(), mesh.normals().end())) {
    fmt::format_to(out, "vn {} {} {}\n", sign * n.x, sign * n.y, sign * n.z);
  }
  const auto indices = mesh.indices();
  for (std::size_t i = 0; i < indices.size(); ++i) {
    fmt::format_to(out, "{} {}/{}/{}{}", i % 3 == 0 ? "f" : "", indices[i] + 1,
                   mesh.texcoords().empty() ? "" : std::to_string(indices[i] + 1),
                   (flat ? i / 3 : indices[i]) + 1, i % 3 == 2 ? "\n" : "");
  }
  return text;
}

Json jsonOf(const Light& light) {
  if (const auto* sun = std::get_if<DirectionalLight>(&light)) {
    return {
        {"type", "directional"}, {"to_light", listOf(sun->toLight)}, {"color", listOf(sun->color)}};
  }
  const auto& lamp = std::get<PointLight>(light);
  Json json{{"type", lamp.cone ? "spot" : "point"},
            {"position", listOf(lamp.position)},
            {"color", listOf(lamp.color)},
            {"attenuation", listOf(lamp.attenuation)}};
  if (!lamp.cone) return json;
  json["direction"] = listOf(lamp.cone->direction);
  json["inner_angle"] = glm::degrees(std::acos(double{lamp.cone->cosInner}));
  json["outer_angle"] = glm::degrees(std::acos(double{lamp.cone->cosOuter}));
  return json;
}

Json jsonOf(const Object& object, const std::string& mesh) {
  const Material& m = object.material;
  return {{"mesh", mesh},
          {"matrix", listOf(object.world)},
          {"two_sided", object.twoSided},
          {"cull", nameOf(object.cull)},
          {"front_face", nameOf(object.frontFace)},
          {"material",
           {{"model", nameOf(m.model)},
            {"shading", nameOf(m.shading)},
            {"emissive", listOf(m.emissive)},
            {"ambient", listOf(m.ambient)},
            {"diffuse", listOf(m.diffuse)},
            {"specular", listOf(m.specular)},
            {"shininess", m.shininess},
            {"vertex_colors", hasVertexColors(object)}}}};
}

std::string fileOfLevel(const std::string& stem, std::size_t level) {
  return level == 0 ? stem + ".png" : fmt::format("{}.mip-{}.png", stem, level);
}

Json jsonOf(const TextureMap& map, const std::string& stem) {
  Json json{{"file", fileOfLevel(stem, 0)},
            {"encoding", nameOf(map.image.encoding())},
            {"filter", nameOf(map.filter)},
            {"wrap", Json::array({nameOf(map.wrapU), nameOf(map.wrapV)})}};
  if (!map.image.hasOwnLevels()) return json;  // The engine is then free to make its own.
  json["levels"] = Json::array();
  for (std::size_t i = 1; i < map.image.levelCount(); ++i)
    json["levels"].push_back(fileOfLevel(stem, i));
  return json;
}

Json settingsOf(const Scene& scene, const CameraMatrices& camera) {
  const ImageSettings& image = scene.image;
  Json json{{"api", nameOf(scene.api)},
            {"conventions",
             {{"specular_gate", nameOf(scene.conventions.specularGate)},
              {"shader_gamma", scene.conventions.shaderGamma}}},
            {"image",
             {{"width", image.size.width},
              {"height", image.size.height},
              {"background", listOf(image.background)},
              {"samples", image.samples},
              {"encoding", nameOf(image.encoding)},
              {"alpha", image.alpha}}},
            {"camera",
             {{"view", listOf(glm::mat4(camera.view))},
              {"projection", listOf(glm::mat4(camera.projection))}}},
            {"depth_test", nameOf(depthTestOf(scene))},
            {"ambient", listOf(scene.ambient)},
            {"lights", Json::array()},
            {"objects", Json::array()}};
  if (const auto centre = scene.conventions.pixelCenter)
    json["conventions"]["pixel_center"] = *centre;
  for (const Light& light : scene.lights) json["lights"].push_back(jsonOf(light));
  return json;
}

}  // namespace

std::vector<fs::path> exportScene(const Scene& scene, const fs::path& folder) {
  check(scene);
  if (!scene.missing.empty())
    throw Error(scene.missing.front() + "; the export would not be whole without it");
  const CameraMatrices camera = cameraMatrices(scene);
  Json json = settingsOf(scene, camera);
  Json derived{{"eye", listOf(camera.eye)},
               {"view_projection", listOf(glm::mat4(camera.projection * camera.view))},
               {"objects", Json::array()}};
  Files files;
  std::map<Texture, std::string> textureNames;
  std::map<std::tuple<const std::uint32_t*, bool, float>, std::string> meshNames;
  for (const Object& object : scene.objects) {
    if (object.mesh.triangleCount() == 0) continue;
    const bool flat = object.material.shading == Shading::Flat;
    const float sign = normalSign(object, camera);
    const auto [mesh, isNew] = meshNames.try_emplace({object.mesh.indices().data(), flat, sign},
                                                     fmt::format("mesh-{}.obj", meshNames.size()));
    if (isNew) files.emplace_back(folder / mesh->second, objOf(object.mesh, flat, sign));
    json["objects"].push_back(jsonOf(object, mesh->second));
    if (const std::optional<TextureMap>& map = object.material.texture) {
      const auto [name, isFirst] =
          textureNames.try_emplace(map->image, fmt::format("texture-{}", textureNames.size()));
      for (std::size_t i = 0; isFirst && i < map->image.levelCount(); ++i)
        files.emplace_back(folder / fileOfLevel(name->second, i), encodePng(map->image.level(i)));
      json["objects"].back()["material"]["texture"] = jsonOf(*map, name->second);
    }
    derived["objects"].push_back(
        {{"normal_matrix", listOf(glm::mat4(normalMatrixOf(object.world)))}});
  }
  files.emplace_back(folder / "derived.json", derived.dump(1) + '\n');
  files.emplace_back(folder / "scene.json", json.dump(1) + '\n');

  std::vector<fs::path> written(files.size());
  std::ranges::transform(files, written.begin(), &Files::value_type::first);
  replaceExport(folder, std::move(files), scene.sources);
  return written;
}

}  // namespace goldrast
