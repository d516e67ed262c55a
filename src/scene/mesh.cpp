#include "goldrast/mesh.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "goldrast/error.hpp"
#include "scene/mesh_arrays.hpp"

namespace goldrast {

// Positions and normals each end in one spare element, since the pipeline reads four floats at a
// time.
struct Mesh::Arrays : MeshArrays {
  bool normalsAreComputed = false;
};

namespace {

void checkArrays(std::size_t positions, std::size_t normals,
                 std::span<const std::uint32_t> indices) {
  const std::size_t corners = indices.empty() ? positions : indices.size();
  if (corners % 3 != 0) {
    throw Error(fmt::format("a mesh needs three corners a triangle, but has {}", corners));
  }
  if (corners / 3 > kMaxTriangles) {
    throw Error(fmt::format("{} triangles are over the limit of {}", corners / 3, kMaxTriangles));
  }
  if (normals != 0 && normals != positions) {
    throw Error(fmt::format("a mesh with {} positions needs as many normals or none, but has {}",
                            positions, normals));
  }
  const auto bad = std::ranges::find_if(indices, [&](std::uint32_t i) { return i >= positions; });
  if (bad != indices.end()) {
    throw Error(fmt::format("triangle {} uses vertex {}, but the mesh has only {} vertices",
                            (bad - indices.begin()) / 3, *bad, positions));
  }
}

std::vector<glm::vec3> copyWithRoomToSpare(std::span<const glm::vec3> from, std::size_t size) {
  std::vector<glm::vec3> copy;
  copy.reserve(size + 1);
  copy.assign(from.begin(), from.end());
  copy.resize(size, glm::vec3(0));
  return copy;
}

}  // namespace

Mesh::Mesh() = default;

Mesh::Mesh(std::span<const glm::vec3> positions, std::span<const glm::vec3> normals,
           std::span<const std::uint32_t> indices, MissingNormals missing) {
  checkArrays(positions.size(), normals.size(), indices);
  auto arrays = std::make_shared<Arrays>();
  arrays->positions = copyWithRoomToSpare(positions, positions.size());
  arrays->normals = copyWithRoomToSpare(normals, positions.size());
  arrays->indices.assign(indices.begin(), indices.end());
  if (indices.empty()) {
    arrays->indices.resize(positions.size());
    std::iota(arrays->indices.begin(), arrays->indices.end(), 0U);
  }
  arrays->normalsAreComputed = std::ranges::none_of(normals, isUsableNormal);
  fillMissingNormals(*arrays, missing);
  arrays->positions.emplace_back(0);
  arrays->normals.emplace_back(0);
  arrays_ = std::move(arrays);
}

std::span<const glm::vec3> Mesh::positions() const {
  if (!arrays_) return {};
  return {arrays_->positions.data(), arrays_->positions.size() - 1};
}

std::span<const glm::vec3> Mesh::normals() const {
  if (!arrays_) return {};
  return {arrays_->normals.data(), arrays_->normals.size() - 1};
}

bool Mesh::normalsAreComputed() const { return arrays_ && arrays_->normalsAreComputed; }

std::span<const std::uint32_t> Mesh::indices() const {
  if (!arrays_) return {};
  return arrays_->indices;
}

}  // namespace goldrast
