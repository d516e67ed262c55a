#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <span>
#include <vector>

#include "goldrast/mesh.hpp"

namespace goldrast {

/// A mesh while it is being put together.
struct MeshArrays {
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;
  std::vector<std::uint32_t> indices;
  std::vector<glm::vec2> texcoords{};  ///< Empty, or one for each position.
  std::vector<glm::vec3> colors{};     ///< Likewise.
  bool normalsAreComputed = false;     ///< Set by whoever fills them in before adopt().

  /// With the room that adopt() needs to take the arrays over without moving them.
  void reserve(std::size_t vertices, std::size_t corners);
};

/// Mesh's constructor without the copy.
Mesh adopt(MeshArrays&& arrays, MissingNormals missing = MissingNormals::Smooth);

/// Merges the vertices that are the same in every array. Triangles keep their order.
void weld(MeshArrays& mesh);

/// Gives each corner a vertex of its own.
void unweld(MeshArrays& mesh);

/// False for a normal that is zero or not finite, or so near either that it cannot be normalised.
bool isUsableNormal(glm::vec3 normal);

/// Computes the normals that are not usable, and splits vertices at creases to do so.
void fillMissingNormals(MeshArrays& mesh, MissingNormals missing);

/// For each position, a number that it shares with exactly the positions that equal it.
std::vector<std::uint32_t> numberPositions(std::span<const glm::vec3> positions);

}  // namespace goldrast
