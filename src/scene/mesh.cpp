#include "goldrast/mesh.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/large_pages.hpp"
#include "goldrast/error.hpp"
#include "scene/mesh_arrays.hpp"

namespace goldrast {

// Each array of vertex data ends in one spare element, since the pipeline reads four floats at a
// time.
struct Mesh::Arrays : MeshArrays {};

namespace {

void checkTriangleCount(std::size_t triangles) {
  if (triangles > kMaxTriangles)
    throw Error(fmt::format("{} triangles are over the limit of {}", triangles, kMaxTriangles));
}

void checkArrays(const MeshArrays& arrays) {
  const std::vector<std::uint32_t>& indices = arrays.indices;
  const std::size_t positions = arrays.positions.size();

  const std::size_t corners = indices.size();
  if (corners % 3 != 0) {
    throw Error(fmt::format("a mesh needs three corners a triangle, but has {}", corners));
  }
  checkTriangleCount(corners / 3);
  const auto checkLength = [&](std::string_view name, std::size_t length) {
    if (length == 0 || length == positions) return;
    throw Error(fmt::format("a mesh with {} positions needs as many {} or none, but has {}",
                            positions, name, length));
  };
  checkLength("normals", arrays.normals.size());
  checkLength("texture coordinates", arrays.texcoords.size());
  checkLength("colours", arrays.colors.size());
  const auto bad = std::ranges::find_if(indices, [&](std::uint32_t i) { return i >= positions; });
  if (bad != indices.end()) {
    throw Error(fmt::format("triangle {} uses vertex {}, but the mesh has only {} vertices",
                            (bad - indices.begin()) / 3, *bad, positions));
  }
}

template <typename T>
std::span<const T> withoutSpare(const std::vector<T>& array) {
  return std::span(array).first(array.size() - 1);
}

template <typename T>
void addSpare(std::vector<T>& array) {
  array.reserve(array.size() + 1);  // Growing by itself, it would double.
  array.emplace_back(0);
}

template <typename View, typename T>
void copy(const View& from, std::vector<T>& to) {
  to.resize(from.size());
  for (std::size_t i = 0; i < to.size(); ++i) to[i] = from[i];
}

}  // namespace

void MeshArrays::reserve(std::size_t vertices, std::size_t corners) {
  reserveLarge(positions, vertices + 1);
  reserveLarge(normals, vertices + 1);
  reserveLarge(indices, corners);
}

Mesh adopt(MeshArrays&& arrays, MissingNormals missing) {
  checkArrays(arrays);
  arrays.normals.resize(arrays.positions.size(), glm::vec3(0));
  const bool normalsAreComputed =
      arrays.normalsAreComputed || std::ranges::none_of(arrays.normals, isUsableNormal);
  fillMissingNormals(arrays, missing);
  arrays.normalsAreComputed = normalsAreComputed;
  addSpare(arrays.positions);
  addSpare(arrays.normals);
  addSpare(arrays.texcoords);
  addSpare(arrays.colors);
  Mesh mesh;
  mesh.arrays_ = std::make_shared<Mesh::Arrays>(Mesh::Arrays{std::move(arrays)});
  return mesh;
}

Mesh::Mesh() = default;

Mesh::Mesh(const Vertices& vertices, Indices indices, MissingNormals missing) {
  const auto& [positions, normals, texcoords, colors] = vertices;
  checkTriangleCount((indices.size() == 0 ? positions.size() : indices.size()) / 3);
  MeshArrays arrays;
  arrays.reserve(positions.size(), indices.size());
  copy(positions, arrays.positions);
  copy(normals, arrays.normals);
  copy(indices, arrays.indices);
  copy(texcoords, arrays.texcoords);
  copy(colors, arrays.colors);
  if (arrays.indices.empty()) {
    arrays.indices.resize(positions.size());
    std::iota(arrays.indices.begin(), arrays.indices.end(), 0U);
  }
  *this = adopt(std::move(arrays), missing);
}

std::span<const glm::vec3> Mesh::positions() const {
  if (!arrays_) return {};
  return withoutSpare(arrays_->positions);
}

std::span<const glm::vec3> Mesh::normals() const {
  if (!arrays_) return {};
  return withoutSpare(arrays_->normals);
}

std::span<const glm::vec2> Mesh::texcoords() const {
  if (!arrays_) return {};
  return withoutSpare(arrays_->texcoords);
}

std::span<const glm::vec3> Mesh::colors() const {
  if (!arrays_) return {};
  return withoutSpare(arrays_->colors);
}

bool Mesh::normalsAreComputed() const { return arrays_ && arrays_->normalsAreComputed; }

std::span<const std::uint32_t> Mesh::indices() const {
  if (!arrays_) return {};
  return arrays_->indices;
}

}  // namespace goldrast
