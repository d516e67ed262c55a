#include "picture/check.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "goldrast/error.hpp"

namespace goldrast {

void checkSize(ImageSize size) {
  if (std::min(size.width, size.height) >= 1 && std::max(size.width, size.height) <= kMaxImageSide)
    return;
  throw Error(fmt::format("expected 1 to {} pixels a side, but it is {}x{}", kMaxImageSide,
                          size.width, size.height));
}

void checkCount(int width, int height, std::size_t pixels) {
  if (width >= 1 && height >= 1 && pixels == static_cast<std::size_t>(std::int64_t{width} * height))
    return;
  throw Error(fmt::format("the picture is {}x{}, but has {} pixels", width, height, pixels));
}

void checkPixels(const Capture& frame) {
  checkPixels(frame.image);
  if (frame.precision != Precision::Codes || !frame.floats.empty())
    checkCount(frame.image.width, frame.image.height, frame.floats.size());
}

void checkPixels(const Maps& maps) {
  for (const std::size_t count : {maps.depth.size(), maps.normal.size(), maps.id.size()})
    checkCount(maps.width, maps.height, count);
}

}  // namespace goldrast
