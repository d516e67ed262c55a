#include <fmt/core.h>

#include <glm/matrix.hpp>
#include <map>
#include <tuple>

#include "goldrast/error.hpp"
#include "io/image/texture_file.hpp"
#include "io/model/reader_scope.hpp"
#include "io/scene/keys.hpp"
#include "scene/check.hpp"
#include "scene/shapes.hpp"

namespace goldrast {

namespace fs = std::filesystem;

template <>
inline constexpr auto kNames<Shape> = std::to_array<Named<Shape>>({{"sphere", Shape::Sphere},
                                                                   {"cube", Shape::Cube},
                                                                   {"quad", Shape::Quad},
                                                                   {"torus", Shape::Torus}});

namespace {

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

struct ShapeKey {
  Shape shape;
  Segments segments;
  Json place;
};

ShapeKey readShape(const Json& object) {
  const auto name = object.find("shape");
  if (!name) object.fail(R"(expected a "mesh" file or a "shape")");
  const auto shape = name->as<Shape>();
  const auto given = object.find("segments");
  const bool round = shape == Shape::Sphere || shape == Shape::Torus;
  if (!given) return {shape, round ? kRoundSegments : kFlatSegments, *name};
  const std::vector<Json> counts = given->elements();
  if (counts.size() != 2) given->failExpecting("[around, across]");
  return {shape, {counts[0].as<int>(), counts[1].as<int>()}, *given};
}

// Puts the place before the message of an Error.
template <typename Work>
auto at(const Json& place, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    place.fail(error.what());
  }
}

// One value for both axes, or two.
template <typename T>
std::pair<T, T> readPair(const Json& json) {
  if (!json.isList()) return {json.as<T>(), json.as<T>()};
  const std::vector<Json> both = json.elements();
  if (both.size() != 2) json.failExpecting("one value, or [for u, for v]");
  return {both[0].as<T>(), both[1].as<T>()};
}

Mesh withRepeats(const Mesh& mesh, glm::vec2 repeats) {
  std::vector<glm::vec2> texcoords(mesh.texcoords().begin(), mesh.texcoords().end());
  for (glm::vec2& texcoord : texcoords) texcoord *= repeats;
  return Mesh({mesh.positions(), mesh.normals(), texcoords, mesh.colors()}, mesh.indices());
}

// Makes or loads each shape, model and texture once.
class ObjectReader {
 public:
  ObjectReader(fs::path folder, std::span<const fs::path> allowedFolders, Scene& scene)
      : folder_(std::move(folder)), allowedFolders_(allowedFolders), scene_(scene) {}

  // Loads its model, but makes no shape.
  void count(const Json& json, Bulk& bulk) {
    json.allowOnly({"mesh", "shape", "segments", "scale", "rotate", "translate", "matrix", "cull",
                    "front_face", "two_sided", "material"});
    json.forbidTogether("mesh", {"shape", "segments"});
    if (json.find("mesh")) {
      for (const ModelPart& part : partsOf(json)) bulk.add(part.object.mesh.triangleCount());
    } else {
      const ShapeKey key = readShape(json);
      bulk.add(at(key.place, [&] { return trianglesOf(key.shape, key.segments); }));
    }
  }

  void read(const Json& json, std::uint32_t place) {
    const glm::mat4 world = readWorld(json);
    for (const ModelPart& part : partsOf(json)) {
      Object& object = scene_.objects.emplace_back(part.object);
      object.listedAt = place;
      object.world = object.world == glm::mat4(1)
                         ? world
                         : glm::mat4(glm::dmat4(world) * glm::dmat4(object.world));
      if (const auto twoSided = json.find("two_sided")) {
        object.twoSided = twoSided->as<bool>();
        object.cull = object.twoSided ? Cull::None : Cull::Back;
      }
      json.read("cull", object.cull);
      // A part that its node mirrors is wound the other way from the rest.
      if (const auto front = json.find("front_face");
          front && front->as<Winding>() == Winding::Clockwise)
        object.frontFace = opposite(object.frontFace);
      if (const auto material = json.find("material")) readMaterial(*material, object);
    }
  }

 private:
  using Parts = std::vector<ModelPart>;

  const Parts& partsOf(const Json& object) {
    if (const auto name = object.find("mesh")) {
      const fs::path file = folder_ / name->asPath();
      return remember(models_, file.native(), *name, [&] {
        Model model = loadModelAllowing(file, allowedFolders_);
        noteModel(model, scene_);
        return std::move(model.parts);
      });
    }
    const ShapeKey key = readShape(object);
    return remember(shapes_, std::tuple(key.shape, key.segments.around, key.segments.across),
                    key.place, [&] { return Parts{{{makeShape(key.shape, key.segments)}}}; });
  }

  void readMaterial(const Json& json, Object& object) {
    json.allowOnly({"model", "shading", "emissive", "ambient", "diffuse", "specular", "shininess",
                    "texture", "vertex_colors"});
    Material& material = object.material;
    const auto texture = json.find("texture");
    // A colour or a texture of the scene's own replaces the file's whole material.
    if (texture || json.find("diffuse")) {
      material = {.vertexColors = false};
      if (texture) material.diffuse = Color(1);
      json.read("diffuse", material.diffuse);
      material.ambient = material.diffuse;
    }
    json.read("model", material.model);
    json.read("shading", material.shading);
    json.read("emissive", material.emissive);
    json.read("ambient", material.ambient);
    json.read("specular", material.specular);
    json.read("shininess", material.shininess);
    json.read("vertex_colors", material.vertexColors);
    if (texture) readTexture(*texture, object);
  }

  void readTexture(const Json& json, Object& object) {
    if (!json.isString())
      json.allowOnly({"file", "levels", "filter", "wrap", "encoding", "repeat"});
    const std::optional<Json> name = json.isString() ? json : json.find("file");
    if (!name) json.fail(R"(expected a "file")");
    Encoding encoding = Encoding::Srgb;
    Filter filter = Filter::Trilinear;
    json.read("encoding", encoding);
    json.read("filter", filter);
    const auto wrap = json.find("wrap");
    const auto [wrapU, wrapV] =
        wrap ? readPair<Wrap>(*wrap) : std::pair(Wrap::Repeat, Wrap::Repeat);
    if (const auto repeat = json.find("repeat")) {
      const std::pair<float, float> times = readPair<float>(*repeat);
      object.mesh = remember(repeated_, std::pair(object.mesh.indices().data(), times), *repeat,
                             [&] { return withRepeats(object.mesh, {times.first, times.second}); });
    }
    const std::optional<Texture>& image = textureOf(*name, json.find("levels"), encoding);
    if (image) object.material.texture = {*image, filter, wrapU, wrapV};
  }

  // Unset if one of its files is missing.
  const std::optional<Texture>& textureOf(const Json& name, const std::optional<Json>& levels,
                                          Encoding encoding) {
    std::vector<Json> names = levels ? levels->elements() : std::vector<Json>();
    names.insert(names.begin(), name);
    std::vector<fs::path> files;
    files.reserve(names.size());
    for (const Json& each : names) files.push_back(folder_ / each.asPath());
    const auto [known, isNew] = textures_.try_emplace({files, encoding, levels.has_value()});
    if (!isNew) return known->second;
    std::vector<Image> images;
    for (std::size_t i = 0; i < files.size(); ++i) {
      scene_.sources.push_back(files[i]);
      try {
        images.push_back(withinMemory(files[i], [&] { return readImage(InputFile(files[i])); }));
      } catch (const UnreadableFile& error) {
        scene_.missing.push_back(fmt::format("{}: {}", names[i].place(), error.what()));
      } catch (const Error& error) {
        names[i].fail(error.what());
      }
    }
    if (images.size() < files.size()) return known->second;
    return known->second = levels ? at(*levels, [&] { return Texture(images, encoding); })
                                  : Texture(images.front(), encoding);
  }

  template <typename Key, typename Value, typename Make>
  static const Value& remember(std::map<Key, Value>& known, const Key& key, const Json& place,
                               const Make& make) {
    if (const auto found = known.find(key); found != known.end()) return found->second;
    return known.emplace(key, at(place, make)).first->second;
  }

  fs::path folder_;
  std::span<const fs::path> allowedFolders_;
  Scene& scene_;
  std::map<fs::path::string_type, Parts> models_;
  std::map<std::tuple<Shape, int, int>, Parts> shapes_;
  std::map<std::pair<const std::uint32_t*, std::pair<float, float>>, Mesh> repeated_;
  // By their files, their encoding, and whether those are all of their levels.
  std::map<std::tuple<std::vector<fs::path>, Encoding, bool>, std::optional<Texture>> textures_;
};

}  // namespace

void noteModel(const Model& model, Scene& scene) {
  scene.sources.insert(scene.sources.end(), model.sources.begin(), model.sources.end());
  scene.missing.insert(scene.missing.end(), model.missing.begin(), model.missing.end());
  scene.notDrawn.insert(scene.notDrawn.end(), model.notDrawn.begin(), model.notDrawn.end());
}

void readObjectsKey(const Json& list, const fs::path& folder,
                    std::span<const fs::path> allowedFolders, Scene& scene) {
  const ReaderScope scope;
  ObjectReader reader(folder, allowedFolders, scene);
  const std::vector<Json> objects = list.elements();
  Bulk bulk;
  for (const Json& json : objects) reader.count(json, bulk);
  scene.objects.reserve(bulk.objects);
  for (std::uint32_t place = 0; const Json& json : objects) reader.read(json, place++);
}

}  // namespace goldrast
