// A material as a file describes it, in terms that every format shares.
#pragma once

#include <filesystem>
#include <glm/mat3x3.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "goldrast/scene.hpp"

namespace goldrast {

/// Turns texture coordinates that start at the bottom, as every reader's do, into ours.
inline constexpr glm::dmat3 kFlipV{1, 0, 0, 0, -1, 0, 0, 1, 1};

struct SurfaceTexture {
  std::string name;               ///< As the file spells it.
  std::filesystem::path namedIn;  ///< The model or its material file.
  std::string_view embedded{};    ///< The image's bytes, if the model holds them.
  glm::dmat3 placement = kFlipV;  ///< From the mesh's coordinates to the image's.
  Filter filter = Filter::Trilinear;
  Wrap wrapU = Wrap::Repeat;
  Wrap wrapV = Wrap::Repeat;
  bool replacesDiffuse = false;  ///< Otherwise the two are multiplied.
};

struct Surface {
  std::string name{};
  std::optional<glm::vec3> diffuse{};
  glm::vec3 ambient{0};
  glm::vec3 specular{0};
  glm::vec3 emissive{0};
  float shininess = Material{}.shininess;
  std::optional<float> roughness{};  ///< If set, it and `metallic` decide the highlight.
  float metallic = 0;
  std::optional<SurfaceTexture> texture{};
  bool doubleSided = false;
  bool transparent = false;
  bool hasEmissiveMap = false;
  bool hasOtherMaps = false;
};

/// True for the material that Assimp invents, and so writes into the files that it exports.
inline bool isPlaceholder(const Surface& surface) {
  const glm::vec3 color = surface.diffuse.value_or(glm::vec3(0));
  return surface.name == "DefaultMaterial" && !surface.texture && color == glm::vec3(color.r);
}

/// `texture` is the surface's, if it can be drawn on `mesh`.
Material materialOf(const Surface& surface, const Mesh& mesh, std::optional<TextureMap> texture);

/// Linear, from an OBJ or PLY colour whose channels run from 0 to `greatest`.
glm::vec3 decodeVertexColor(glm::vec3 stored, float greatest);

}  // namespace goldrast
