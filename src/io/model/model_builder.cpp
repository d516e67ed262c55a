#include "io/model/model_builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/matrix.hpp>

#include "goldrast/error.hpp"
#include "io/image/texture_file.hpp"
#include "scene/finite.hpp"

namespace goldrast {

namespace fs = std::filesystem;

namespace {

std::string_view describe(Omission omission) {
  switch (omission) {
    case Omission::Transparency: return "transparency and cut-outs are not drawn; all is opaque";
    case Omission::Skinning: return "skinning is not drawn; meshes keep their stored pose";
    case Omission::MorphTargets: return "morph targets are not drawn";
    case Omission::Animation: return "animation is not drawn";
    case Omission::Points: return "points are not drawn";
    case Omission::Lines: return "lines are not drawn";
    case Omission::Curves: return "free-form curves and surfaces are not drawn";
    case Omission::OtherMaps: return "textures other than the diffuse one are not drawn";
    case Omission::UnmappedTexture:
      return "a texture is not drawn, since its mesh has no texture coordinates";
    case Omission::SeveralTextures: return "its textures are not drawn, since it has several";
    case Omission::UndefinedMaterial: break;
  }
  return "a material is not drawn, since no material file defines it";
}

bool lacksNormals(const Piece& piece) {
  return !std::ranges::all_of(piece.arrays.normals, isUsableNormal);
}

void fillNormalsTogether(std::span<Piece> pieces, MissingNormals missing) {
  MeshArrays whole;
  for (Piece& piece : pieces) {
    MeshArrays& own = piece.arrays;
    own.normalsAreComputed = std::ranges::none_of(own.normals, isUsableNormal);
    unweld(own);
    for (const std::uint32_t index : own.indices) {
      whole.indices.push_back(static_cast<std::uint32_t>(whole.positions.size()));
      whole.positions.push_back(own.positions[index]);
      whole.normals.push_back(own.normals[index]);
    }
  }
  fillMissingNormals(whole, missing);
  auto corner = whole.indices.begin();
  for (Piece& piece : pieces) {
    for (glm::vec3& normal : piece.arrays.normals) normal = whole.normals[*corner++];
    weld(piece.arrays);
  }
}

void placeTexcoords(Piece& piece) {
  const bool isTextured = piece.surface != nullptr && piece.surface->texture;
  const glm::dmat3 placement = isTextured ? piece.surface->texture->placement : kFlipV;
  for (glm::vec2& texcoord : piece.arrays.texcoords) {
    texcoord = glm::vec2(placement * glm::dvec3(texcoord, 1));
    if (!isFinite(texcoord)) texcoord = glm::vec2(0);
  }
}

}  // namespace

std::vector<ModelPart> ModelBuilder::makeParts(std::vector<Piece> pieces, MissingNormals missing) {
  std::erase_if(pieces, [](const Piece& piece) { return piece.arrays.indices.empty(); });
  if (pieces.size() > 1 && std::ranges::any_of(pieces, lacksNormals))
    fillNormalsTogether(pieces, missing);
  std::vector<ModelPart> parts;
  parts.reserve(pieces.size());
  for (Piece& piece : pieces) parts.push_back(makePart(std::move(piece), missing));
  return parts;
}

ModelPart ModelBuilder::makePart(Piece piece, MissingNormals missing) {
  placeTexcoords(piece);
  Object object;
  object.mesh = blaming(file_, [&] { return adopt(std::move(piece.arrays), missing); });
  const Surface none;
  const Surface& surface = piece.surface != nullptr ? *piece.surface : none;
  object.material = materialOf(
      surface, object.mesh, surface.texture ? mapOf(*surface.texture, object.mesh) : std::nullopt);
  object.twoSided = surface.doubleSided;
  if (surface.doubleSided) object.cull = Cull::None;
  if (surface.transparent) noteOmission(Omission::Transparency);
  if (surface.hasOtherMaps || surface.hasEmissiveMap) noteOmission(Omission::OtherMaps);
  return {.object = std::move(object), .hasMaterial = piece.surface != nullptr};
}

std::optional<TextureMap> ModelBuilder::mapOf(const SurfaceTexture& texture, const Mesh& mesh) {
  if (mesh.texcoords().empty()) {
    noteOmission(Omission::UnmappedTexture);
    return std::nullopt;
  }
  const std::optional<Texture> image = imageOf(texture);
  if (!image) return std::nullopt;
  return TextureMap{*image, texture.filter, texture.wrapU, texture.wrapV};
}

std::optional<Texture> ModelBuilder::imageOf(const SurfaceTexture& texture) {
  const bool isEmbedded = !texture.embedded.empty();
  const std::optional<fs::path> file =
      isEmbedded ? texture.name : find("texture", texture.name, texture.namedIn);
  if (!file) return std::nullopt;
  std::error_code ignored;
  const auto [known, isNew] = isEmbedded ? images_.try_emplace(texture.embedded.data())
                                         : images_.try_emplace(fs::canonical(*file, ignored));
  if (!isNew) return known->second;
  try {
    known->second =
        readTexture(isEmbedded ? InputFile(*file, std::string(texture.embedded)) : InputFile(*file),
                    Encoding::Srgb);
  } catch (const UnreadableFile& error) {
    noteMissing(isEmbedded ? "embedded texture" : "texture", texture.name, error.what());
  } catch (const Error& error) {
    failIn(file_, fmt::format("its texture {}", error.what()));
  }
  return known->second;
}

void ModelBuilder::place(std::span<const ModelPart> parts, const glm::dmat4& world) {
  for (ModelPart part : parts) {
    part.object.world = world;
    if (!isFinite(part.object.world) || !isAffine(part.object.world))
      failIn(file_, "a node's transform is not finite, or its last row is not 0, 0, 0, 1");
    // Mirroring turns the winding round, and the formats mean the mesh to stay outside out.
    if (glm::determinant(world) < 0) part.object.frontFace = Winding::Clockwise;
    blaming(file_, [&] { bulk_.add(part.object.mesh.triangleCount()); });
    model_.parts.push_back(std::move(part));
  }
}

void ModelBuilder::placeAlone(Piece piece, MissingNormals missing) {
  std::vector<Piece> pieces;
  pieces.push_back(std::move(piece));
  place(makeParts(std::move(pieces), missing));
}

void ModelBuilder::noteMissing(std::string_view kind, std::string_view name, std::string_view why) {
  std::string message =
      fmt::format("{}: the {} \"{}\" is left out: {}", file_.string(), kind, printable(name), why);
  if (std::ranges::count(model_.missing, message) == 0)
    model_.missing.push_back(std::move(message));
}

std::optional<fs::path> ModelBuilder::find(std::string_view kind, std::string_view name,
                                           const fs::path& namedIn) {
  const Link link = links_.find(name, namedIn);
  if (!link.file)
    noteMissing(kind, name,
                link.refusal.value_or("there is no such file, there or beside the model"));
  return link.file;
}

Model ModelBuilder::finish() && {
  if (model_.parts.empty()) failIn(file_, "it holds no triangles; points and lines are not drawn");
  const auto hasFinitePoint = [](const ModelPart& part) {
    return std::ranges::any_of(part.object.mesh.positions(), isFinite<3>);
  };
  if (std::ranges::none_of(model_.parts, hasFinitePoint))
    failIn(file_, "none of its vertices is finite");
  for (const Omission omission : omissions_)
    model_.notDrawn.push_back(fmt::format("{}: {}", file_.string(), describe(omission)));
  model_.sources = links_.all();
  return std::move(model_);
}

}  // namespace goldrast
