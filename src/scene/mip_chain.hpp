#pragma once

#include <cstdint>
#include <vector>

#include "goldrast/texture.hpp"

namespace goldrast {

/// A texture's levels in one array. Each has a copy of its first column and row after its last, so
/// that a texel's neighbours to the right and below are always next to it.
struct MipChain {
  struct Level {
    std::int32_t width, height;
    std::int32_t first;  ///< In `texels`.
    std::int32_t pitch;
  };

  std::vector<Level> levels;
  std::vector<Rgba8> texels;  ///< Four can be read from any one.

  [[nodiscard]] Rgba8 at(const Level& level, int x, int y) const {
    return texels[static_cast<unsigned>(level.first + y * level.pitch + x)];
  }
};

/// With levels that are averaged as if the texture had this encoding.
const MipChain& mipChainOf(const Texture& texture, Encoding encoding);

}  // namespace goldrast
