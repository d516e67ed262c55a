// The built-in shapes, each a grid of quads wrapped onto a surface.
#include <fmt/core.h>

#include <array>
#include <glm/geometric.hpp>
#include <string_view>

#include "base/large_pages.hpp"
#include "goldrast/error.hpp"
#include "goldrast/mesh.hpp"
#include "math/trig.hpp"
#include "scene/mesh_arrays.hpp"

namespace goldrast {
namespace {

struct SurfacePoint {
  glm::dvec3 position;
  glm::dvec3 normal;
};

void checkSegments(std::string_view shape, Segments given, Segments least, int grids = 1) {
  if (given.around < least.around || given.across < least.across) {
    throw Error(fmt::format("a {} needs at least [{}, {}] segments, but has [{}, {}]", shape,
                            least.around, least.across, given.around, given.across));
  }
  if (2.0 * grids * given.around * given.across > double{kMaxTriangles}) {
    throw Error(fmt::format("a {} with [{}, {}] segments is over the limit of {} triangles", shape,
                            given.around, given.across, kMaxTriangles));
  }
}

// Seen from the front, `around` runs to the right and `across` upward.
template <typename Surface>
void addGrid(MeshArrays& mesh, Segments segments, const Surface& pointAt) {
  const auto first = static_cast<std::uint32_t>(mesh.positions.size());
  const auto around = static_cast<std::uint32_t>(segments.around);
  const auto column = static_cast<std::uint32_t>(segments.across + 1);
  mesh.reserve(first + std::size_t{around + 1} * column,
               mesh.indices.size() + std::size_t{6} * around * column);
  reserveLarge(mesh.texcoords, mesh.positions.capacity());
  for (int i = 0; i <= segments.around; ++i) {
    for (int j = 0; j <= segments.across; ++j) {
      const SurfacePoint point = pointAt(i, j);
      mesh.positions.emplace_back(point.position);
      mesh.normals.emplace_back(point.normal);
      mesh.texcoords.emplace_back(glm::vec2(i, segments.across - j) /
                                  glm::vec2(segments.around, segments.across));
    }
  }
  const auto addTriangle = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    const auto& p = mesh.positions;
    const bool collapsedAtPole = p[a] == p[b] || p[b] == p[c];
    if (collapsedAtPole) return;
    for (const std::uint32_t corner : {a, b, c}) mesh.indices.push_back(corner);
  };
  for (std::uint32_t i = 0; i < around; ++i) {
    for (std::uint32_t j = 0; j + 1 < column; ++j) {
      const std::uint32_t corner = first + i * column + j;
      addTriangle(corner, corner + column, corner + column + 1);
      addTriangle(corner, corner + column + 1, corner + 1);
    }
  }
}

std::vector<SinCos> arc(double fromDegrees, double spanDegrees, int steps) {
  std::vector<SinCos> angles;
  for (int i = 0; i <= steps; ++i) {
    angles.push_back(sinCosDegrees(fromDegrees + spanDegrees * i / steps));
  }
  return angles;
}

// Sweeps an arc of a circle of `radius`, whose centre is `offset` from the y axis, round that axis.
Mesh revolve(Segments segments, const std::vector<SinCos>& profile, double radius, double offset) {
  const std::vector<SinCos> turn = arc(0, 360, segments.around);
  MeshArrays mesh;
  addGrid(mesh, segments, [&](int i, int j) {
    const SinCos& longitude = turn[static_cast<std::size_t>(i)];
    const SinCos& latitude = profile[static_cast<std::size_t>(j)];
    const glm::dvec3 outward(longitude.sin, 0, longitude.cos);
    const glm::dvec3 normal = outward * latitude.cos + glm::dvec3(0, latitude.sin, 0);
    return SurfacePoint{outward * offset + normal * radius, normal};
  });
  return adopt(std::move(mesh));
}

void addSquare(MeshArrays& mesh, Segments segments, const SurfacePoint& centre,
               const glm::dvec3& up) {
  const glm::dvec3 right = glm::cross(up, centre.normal);
  addGrid(mesh, segments, [&](int i, int j) {
    return SurfacePoint{centre.position + right * ((2.0 * i - segments.around) / segments.around) +
                            up * ((2.0 * j - segments.across) / segments.across),
                        centre.normal};
  });
}

}  // namespace

Mesh makeSphere(Segments segments) {
  checkSegments("sphere", segments, {3, 2});
  return revolve(segments, arc(-90, 180, segments.across), 1, 0);
}

Mesh makeTorus(Segments segments) {
  checkSegments("torus", segments, {3, 3});
  return revolve(segments, arc(0, 360, segments.across), 0.3, 0.7);
}

Mesh makeQuad(Segments segments) {
  checkSegments("quad", segments, {1, 1});
  MeshArrays mesh;
  addSquare(mesh, segments, {{0, 0, 0}, {0, 0, 1}}, {0, 1, 0});
  return adopt(std::move(mesh));
}

Mesh makeCube(Segments segments) {
  checkSegments("cube", segments, {1, 1}, 6);
  MeshArrays mesh;
  const Segments lid{segments.around, segments.around};  // so that no edge has a T-junction
  checkSegments("cube", lid, {1, 1}, 6);
  for (const double side : {1.0, -1.0}) {
    addSquare(mesh, segments, {{0, 0, side}, {0, 0, side}}, {0, 1, 0});
    addSquare(mesh, segments, {{side, 0, 0}, {side, 0, 0}}, {0, 1, 0});
    addSquare(mesh, lid, {{0, side, 0}, {0, side, 0}}, {0, 0, -side});
  }
  return adopt(std::move(mesh));
}

}  // namespace goldrast
