// What the library and its reader, the child process that runs Assimp, say to each other.
// The library sends an AssimpFormat and the model's name, and then answers the reader's messages.
// After a scene it may send the next model's. After anything else the reader ends.
#pragma once

#include <cstdint>
#include <glm/mat4x4.hpp>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "io/model/surface.hpp"
#include "scene/mesh_arrays.hpp"

namespace goldrast {

enum class AssimpFormat { Gltf1, Gltf2, Fbx, X, Collada };

enum class ReaderMessage {
  WantsFile,    ///< Its name follows. The answer is its bytes, as an optional string.
  Refuses,      ///< The reason follows.
  OutOfMemory,  ///< Nothing follows.
  HasScene,     ///< An ImportedScene follows.
};

/// What the reader may use, which grows with the bytes that it has been given.
struct ReaderLimits {
  std::size_t given = 0;

  [[nodiscard]] std::size_t cpuSeconds() const { return 10 + (given >> 19U); }
  [[nodiscard]] std::size_t memoryBytes() const { return (std::size_t{1} << 30U) + 256 * given; }
};

struct ImportedMaterial {
  Surface surface;  ///< Its texture's `namedIn` and `embedded` are not sent.
  std::optional<std::uint32_t> embeddedImage{};
  std::uint32_t texcoordSet = 0;
};

struct ImportedMesh {
  std::string name;
  MeshArrays arrays;
  std::uint32_t material = 0;
  bool hasPoints = false;
  bool hasLines = false;
  bool hasBones = false;
  bool hasMorphTargets = false;
};

struct ImportedInstance {
  std::size_t shape;
  glm::dmat4 world;
};

struct ImportedScene {
  std::vector<std::optional<ImportedMaterial>> materials;  ///< Unset if Assimp made it up.
  std::vector<std::string> embeddedImages;                 ///< Empty if no material draws it.
  std::vector<std::string> textureNames;                   ///< Drawn or not.
  std::vector<std::vector<ImportedMesh>> shapes;           ///< One mesh for each material.
  std::vector<ImportedInstance> instances;                 ///< In drawing order.
  bool hasAnimations = false;
};

// A structured binding stops compiling when its type gains a member, so none is forgotten here.

inline auto membersOf(SurfaceTexture& texture) {
  auto& [name, namedIn, embedded, placement, filter, wrapU, wrapV, replacesDiffuse] = texture;
  return std::tie(name, placement, filter, wrapU, wrapV, replacesDiffuse);
}

inline auto membersOf(Surface& surface) {
  auto& [name, diffuse, ambient, specular, emissive, shininess, roughness, metallic, texture,
         doubleSided, transparent, hasEmissiveMap, hasOtherMaps] = surface;
  return std::tie(name, diffuse, ambient, specular, emissive, shininess, roughness, metallic,
                  texture, doubleSided, transparent, hasEmissiveMap, hasOtherMaps);
}

inline auto membersOf(MeshArrays& arrays) {
  auto& [positions, normals, indices, texcoords, colors, normalsAreComputed] = arrays;
  return std::tie(positions, normals, indices, texcoords, colors, normalsAreComputed);
}

inline auto membersOf(ImportedMaterial& material) {
  auto& [surface, embeddedImage, texcoordSet] = material;
  return std::tie(surface, embeddedImage, texcoordSet);
}

inline auto membersOf(ImportedMesh& mesh) {
  auto& [name, arrays, material, hasPoints, hasLines, hasBones, hasMorphTargets] = mesh;
  return std::tie(name, arrays, material, hasPoints, hasLines, hasBones, hasMorphTargets);
}

inline auto membersOf(ImportedScene& scene) {
  auto& [materials, embeddedImages, textureNames, shapes, instances, hasAnimations] = scene;
  return std::tie(materials, embeddedImages, textureNames, shapes, instances, hasAnimations);
}

}  // namespace goldrast
