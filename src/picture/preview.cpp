// Maps as pictures.
#include <algorithm>
#include <glm/common.hpp>
#include <glm/gtc/type_precision.hpp>
#include <limits>

#include "picture/check.hpp"

namespace goldrast {
namespace {

// Neighbouring ids get unlike colours, and none is dark enough to pass for the background.
glm::vec3 colorOfId(std::int32_t id) {
  return 0.2F + 0.8F * glm::vec3(glm::fract(glm::dvec3(0.8191725, 0.3289564, 0.5497005) *
                                            static_cast<double>(id)));
}

}  // namespace

Image previewOf(const Maps& maps, MapKind kind) {
  checkPixels(maps);
  float nearest = std::numeric_limits<float>::max();
  float farthest = -nearest;
  for (std::size_t i = 0; i < maps.id.size() && kind == MapKind::Depth; ++i) {
    if (maps.id[i] == 0) continue;
    nearest = std::min(nearest, maps.depth[i]);
    farthest = std::max(farthest, maps.depth[i]);
  }
  const auto colorAt = [&](std::size_t i) {
    if (kind == MapKind::Id) return colorOfId(maps.id[i]);
    if (kind == MapKind::Normal) return maps.normal[i] * 0.5F + 0.5F;
    return glm::vec3(
        farthest > nearest ? 1 - 0.85F * (maps.depth[i] - nearest) / (farthest - nearest) : 1);
  };
  Image image{maps.width, maps.height, false, std::vector(maps.id.size(), Rgba8{0, 0, 0, 255})};
  for (std::size_t i = 0; i < maps.id.size(); ++i) {
    if (maps.id[i] == 0) continue;
    const glm::u8vec3 codes(colorAt(i) * 255.0F + 0.5F);
    image.pixels[i] = {codes.r, codes.g, codes.b, 255};
  }
  return image;
}

}  // namespace goldrast
