// Maps as NumPy arrays.
#include <fmt/core.h>

#include <bit>

#include "goldrast/files.hpp"
#include "picture/check.hpp"

namespace goldrast::io {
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

}  // namespace

}  // namespace goldrast::io

namespace goldrast {

using namespace io;

std::string encodeNpy(const Maps& maps, MapKind kind) {
  checkPixels(maps);
  if (kind == MapKind::Depth) return npyOf(maps, maps.depth, "<f4");
  return kind == MapKind::Normal ? npyOf(maps, maps.normal, "<f4") : npyOf(maps, maps.id, "<i4");
}

}  // namespace goldrast
