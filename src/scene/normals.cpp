// Computes the normals that a mesh lacks.
#include <algorithm>
#include <glm/geometric.hpp>
#include <numeric>
#include <utility>

#include "math/trig.hpp"
#include "scene/face_normals.hpp"
#include "scene/mesh_arrays.hpp"

namespace goldrast {
namespace {

// Just under 30 degrees, so that rounding cannot smooth some of a twelve-sided prism's edges.
constexpr double kCreaseDegrees = 29.99;

// A corner is a place in the index list: three to a face.
using Corner = std::uint32_t;

Corner stepRound(Corner corner, Corner steps) { return corner - corner % 3 + (corner + steps) % 3; }

glm::dvec3 unitOrZero(const glm::dvec3& v) {
  const double length = glm::length(v);
  return length > 0 && std::isfinite(length) ? v / length : glm::dvec3(0);
}

class Faces {
 public:
  explicit Faces(const MeshArrays& mesh) : mesh_(mesh), normals_(mesh.indices.size() / 3) {
    for (Corner corner = 0; corner < mesh.indices.size(); corner += 3) {
      normals_[corner / 3] = unitOrZero(faceNormalOf(mesh.positions.data(), &mesh.indices[corner]));
    }
  }

  [[nodiscard]] glm::dvec3 normalAt(Corner corner) const { return normals_[corner / 3]; }

  [[nodiscard]] double angleAt(Corner corner) const {
    return roughAcos(glm::dot(unitOrZero(edge(corner, 1)), unitOrZero(edge(corner, 2))));
  }

 private:
  [[nodiscard]] glm::dvec3 edge(Corner from, Corner steps) const {
    return glm::dvec3(mesh_.positions[mesh_.indices[stepRound(from, steps)]]) -
           glm::dvec3(mesh_.positions[mesh_.indices[from]]);
  }

  const MeshArrays& mesh_;
  std::vector<glm::vec3> normals_;
};

// Sets of corners that share a normal (union-find).
class Groups {
 public:
  explicit Groups(std::size_t corners) : parent_(corners) {
    std::iota(parent_.begin(), parent_.end(), Corner{0});
  }

  Corner find(Corner corner) {
    while (parent_[corner] != corner) corner = parent_[corner] = parent_[parent_[corner]];
    return corner;
  }

  void join(Corner a, Corner b) { parent_[find(a)] = find(b); }

 private:
  std::vector<Corner> parent_;
};

// Joins the corners on both sides of each edge that is not a crease.
void joinAcrossSoftEdges(const MeshArrays& mesh, const Faces& faces, Groups& groups) {
  struct Edge {
    std::uint64_t ends;
    Corner low, high;
  };
  const std::vector<std::uint32_t> points = numberPositions(mesh.positions);
  const auto pointAt = [&](Corner corner) { return std::uint64_t{points[mesh.indices[corner]]}; };
  std::vector<Edge> edges(mesh.indices.size());
  for (Corner corner = 0; corner < edges.size(); ++corner) {
    Corner low = corner;
    Corner high = stepRound(corner, 1);
    if (pointAt(low) > pointAt(high)) std::swap(low, high);
    edges[corner] = {pointAt(low) << 32U | pointAt(high), low, high};
  }
  std::ranges::sort(edges, {}, [](const Edge& edge) { return std::pair(edge.ends, edge.low); });

  // A two-sided sheet has four faces on an edge. Looking no further back keeps the time linear.
  constexpr std::size_t kFacesOnAnEdge = 4;
  const double creaseCosine = sinCosDegrees(kCreaseDegrees).cos;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    for (std::size_t back = 1; back < kFacesOnAnEdge && back <= i; ++back) {
      const Edge& other = edges[i - back];
      if (other.ends != edges[i].ends) break;
      if (glm::dot(faces.normalAt(other.low), faces.normalAt(edges[i].low)) <= creaseCosine)
        continue;
      groups.join(edges[i].low, other.low);
      groups.join(edges[i].high, other.high);
    }
  }
}

}  // namespace

bool isUsableNormal(glm::vec3 normal) {
  const float lengthSquared = glm::dot(normal, normal);
  return lengthSquared > 1e-30F && lengthSquared < 1e30F;
}

void fillMissingNormals(MeshArrays& mesh, MissingNormals missing) {
  if (mesh.indices.empty() || std::ranges::all_of(mesh.normals, isUsableNormal)) return;
  const std::size_t corners = mesh.indices.size();
  const Faces faces(mesh);
  Groups groups(corners);
  if (missing == MissingNormals::Smooth) joinAcrossSoftEdges(mesh, faces, groups);

  // Weighting by angle makes the result independent of how polygons were cut into triangles.
  std::vector<glm::vec3> sums(corners, glm::vec3(0));
  for (Corner corner = 0; corner < corners; ++corner) {
    const double weight = missing == MissingNormals::Smooth ? faces.angleAt(corner) + 1e-6 : 1;
    sums[groups.find(corner)] += glm::vec3(faces.normalAt(corner) * weight);
  }

  MeshArrays split{std::vector<glm::vec3>(corners), std::vector<glm::vec3>(corners),
                   std::vector<std::uint32_t>(corners)};
  for (Corner corner = 0; corner < corners; ++corner) {
    glm::vec3 normal = mesh.normals[mesh.indices[corner]];
    if (!isUsableNormal(normal)) normal = unitOrZero(sums[groups.find(corner)]);
    split.positions[corner] = mesh.positions[mesh.indices[corner]];
    split.normals[corner] = isUsableNormal(normal) ? normal : glm::vec3(0, 0, 1);
    split.indices[corner] = corner;
    if (!mesh.texcoords.empty()) split.texcoords.push_back(mesh.texcoords[mesh.indices[corner]]);
    if (!mesh.colors.empty()) split.colors.push_back(mesh.colors[mesh.indices[corner]]);
  }
  weld(split);
  mesh = std::move(split);
}

}  // namespace goldrast
