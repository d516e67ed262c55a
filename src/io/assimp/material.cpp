#include <assimp/GltfMaterial.h>
#include <assimp/scene.h>

#include <algorithm>
#include <array>
#include <numbers>

#include "io/assimp/convert.hpp"
#include "math/trig.hpp"

namespace goldrast::io {
namespace {

// OpenGL's numbers, which glTF uses.
enum GltfFilter : int { Nearest = 9728, Linear = 9729 };

// The arguments after the material are those of an AI_MATKEY macro.
template <typename T>
std::optional<T> get(const aiMaterial& material, const char* key, unsigned type, unsigned index) {
  T value{};
  if (material.Get(key, type, index, value) != aiReturn_SUCCESS) return std::nullopt;
  return value;
}

glm::vec3 rgbOf(const std::optional<aiColor4D>& color) {
  return color ? glm::vec3(color->r, color->g, color->b) : glm::vec3(0);
}

glm::dmat3 translation(glm::dvec2 by) { return {1, 0, 0, 0, 1, 0, by.x, by.y, 1}; }

glm::dmat3 placementOf(const aiUVTransform& transform, AssimpFormat format) {
  const auto turn = sinCosDegrees(transform.mRotation * 180 / std::numbers::pi);
  const glm::dmat3 rotation(turn.cos, turn.sin, 0, -turn.sin, turn.cos, 0, 0, 0, 1);
  const glm::dvec2 scale(transform.mScaling.x, transform.mScaling.y);
  const glm::dmat3 scaling(scale.x, 0, 0, 0, scale.y, 0, 0, 0, 1);
  const glm::dvec2 shift(transform.mTranslation.x, transform.mTranslation.y);
  if (format != AssimpFormat::Gltf2) {
    const glm::dvec2 centre(0.5);
    return kFlipV * translation(shift + centre) * rotation * translation(-centre) * scaling;
  }
  // Assimp's restatement of KHR_texture_transform is wrong for a rotation with an uneven scale, so
  // this recovers the file's own offset.
  const glm::dvec2 offset(shift.x - scale.x * (1 - turn.cos - turn.sin) / 2,
                          scale.y * (turn.cos - turn.sin - 1) / 2 + 1 - scale.y - shift.y);
  return translation(offset) * rotation * scaling * kFlipV;
}

Wrap wrapOf(std::optional<int> mode) {
  if (mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal) return Wrap::Clamp;
  return mode == aiTextureMapMode_Mirror ? Wrap::Mirror : Wrap::Repeat;
}

Filter filterOf(const aiMaterial& material, aiTextureType type) {
  if (get<int>(material, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(type, 0)) == Nearest)
    return Filter::Nearest;
  const int shrinking = get<int>(material, AI_MATKEY_GLTF_MAPPINGFILTER_MIN(type, 0)).value_or(0);
  return shrinking == Nearest || shrinking == Linear ? Filter::Bilinear : Filter::Trilinear;
}

void readTexture(const aiScene& scene, const aiMaterial& material, AssimpFormat format,
                 ImportedMaterial& result) {
  const aiTextureType type = material.GetTextureCount(aiTextureType_DIFFUSE) != 0
                                 ? aiTextureType_DIFFUSE
                                 : aiTextureType_BASE_COLOR;
  const auto name = get<aiString>(material, AI_MATKEY_TEXTURE(type, 0));
  if (!name || name->length == 0) return;
  SurfaceTexture texture{.name = name->C_Str(),
                         .namedIn = {},
                         .filter = filterOf(material, type),
                         .wrapU = wrapOf(get<int>(material, AI_MATKEY_MAPPINGMODE_U(type, 0))),
                         .wrapV = wrapOf(get<int>(material, AI_MATKEY_MAPPINGMODE_V(type, 0))),
                         .replacesDiffuse = format == AssimpFormat::Fbx};
  // A height of 0 marks an image that is still in its file format.
  if (const auto [image, index] = scene.GetEmbeddedTextureAndIndex(name->C_Str());
      image != nullptr && image->mHeight == 0) {
    result.embeddedImage = static_cast<std::uint32_t>(index);
    if (!std::filesystem::path(texture.name).has_extension())
      (texture.name += '.') += image->achFormatHint;
  }
  if (const auto transform = get<aiUVTransform>(material, AI_MATKEY_UVTRANSFORM(type, 0)))
    texture.placement = placementOf(*transform, format);
  result.surface.texture = std::move(texture);
  result.texcoordSet =
      static_cast<unsigned>(get<int>(material, AI_MATKEY_UVWSRC(type, 0)).value_or(0));
}

bool hasAnyMap(const aiMaterial& material, std::initializer_list<aiTextureType> types) {
  return std::ranges::any_of(
      types, [&](aiTextureType type) { return material.GetTextureCount(type) != 0; });
}

bool isTransparent(const aiMaterial& material, AssimpFormat format) {
  if (const auto mode = get<aiString>(material, AI_MATKEY_GLTF_ALPHAMODE)) {
    return *mode != aiString("OPAQUE") ||
           get<float>(material, AI_MATKEY_TRANSMISSION_FACTOR).value_or(0) > 0;
  }
  const auto diffuse = get<aiColor4D>(material, AI_MATKEY_COLOR_DIFFUSE);
  return get<float>(material, AI_MATKEY_OPACITY).value_or(1) < 1 ||
         hasAnyMap(material, {aiTextureType_OPACITY}) ||
         (format == AssimpFormat::X && diffuse && diffuse->a < 1);
}

Surface untexturedSurfaceOf(const aiMaterial& material, AssimpFormat format) {
  Surface surface{.name = get<aiString>(material, AI_MATKEY_NAME).value_or(aiString()).C_Str()};
  if (const auto diffuse = get<aiColor4D>(material, AI_MATKEY_COLOR_DIFFUSE))
    surface.diffuse = rgbOf(diffuse);
  surface.ambient = rgbOf(get<aiColor4D>(material, AI_MATKEY_COLOR_AMBIENT));
  surface.emissive = rgbOf(get<aiColor4D>(material, AI_MATKEY_COLOR_EMISSIVE));
  surface.specular = rgbOf(get<aiColor4D>(material, AI_MATKEY_COLOR_SPECULAR)) *
                     get<float>(material, AI_MATKEY_SHININESS_STRENGTH).value_or(1);
  surface.shininess = get<float>(material, AI_MATKEY_SHININESS).value_or(0);
  if (const auto glossiness = get<float>(material, AI_MATKEY_GLOSSINESS_FACTOR)) {
    surface.roughness = 1 - *glossiness;
  } else if (const auto metallic = get<float>(material, AI_MATKEY_METALLIC_FACTOR)) {
    // Assimp makes up a roughness for Phong materials too, but no metalness.
    surface.roughness = get<float>(material, AI_MATKEY_ROUGHNESS_FACTOR);
    surface.metallic = *metallic;
  }
  surface.doubleSided = get<int>(material, AI_MATKEY_TWOSIDED).value_or(0) != 0;
  surface.transparent = isTransparent(material, format);
  surface.hasEmissiveMap =
      hasAnyMap(material, {aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR});
  surface.hasOtherMaps = hasAnyMap(
      material, {aiTextureType_SPECULAR, aiTextureType_HEIGHT, aiTextureType_NORMALS,
                 aiTextureType_SHININESS, aiTextureType_DISPLACEMENT, aiTextureType_LIGHTMAP,
                 aiTextureType_REFLECTION, aiTextureType_NORMAL_CAMERA, aiTextureType_METALNESS,
                 aiTextureType_DIFFUSE_ROUGHNESS, aiTextureType_AMBIENT_OCCLUSION});
  return surface;
}

}  // namespace

std::optional<ImportedMaterial> convertMaterial(const aiScene& scene, unsigned index,
                                                AssimpFormat format) {
  const aiMaterial& material = *scene.mMaterials[index];
  ImportedMaterial result{untexturedSurfaceOf(material, format)};
  readTexture(scene, material, format, result);
  const Surface& surface = result.surface;
  // Each of Assimp's readers has its own way to make one up.
  const bool madeUp = (format == AssimpFormat::Gltf2 && index + 1 == scene.mNumMaterials) ||
                      (format == AssimpFormat::X && surface.name.empty()) ||
                      material.mNumProperties == 0 || isPlaceholder(surface);
  if (madeUp) return std::nullopt;
  return result;
}

}  // namespace goldrast::io
