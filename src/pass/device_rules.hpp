// Everything in which devices differ, as rows of numbers. See docs/rasterization.md.
#pragma once

#include "goldrast/render.hpp"
#include "texture/level_rule.hpp"

namespace goldrast {

/// How a colour from 0 to 1 becomes an 8-bit code.
enum class ColorRounding {
  Nearest,
  /// Cut to 12 fraction bits first, then to nearest with the tie downward. With MSAA each sample is
  /// rounded like this, and then their average is.
  TruncateTo12Bits,
};

struct DeviceRules {
  int subpixelBits;
  float guardBand;  ///< Triangles are clipped this many viewports wide. A power of two.
  ColorRounding rounding;
  LevelRule levelRule;
};

constexpr DeviceRules rulesOf(Device device) {
  switch (device) {
    case Device::Nvidia: return {8, 16, ColorRounding::TruncateTo12Bits, LevelRule::Octagon};
    case Device::Mesa: return {8, 1, ColorRounding::Nearest, LevelRule::StraightLogOfSquare};
    case Device::SwiftShader:
      return {4, 1, ColorRounding::Nearest, LevelRule::StraightLogOfFourthPower};
    case Device::Desktop:
    case Device::Spec: break;
  }
  return {8, 16, ColorRounding::Nearest, LevelRule::Ideal};
}

}  // namespace goldrast
