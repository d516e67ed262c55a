// The fixed-function state of a pass, as the numbers that the stages read.
//
// Stages work in subpixels: 1/256 of a pixel, y down the upright picture, and the centre of pixel
// (i, j) at (256 i, 256 j) under every API.
#pragma once

#include <array>
#include <cstddef>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

namespace goldrast {

inline constexpr int kSubpixelBits = 8;
inline constexpr int kSubpixels = 1 << kSubpixelBits;

inline constexpr int kTileBits = 6;
inline constexpr int kTileSide = 1 << kTileBits;

/// The guard band's widest extent in pixels. It keeps an edge's values within a tile in 32 bits.
inline constexpr int kMaxGuardBandSide = 32768;

inline constexpr std::size_t kMaxSamples = 8;

/// -guardBand w <= x, y <= guardBand w and nearDepth w <= z <= w.
struct ClipVolume {
  glm::vec2 guardBand;
  float nearDepth;

  /// w stays in this range, so that 1/w is a normal float.
  static constexpr float kMinW = 1e-30F;
  static constexpr float kMaxW = 1e30F;

  static constexpr std::size_t kNearPlane = 0;
  static constexpr std::size_t kFarPlane = 1;

  /// A point is inside where its dot product with each of these is 0 or more.
  [[nodiscard]] std::array<glm::vec4, 6> planes() const {
    return {{{0, 0, 1, -nearDepth},
             {0, 0, -1, 1},
             {1, 0, 0, guardBand.x},
             {-1, 0, 0, guardBand.x},
             {0, 1, 0, guardBand.y},
             {0, -1, 0, guardBand.y}}};
  }
};

/// subpixels = round(ndc * scale + offset) * step + origin. The rounding is the device's snap, in
/// the API's own window coordinates.
struct Viewport {
  glm::vec2 scale, offset, step, origin;
};

struct SamplePattern {
  std::size_t count;
  std::array<glm::ivec2, kMaxSamples> offsets;  ///< From the pixel's centre, in subpixels.
  int reach;                                    ///< The largest offset along either axis.

  [[nodiscard]] glm::dvec2 inPixels(std::size_t sample) const {
    return glm::dvec2(offsets[sample]) / double{kSubpixels};
  }
};

/// The compare op as data. A sample goes to the triangle with the greatest (priority, rank), which
/// gives the picture of drawing in order whatever order the triangles really come in.
struct DepthRule {
  bool perspective;
  /// priority = sign / w under perspective, where z/w has too few bits, and sign * z/w otherwise.
  /// 0 turns the test off.
  float sign;
  bool laterWinsTies;
  std::size_t clearPlane;  ///< The clip plane at the depth that the buffer is cleared to.
};

}  // namespace goldrast
