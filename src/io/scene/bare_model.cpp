#include "io/scene/bare_model.hpp"

#include <glm/matrix.hpp>
#include <map>

#include "io/scene/keys.hpp"
#include "scene/face_normals.hpp"

namespace goldrast {
namespace {

Material clay() {
  const Color color(0.58F, 0.5F, 0.4F, 1);
  return {
      .ambient = color, .diffuse = color, .specular = {0.22F, 0.22F, 0.22F, 1}, .shininess = 48};
}

// The side that most of its normals point out of.
Winding outsideOf(const Mesh& mesh) {
  double agreement = 0;
  const auto positions = mesh.positions();
  const auto normals = mesh.normals();
  for (auto rest = mesh.indices(); !rest.empty() && !mesh.normalsAreComputed();
       rest = rest.subspan(3)) {
    const double one =
        glm::dot(faceNormalOf(positions.data(), rest.data()), glm::dvec3(normals[rest[0]]));
    if (std::isfinite(one)) agreement += one;
  }
  return agreement < 0 ? Winding::Clockwise : Winding::CounterClockwise;
}

}  // namespace

Scene sceneAroundModel(const std::filesystem::path& file,
                       std::span<const std::filesystem::path> allowedFolders) {
  const Model model = loadModelAllowing(file, allowedFolders);
  const std::string format = extensionOf(file);
  Scene scene;
  scene.image = {.size = {},
                 .background = {0.018F, 0.021F, 0.028F, 1},
                 .samples = 4,
                 .encoding = Encoding::Srgb};
  noteModel(model, scene);
  std::map<const std::uint32_t*, Winding> outsides;  // Instances share one.
  for (const ModelPart& part : model.parts) {
    Object& object = scene.objects.emplace_back(part.object);
    if (!part.hasMaterial && !hasVertexColors(object)) object.material = clay();
    // X files are left-handed, and would show as their mirror image.
    if (format == ".x") object.world = worldMatrix({1, 1, -1}, {}, {}) * object.world;
    // Only glTF promises which side is the front. Other models are often open, or wound both ways.
    if (part.hasMaterial && (format == ".gltf" || format == ".glb")) continue;
    const auto [outside, isNew] = outsides.try_emplace(object.mesh.indices().data());
    if (isNew) outside->second = outsideOf(object.mesh);
    object.cull = Cull::None;
    object.twoSided = true;
    object.frontFace = glm::determinant(glm::dmat4(object.world)) < 0 ? opposite(outside->second)
                                                                      : outside->second;
  }
  return scene;
}

}  // namespace goldrast
