#include <meshoptimizer.h>

#include <numeric>

#include "scene/mesh_arrays.hpp"

namespace goldrast {
namespace {

template <typename Visit>
void forEachArray(MeshArrays& mesh, const Visit& visit) {
  visit(mesh.positions);
  if (!mesh.normals.empty()) visit(mesh.normals);
  if (!mesh.texcoords.empty()) visit(mesh.texcoords);
  if (!mesh.colors.empty()) visit(mesh.colors);
}

}  // namespace

void unweld(MeshArrays& mesh) {
  forEachArray(mesh, [&]<typename T>(std::vector<T>& array) {
    std::vector<T> ofCorner;
    ofCorner.reserve(mesh.indices.size());
    for (const std::uint32_t index : mesh.indices) ofCorner.push_back(array[index]);
    array = std::move(ofCorner);
  });
  std::iota(mesh.indices.begin(), mesh.indices.end(), 0U);
}

void weld(MeshArrays& mesh) {
  if (mesh.indices.empty()) return;
  const std::size_t oldCount = mesh.positions.size();
  std::vector<meshopt_Stream> streams;
  forEachArray(mesh, [&]<typename T>(std::vector<T>& array) {
    streams.push_back({array.data(), sizeof(T), sizeof(T)});
  });
  std::vector<std::uint32_t> remap(oldCount);
  const std::size_t newCount =
      meshopt_generateVertexRemapMulti(remap.data(), mesh.indices.data(), mesh.indices.size(),
                                       oldCount, streams.data(), streams.size());
  meshopt_remapIndexBuffer(mesh.indices.data(), mesh.indices.data(), mesh.indices.size(),
                           remap.data());
  forEachArray(mesh, [&]<typename T>(std::vector<T>& array) {
    std::vector<T> welded(newCount);
    meshopt_remapVertexBuffer(welded.data(), array.data(), oldCount, sizeof(T), remap.data());
    array = std::move(welded);
  });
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
