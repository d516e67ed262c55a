// Collects what a reader finds, and applies the rules that all formats share.
#pragma once

#include <glm/mat4x4.hpp>
#include <map>
#include <set>
#include <span>
#include <variant>

#include "goldrast/files.hpp"
#include "io/model/linked_files.hpp"
#include "io/model/surface.hpp"
#include "scene/check.hpp"
#include "scene/mesh_arrays.hpp"

namespace goldrast {

enum class Omission {
  Transparency,
  Skinning,
  MorphTargets,
  Animation,
  Points,
  Lines,
  Curves,
  OtherMaps,
  UnmappedTexture,
  SeveralTextures,
  UndefinedMaterial,
};

/// Triangles that share a material. Each position has a normal, which is zero if the file has none.
struct Piece {
  MeshArrays arrays;                 ///< Texture coordinates start at the bottom.
  const Surface* surface = nullptr;  ///< Null if the file gives it none.
};

class ModelBuilder {
 public:
  explicit ModelBuilder(LinkedFiles& links) : links_(links), file_(links.model()) {}

  LinkedFiles& links() { return links_; }

  /// The pieces are one shape: computed normals are smooth from one to the next.
  std::vector<ModelPart> makeParts(std::vector<Piece> pieces,
                                   MissingNormals missing = MissingNormals::Smooth);

  /// Adds an instance of the parts to the model.
  void place(std::span<const ModelPart> parts, const glm::dmat4& world = glm::dmat4(1));

  /// Adds the only piece of a file that has no hierarchy.
  void placeAlone(Piece piece, MissingNormals missing = MissingNormals::Smooth);

  void noteOmission(Omission omission) { omissions_.insert(omission); }
  /// `kind` is such as "texture".
  void noteMissing(std::string_view kind, std::string_view name, std::string_view why);

  /// The file, if there is one that the model may read. If not, it is noted as missing.
  std::optional<std::filesystem::path> find(std::string_view kind, std::string_view name,
                                            const std::filesystem::path& namedIn);

  /// Throws Error if there are no triangles.
  Model finish() &&;

 private:
  ModelPart makePart(Piece piece, MissingNormals missing);
  std::optional<TextureMap> mapOf(const SurfaceTexture& texture, const Mesh& mesh);
  std::optional<Texture> imageOf(const SurfaceTexture& texture);

  LinkedFiles& links_;
  std::filesystem::path file_;
  Model model_;
  Bulk bulk_;
  std::set<Omission> omissions_;
  /// By file, or by the address of embedded bytes. Unset if it could not be read.
  std::map<std::variant<std::filesystem::path, const char*>, std::optional<Texture>> images_;
};

}  // namespace goldrast
