#pragma once

#include <algorithm>
#include <span>

namespace goldrast {

/// Turns a picture upside down.
template <typename Pixel>
void reverseRows(std::span<Pixel> pixels, int width) {
  const auto row = static_cast<std::size_t>(width);
  for (; pixels.size() > row; pixels = pixels.subspan(row, pixels.size() - 2 * row))
    std::ranges::swap_ranges(pixels.first(row), pixels.last(row));
}

}  // namespace goldrast
