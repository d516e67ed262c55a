// Maps as NumPy arrays, and as pictures.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <glm/common.hpp>
#include <glm/gtc/type_precision.hpp>
#include <limits>

#include "goldrast/files.hpp"

namespace goldrast {
namespace {

// Version 1.0 of the format: a header that is a Python dictionary, padded to a multiple of 64
// bytes.
template <typename T>
std::string npyOf(const Maps& maps, const std::vector<T>& values, std::string_view type) {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::size_t kPrefix = 10;
  constexpr std::size_t kHeader = 128 - kPrefix;
  std::string bytes("\x93NUMPY\x01\x00", 8);
  bytes += {static_cast<char>(kHeader), '\0'};
  bytes += fmt::format(
      "{:<{}}\n",
      fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}, {}{}), }}", type,
                  maps.height, maps.width, sizeof(T) == sizeof(glm::vec3) ? ", 3" : ""),
      kHeader - 1);
  return bytes.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
}

// Neighbouring ids get unlike colours, and none is dark enough to pass for the background.
glm::vec3 colorOfId(std::int32_t id) {
  return 0.2F + 0.8F * glm::vec3(glm::fract(glm::dvec3(0.8191725, 0.3289564, 0.5497005) *
                                            static_cast<double>(id)));
}

}  // namespace

std::string encodeNpy(const Maps& maps, MapKind kind) {
  if (kind == MapKind::Depth) return npyOf(maps, maps.depth, "<f4");
  return kind == MapKind::Normal ? npyOf(maps, maps.normal, "<f4") : npyOf(maps, maps.id, "<i4");
}

Image previewOf(const Maps& maps, MapKind kind) {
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
