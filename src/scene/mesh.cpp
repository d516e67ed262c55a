#include "goldrast/mesh.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/large_pages.hpp"
#include "goldrast/error.hpp"
#include "scene/mesh_arrays.hpp"

namespace goldrast {

// Positions and normals each end in one spare element, since the pipeline reads four floats at a
// time.
struct Mesh::Arrays : MeshArrays {
  bool normalsAreComputed = false;
};

namespace {

void checkArrays(const MeshArrays& arrays) {
  const std::vector<std::uint32_t>& indices = arrays.indices;
  const std::size_t positions = arrays.positions.size();
  const std::size_t normals = arrays.normals.size();
  const std::size_t corners = indices.size();
  if (corners % 3 != 0) {
    throw Error(fmt::format("a mesh needs three corners a triangle, but has {}", corners));
  }
  if (corners / 3 > kMaxTriangles) {
    throw Error(fmt::format("{} triangles are over the limit of {}", corners / 3, kMaxTriangles));
  }
  if (normals != positions) {
    throw Error(fmt::format("a mesh with {} positions needs as many normals or none, but has {}",
                            positions, normals));
  }
  const auto bad = std::ranges::find_if(indices, [&](std::uint32_t i) { return i >= positions; });
  if (bad != indices.end()) {
    throw Error(fmt::format("triangle {} uses vertex {}, but the mesh has only {} vertices",
                            (bad - indices.begin()) / 3, *bad, positions));
  }
}

void addSpare(std::vector<glm::vec3>& array) {
  array.reserve(array.size() + 1);  // Growing by itself, it would double.
  array.emplace_back(0);
}

}  // namespace

void MeshArrays::reserve(std::size_t vertices, std::size_t corners) {
  reserveLarge(positions, vertices + 1);
  reserveLarge(normals, vertices + 1);
  reserveLarge(indices, corners);
}

Mesh adopt(MeshArrays&& arrays, MissingNormals missing) {
  checkArrays(arrays);
  const bool normalsAreComputed = std::ranges::none_of(arrays.normals, isUsableNormal);
  fillMissingNormals(arrays, missing);
  addSpare(arrays.positions);
  addSpare(arrays.normals);
  Mesh mesh;
  mesh.arrays_ =
      std::make_shared<Mesh::Arrays>(Mesh::Arrays{std::move(arrays), normalsAreComputed});
  return mesh;
}

Mesh::Mesh() = default;

Mesh::Mesh(std::span<const glm::vec3> positions, std::span<const glm::vec3> normals,
           std::span<const std::uint32_t> indices, MissingNormals missing) {
  MeshArrays arrays;
  arrays.reserve(positions.size(), indices.size());
  arrays.positions.assign(positions.begin(), positions.end());
  arrays.normals.assign(normals.begin(), normals.end());
  arrays.indices.assign(indices.begin(), indices.end());
  if (normals.empty()) arrays.normals.resize(positions.size(), glm::vec3(0));
  if (indices.empty()) {
    arrays.indices.resize(positions.size());
    std::iota(arrays.indices.begin(), arrays.indices.end(), 0U);
  }
  *this = adopt(std::move(arrays), missing);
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
