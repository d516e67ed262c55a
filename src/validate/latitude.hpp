// How far each device may stray from the exact picture. docs/validation.md says where each number
// comes from.
#pragma once

#include <algorithm>
#include <vector>

#include "goldrast/validate.hpp"
#include "pass/device_rules.hpp"

namespace goldrast {

/// How many codes a stored value may lie below and above the exact one.
struct CodeError {
  float below, above;
};

/// Which corners a device may set varyings and depth up from.
struct SetUpFrom {
  bool snapped = false;
  bool unsnapped = false;
  bool unclipped = false;  ///< Snapped, but those of the whole triangle even if it is clipped.
};

/// Which levels of detail a device may pick.
enum class LevelChoice {
  OwnRule,
  AnyMeasuredRule,
  AnyTheApiAllows,
};

/// How far a driver's glGenerateMipmap may leave a level's texels from ours.
struct LevelDrift {
  double firstCodes = 0;  ///< In level 1.
  double srgbLight = 0;  ///< On top, for one that halves sRGB texels with few bits of linear light.

  /// Each halving rounds again, but the errors seldom all lie one way.
  [[nodiscard]] double codesIn(std::size_t level) const {
    return std::min(firstCodes + static_cast<double>(level - 1), 4.0);
  }
};

struct TextureLatitude {
  double texels;  ///< How far a coordinate may be off, from having only a few bits below a texel.
  double linearCodes, srgbCodes;  ///< Of the filtered colour.
  LevelDrift drift;
  LevelChoice choice;
  double levels;  ///< How far the level of detail may be from that choice.
  LevelRule ownRule = LevelRule::Ideal;
};

/// Of the differences between the texels that are blended. Hardware rounds their weights to 8 bits.
inline constexpr double kTexelWeightError = 1.0 / 128;

struct ResolveLatitude {
  CodeError linear, srgb;          ///< From the mean of the stored samples.
  bool staysWithinSamples = true;  ///< So equal samples keep their code.
  bool mayAverageSrgbCodes = false;
  bool mayReadLinearAsSrgb = false;
};

struct Latitude {
  int subpixelBits;
  double snapError;  ///< In steps of the subpixel grid. Under 1, a corner may have only one place.
  bool knownTieRule;
  SetUpFrom corners;
  CodeError linear, srgb;
  ResolveLatitude resolve;
  /// With MSAA it may take a sample's depth from its mirror image, left to right, in the pixel.
  bool mirrorsSampleDepth = false;
  TextureLatitude texture;

  [[nodiscard]] constexpr double snapPixels() const { return snapError / (1 << subpixelBits); }
};

constexpr bool isDirect3D(Api api) { return api == Api::D3D9 || api == Api::D3D11; }

Latitude latitudeOf(Device device, Api api, EngineChoices choices = {});

/// The one that is asked for, or else the measured ones that the API allows, tightest first, and
/// then Device::Desktop and Device::Spec.
std::vector<Device> devicesFor(Api api, const ValidateOptions& options);

/// Those that may change the scene's picture, the usual one first.
std::vector<EngineChoices> choicesFor(const Scene& scene);

// No API bounds the total error of these steps. Each is our assumption, in units of a float's
// rounding error, and is tested on real drivers.
inline constexpr double kRounding = 0x1p-24;
/// Of a clip coordinate, relative to the sizes of the terms that are summed to make it.
inline constexpr double kTransformError = 4 * kRounding;
/// A clipper's new corner has the old ones' error, and the two roundings of one blend on top.
inline constexpr double kClippingGrowth = (kTransformError + 2 * kRounding) / kTransformError;
/// Of the divide and the viewport transform, relative to the picture's longer side.
inline constexpr double kViewportError = 4 * kRounding;
/// Of setting up a plane equation and evaluating it, relative to the sizes of its terms.
inline constexpr double kPlaneError = 4 * kRounding;
/// Of z/w in the depth buffer, which has 24 bits or is a float.
inline constexpr double kDepthError = 4 * kRounding;

/// Several bounds grow as 1 / (1 - feedback), and hold for any feedback under 1. They are given up
/// at this one, where they have grown tenfold.
inline constexpr double kMostFeedback = 0.9;

}  // namespace goldrast
