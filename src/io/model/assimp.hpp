// What the formats that Assimp reads have in common.
#pragma once

#include <assimp/scene.h>

#include <map>
#include <optional>
#include <set>
#include <string>

#include "io/file.hpp"
#include "io/model/model_builder.hpp"

namespace goldrast {

enum class AssimpFormat { Gltf1, Gltf2, Fbx, X, Collada };

struct AssimpInput {
  AssimpFormat format;
  std::string_view extension;  ///< Assimp picks its reader by this.
  /// Bytes that Assimp is given when it asks for a file of that name.
  std::map<std::string, std::string> extraFiles{};
  /// If set, a mesh with any other number of triangles has lost some.
  std::optional<std::set<std::size_t>> triangleCounts{};
};

void readWithAssimp(const InputFile& file, AssimpInput input, ModelBuilder& builder);

struct AssimpMaterial {
  Surface surface;
  unsigned texcoordSet = 0;
};

/// Unset for a material that Assimp made up. It points into `scene`.
std::optional<AssimpMaterial> readAssimpMaterial(const aiScene& scene, unsigned index,
                                                 AssimpFormat format,
                                                 const std::filesystem::path& file);

}  // namespace goldrast
