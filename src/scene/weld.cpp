#include <meshoptimizer.h>

#include <array>

#include "scene/mesh_arrays.hpp"

namespace goldrast {

void weld(MeshArrays& mesh) {
  if (mesh.indices.empty()) return;
  constexpr std::size_t kSize = sizeof(glm::vec3);
  const std::size_t oldCount = mesh.positions.size();
  const std::array<meshopt_Stream, 2> streams{
      {{mesh.positions.data(), kSize, kSize}, {mesh.normals.data(), kSize, kSize}}};
  std::vector<std::uint32_t> remap(oldCount);
  const std::size_t newCount =
      meshopt_generateVertexRemapMulti(remap.data(), mesh.indices.data(), mesh.indices.size(),
                                       oldCount, streams.data(), streams.size());
  meshopt_remapIndexBuffer(mesh.indices.data(), mesh.indices.data(), mesh.indices.size(),
                           remap.data());
  for (std::vector<glm::vec3>* array : {&mesh.positions, &mesh.normals}) {
    std::vector<glm::vec3> welded(newCount);
    meshopt_remapVertexBuffer(welded.data(), array->data(), oldCount, kSize, remap.data());
    *array = std::move(welded);
  }
}

std::vector<std::uint32_t> numberPositions(std::span<const glm::vec3> positions) {
  std::vector<glm::vec3> keys(positions.begin(), positions.end());
  for (glm::vec3& key : keys) key += 0.0F;               // Bytes are compared, so turn -0 into 0.
  keys.resize((keys.size() + 2) / 3 * 3, glm::vec3(0));  // meshoptimizer expects whole triangles.
  std::vector<std::uint32_t> numbers(keys.size());
  meshopt_generateVertexRemap(numbers.data(), nullptr, keys.size(), keys.data(), keys.size(),
                              sizeof(glm::vec3));
  numbers.resize(positions.size());
  return numbers;
}

}  // namespace goldrast
