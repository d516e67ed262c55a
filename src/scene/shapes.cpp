// The built-in shapes, each a grid of quads wrapped onto a surface.
#include "scene/shapes.hpp"

#include <fmt/core.h>

#include <glm/geometric.hpp>

#include "base/large_pages.hpp"
#include "goldrast/error.hpp"
#include "math/trig.hpp"
#include "scene/mesh_arrays.hpp"

namespace goldrast {
namespace {

struct SurfacePoint {
  glm::dvec3 position;
  glm::dvec3 normal;
};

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

Mesh cube(Segments segments) {
  MeshArrays mesh;
  const Segments lid{segments.around, segments.around};  // so that no edge has a T-junction
  for (const double side : {1.0, -1.0}) {
    addSquare(mesh, segments, {{0, 0, side}, {0, 0, side}}, {0, 1, 0});
    addSquare(mesh, segments, {{side, 0, 0}, {side, 0, 0}}, {0, 1, 0});
    addSquare(mesh, lid, {{0, side, 0}, {0, side, 0}}, {0, 0, -side});
  }
  return adopt(std::move(mesh));
}

Mesh quad(Segments segments) {
  MeshArrays mesh;
  addSquare(mesh, segments, {{0, 0, 0}, {0, 0, 1}}, {0, 1, 0});
  return adopt(std::move(mesh));
}

}  // namespace

std::size_t trianglesOf(Shape shape, Segments segments) {
  const Segments least = shape == Shape::Sphere  ? Segments{3, 2}
                         : shape == Shape::Torus ? Segments{3, 3}
                                                 : Segments{1, 1};
  if (segments.around < least.around || segments.across < least.across) {
    throw Error(fmt::format("the shape needs at least [{}, {}] segments, but has [{}, {}]",
                            least.around, least.across, segments.around, segments.across));
  }
  const double around = segments.around;
  double triangles = 2 * around * segments.across;
  if (shape == Shape::Sphere) triangles -= 2 * around;  // At the poles, a quad is one triangle.
  if (shape == Shape::Cube) triangles = 4 * triangles + 4 * around * around;
  if (triangles > double{kMaxTriangles}) {
    throw Error(fmt::format("[{}, {}] segments are over the limit of {} triangles", segments.around,
                            segments.across, kMaxTriangles));
  }
  return static_cast<std::size_t>(triangles);
}

Mesh makeShape(Shape shape, Segments segments) {
  trianglesOf(shape, segments);
  switch (shape) {
    case Shape::Sphere: return revolve(segments, arc(-90, 180, segments.across), 1, 0);
    case Shape::Torus: return revolve(segments, arc(0, 360, segments.across), 0.3, 0.7);
    case Shape::Quad: return quad(segments);
    case Shape::Cube: break;
  }
  return cube(segments);
}

Mesh makeSphere(Segments segments) { return makeShape(Shape::Sphere, segments); }
Mesh makeTorus(Segments segments) { return makeShape(Shape::Torus, segments); }
Mesh makeQuad(Segments segments) { return makeShape(Shape::Quad, segments); }
Mesh makeCube(Segments segments) { return makeShape(Shape::Cube, segments); }

}  // namespace goldrast
