#include "raster/maps.hpp"

#include <glm/matrix.hpp>

#include "base/workers.hpp"

namespace goldrast {
namespace {

// Column or element i belongs to corner i.
struct ShownTriangle {
  glm::dmat3
      weightsFromPoint{};  // Up to a factor, from (x, y, 1) in normalised device coordinates.
  glm::dvec3 depths{};
  glm::dmat3 normals{};
  glm::dvec3 faceNormal{};

  ShownTriangle() = default;

  ShownTriangle(const Draw& draw, std::size_t triangle, const CameraMatrices& camera) {
    const Uniforms& u = draw.uniforms;
    const std::uint32_t* const indices = &draw.indices[3 * triangle];
    glm::dmat3 clip{};
    for (int i = 0; i < 3; ++i) {
      const glm::dvec4 P = glm::dmat4(u.world) * glm::dvec4(draw.positions[indices[i]], 1);
      const glm::dvec4 corner = camera.projection * (camera.view * P);
      clip[i] = {corner.x, corner.y, corner.w};
      depths[i] = glm::dot(glm::dvec3(P) - glm::dvec3(camera.eye), camera.forward);
    }
    weightsFromPoint = glm::transpose(glm::dmat3(
        glm::cross(clip[1], clip[2]), glm::cross(clip[2], clip[0]), glm::cross(clip[0], clip[1])));
    const glm::dmat3 toWorld(u.normalMatrix);
    for (int i = 0; i < 3; ++i)
      normals[i] = glm::normalize(
          toWorld * draw.cornerNormal(triangle, static_cast<std::size_t>(i), draw.frontFace));
    faceNormal =
        glm::normalize(toWorld * (faceNormalOf(draw.positions, indices) * double{draw.normalSign}));
    if (draw.turnsNormals(glm::determinant(clip) < 0 ? Winding::Clockwise
                                                     : Winding::CounterClockwise)) {
      normals = -normals;
      faceNormal = -faceNormal;
    }
  }

  // Snapping may give the triangle a pixel whose centre is just outside it.
  [[nodiscard]] glm::dvec3 weightsAt(const glm::dvec2& point) const {
    const auto toSumOne = [](const glm::dvec3& v) { return v / (v.x + v.y + v.z); };
    const glm::dvec3 weights =
        toSumOne(glm::max(toSumOne(weightsFromPoint * glm::dvec3(point, 1)), 0.0));
    return std::isfinite(weights.x + weights.y + weights.z) ? weights : glm::dvec3(1.0 / 3);
  }

  // Opposite normals may cancel, and an object that is scaled flat may have none.
  [[nodiscard]] glm::dvec3 normalAt(const glm::dvec3& weights, const CameraMatrices& camera) const {
    for (const glm::dvec3& normal : {normals * weights, faceNormal}) {
      if (glm::length(normal) > 1e-9) return glm::normalize(normal);
    }
    return -camera.forward;
  }
};

}  // namespace

void fillMaps(Maps& maps, const Pass& pass, std::span<const Hit> hits, Workers& workers) {
  maps.width = pass.image.size.width;
  maps.height = pass.image.size.height;
  maps.depth.assign(hits.size(), 0);
  maps.normal.assign(hits.size(), glm::vec3(0));
  maps.id.assign(hits.size(), 0);
  const CameraMatrices& camera = pass.camera;
  const glm::dvec2 size(maps.width, maps.height);
  const double centre = pass.api.pixelCentre;
  const auto width = static_cast<std::size_t>(maps.width);
  workers.run(static_cast<std::size_t>(maps.height), [&](std::size_t y, std::size_t /*worker*/) {
    ShownTriangle triangle;
    for (std::size_t x = 0, i = y * width; x < width; ++x, ++i) {
      const Hit hit = hits[i];
      if (hit.triangle < 0) continue;
      if (x == 0 || hit != hits[i - 1])
        triangle = {pass.draws[hit.draw], static_cast<std::size_t>(hit.triangle), camera};
      const glm::dvec3 weights =
          triangle.weightsAt(((glm::dvec2(x, y) + centre) * 2.0 / size - 1.0) * glm::dvec2(1, -1));
      maps.depth[i] = static_cast<float>(glm::dot(weights, triangle.depths));
      maps.normal[i] = triangle.normalAt(weights, camera);
      maps.id[i] = static_cast<std::int32_t>(pass.draws[hit.draw].placeInFile + 1);
    }
  });
}

}  // namespace goldrast
