// Clipping, in double precision.
#include "raster/clipper.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "math/polygon.hpp"
#include "scene/finite.hpp"

namespace goldrast {
namespace {

struct Corner {
  glm::dvec4 clip;
  glm::dvec4 weights;

  Corner operator+(const Corner& other) const {
    return {clip + other.clip, weights + other.weights};
  }
  Corner operator-(const Corner& other) const {
    return {clip - other.clip, weights - other.weights};
  }
  Corner operator*(double factor) const { return {clip * factor, weights * factor}; }
};

void cut(Polygon<Corner>& polygon, std::span<const glm::vec4> planes) {
  for (const glm::dvec4 plane : planes)
    polygon.keepAbove([&](const Corner& corner) { return glm::dot(plane, corner.clip); });
}

// Which corner to fan triangles out from. The choice decides whose snapping errors each pixel's
// varyings get, and this one is NVIDIA's: the leftmost, but in a quad the leftmost new one.
std::size_t fanCorner(const Polygon<Corner>& polygon) {
  const auto order = [&](const Corner& corner) {
    const bool isOld = std::max({corner.weights.x, corner.weights.y, corner.weights.z}) == 1;
    return std::pair(polygon.size == 4 && isOld, corner.clip.x / corner.clip.w);
  };
  if (polygon.size <= 3) return 0;
  const auto corners = polygon.corners();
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

std::size_t clipTriangle(const Pass& pass, const std::array<glm::vec4, 3>& corners,
                         std::int32_t source, std::span<Piece, kMaxPieces> pieces) {
  if (!std::ranges::all_of(corners, isFinite<4>)) return 0;
  const auto planes = pass.clipVolume.planes();

  // A triangle that lies in the plane of the cleared depth ties with the background everywhere.
  const auto onClearPlane = [&](const glm::vec4& corner) {
    return glm::dot(planes[pass.depth.clearPlane], corner) == 0;
  };
  if (!pass.depth.laterWinsTies && std::ranges::all_of(corners, onClearPlane)) return 0;

  Polygon<Corner> polygon{
      {{{corners[0], {1, 0, 0, 0}}, {corners[1], {0, 1, 0, 0}}, {corners[2], {0, 0, 1, 0}}}}};
  cut(polygon, std::span(planes).first<2>());

  // NVIDIA cuts at the near and far planes only. Making its triangles first, and then cutting each
  // at the guard band, keeps our extra cuts from showing.
  std::size_t count = 0;
  const std::size_t hub = fanCorner(polygon);
  for (std::size_t i = 2; i < polygon.size; ++i) {
    const auto afterHub = [&](std::size_t steps) {
      return polygon.points[(hub + steps) % polygon.size];
    };
    Polygon<Corner> part{{afterHub(0), afterHub(i - 1), afterHub(i)}};
    cut(part, std::span(planes).subspan<2>());
    const auto corner = [&](std::size_t j) {
      return roundIntoVolume(part.points[j], pass.clipVolume);
    };
    for (std::size_t j = 2; j < part.size && count < kMaxPieces; ++j) {
      pieces[count++] = {{corner(0), corner(j - 1), corner(j)}, source};
    }
  }
  return count;
}

}  // namespace goldrast
