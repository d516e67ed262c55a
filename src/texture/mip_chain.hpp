#pragma once

#include <cassert>
#include <cstdint>
#include <span>
#include <vector>

#include "goldrast/texture.hpp"
#include "goldrast/validate.hpp"

namespace goldrast {

/// A texture's levels in one array. Each has a copy of its first column and row after its last, so
/// that a texel's neighbours to the right and below are always next to it.
struct MipChain {
  struct Level {
    std::int32_t width, height;
    std::int32_t first;  ///< In `texels`.
    std::int32_t pitch;
  };

  /// Linear light from 0 to kWhite, since decoding sRGB for each sample would take a third of the
  /// frame. It is within 0.03 of its code. Blue has a word to itself, so it need not be converted.
  struct Texel {
    std::uint16_t red, green;
    float blue;

    [[nodiscard]] glm::vec3 light() const { return {red, green, blue}; }
  };
  static constexpr int kWhite = 65535;

  /// With levels that are made as if the texture had this encoding, unless it has its own.
  static const MipChain& of(const Texture& texture, Encoding encoding,
                            MipLevels made = MipLevels::Averaged);

  std::vector<Level> levels;
  std::vector<Texel> texels;  ///< Two can be read from any one.
  std::span<const std::uint8_t> codeOfLight;
  bool isEnginesOwn = false;  ///< If not, an engine's levels may be rounded differently.

  [[nodiscard]] const Texel& texelAt(const Level& level, int x, int y) const {
    assert(x >= 0 && x <= level.width && y >= 0 && y <= level.height);
    return texels[static_cast<unsigned>(level.first + y * level.pitch + x)];
  }

  /// The codes that a GPU would be given.
  [[nodiscard]] Rgba8 at(const Level& level, int x, int y) const {
    const auto [red, green, blue] = texelAt(level, x, y);
    return {codeOfLight[red], codeOfLight[green], codeOfLight[static_cast<std::uint16_t>(blue)],
            255};
  }
};

/// True if its levels differ from one kind of MipLevels to another.
bool dependsOnMaker(const Texture& texture);

}  // namespace goldrast
