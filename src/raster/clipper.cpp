// Sutherland and Hodgman's clipper, in double precision.
#include "raster/clipper.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "scene/finite.hpp"

namespace goldrast {
namespace {

struct Corner {
  glm::dvec4 clip;
  glm::dvec4 weights;
};

struct Polygon {
  // Each plane adds one corner to a convex polygon. The rest is room for rounding to bend it.
  std::array<Corner, 12> corners;
  std::size_t size = 0;

  void add(const Corner& corner) {
    if (size < corners.size()) corners[size++] = corner;
  }
};

// Always from the inside out, so that both triangles on an edge get the same bits.
Corner crossing(const Corner& inside, const Corner& outside, const glm::dvec4& plane) {
  const double in = glm::dot(plane, inside.clip);
  const double t = in / (in - glm::dot(plane, outside.clip));
  return {inside.clip + t * (outside.clip - inside.clip),
          inside.weights + t * (outside.weights - inside.weights)};
}

Polygon cut(const Polygon& polygon, const glm::dvec4& plane) {
  Polygon kept;
  for (std::size_t i = 0; i < polygon.size; ++i) {
    const Corner& from = polygon.corners[i];
    const Corner& to = polygon.corners[(i + 1) % polygon.size];
    const bool fromInside = glm::dot(plane, from.clip) >= 0;
    const bool toInside = glm::dot(plane, to.clip) >= 0;
    if (fromInside) kept.add(from);
    if (fromInside && !toInside) kept.add(crossing(from, to, plane));
    if (!fromInside && toInside) kept.add(crossing(to, from, plane));
  }
  return kept;
}

// Which corner to fan triangles out from. The choice decides whose snapping errors each pixel's
// varyings get, and this one is NVIDIA's: the leftmost, but in a quad the leftmost new one.
std::size_t fanCorner(const Polygon& polygon) {
  const auto order = [&](const Corner& corner) {
    const bool isOld = std::max({corner.weights.x, corner.weights.y, corner.weights.z}) == 1;
    return std::pair(polygon.size == 4 && isOld, corner.clip.x / corner.clip.w);
  };
  if (polygon.size <= 3) return 0;
  const auto corners = std::span(polygon.corners).first(polygon.size);
  return static_cast<std::size_t>(std::ranges::min_element(corners, {}, order) - corners.begin());
}

// Rounding may leave a corner outside. Later stages count on the guard band to bound their
// integers.
ClippedCorner roundIntoVolume(const Corner& corner, const ClipVolume& volume) {
  const glm::vec4 clip(corner.clip);
  const float w = std::clamp(clip.w, ClipVolume::kMinW, ClipVolume::kMaxW);
  const glm::vec3 low(-volume.guardBand, volume.nearDepth);
  const glm::vec3 high(volume.guardBand, 1);
  return {glm::vec4(glm::clamp(glm::vec3(clip), low * w, high * w), w), glm::vec4(corner.weights)};
}

}  // namespace

std::size_t clipTriangle(const Frame& frame, const std::array<glm::vec4, 3>& corners,
                         std::int32_t source, std::span<Piece, kMaxPieces> pieces) {
  if (!std::ranges::all_of(corners, isFinite<4>)) return 0;
  const auto planes = frame.clipVolume.planes();

  // A triangle that lies in the plane of the cleared depth ties with the background everywhere.
  const auto onClearPlane = [&](const glm::vec4& corner) {
    return glm::dot(planes[frame.depth.clearPlane], corner) == 0;
  };
  if (!frame.depth.laterWinsTies && std::ranges::all_of(corners, onClearPlane)) return 0;

  Polygon polygon;
  polygon.add({corners[0], {1, 0, 0, 0}});
  polygon.add({corners[1], {0, 1, 0, 0}});
  polygon.add({corners[2], {0, 0, 1, 0}});
  for (const glm::vec4& plane : std::span(planes).first<2>()) polygon = cut(polygon, plane);

  // NVIDIA cuts at the near and far planes only. Making its triangles first, and then cutting each
  // at the guard band, keeps our extra cuts from showing.
  std::size_t count = 0;
  const std::size_t hub = fanCorner(polygon);
  for (std::size_t i = 2; i < polygon.size; ++i) {
    Polygon part;
    for (const std::size_t corner : {hub, hub + i - 1, hub + i}) {
      part.add(polygon.corners[corner % polygon.size]);
    }
    for (const glm::vec4& plane : std::span(planes).subspan<2>()) part = cut(part, plane);
    const auto corner = [&](std::size_t j) {
      return roundIntoVolume(part.corners[j], frame.clipVolume);
    };
    for (std::size_t j = 2; j < part.size && count < kMaxPieces; ++j) {
      pieces[count++] = {{corner(0), corner(j - 1), corner(j)}, source};
    }
  }
  return count;
}

}  // namespace goldrast
