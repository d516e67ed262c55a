// From Assimp's types to plain ones, inside the reader.
#pragma once

#include <assimp/scene.h>

#include "io/assimp/protocol.hpp"

namespace goldrast {

/// Throws Error past kMaxModelDepth.
ImportedScene convertScene(const aiScene& scene, AssimpFormat format);

/// Unset for a material that Assimp made up.
std::optional<ImportedMaterial> convertMaterial(const aiScene& scene, unsigned index,
                                                AssimpFormat format);

}  // namespace goldrast
