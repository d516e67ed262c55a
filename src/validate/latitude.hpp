// How far each device may stray from the exact picture. docs/validation.md says where each number
// comes from.
#pragma once

#include <vector>

#include "goldrast/validate.hpp"
#include "raster/device_rules.hpp"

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

struct TextureLatitude {
  double texels;  ///< How far a coordinate may be off, from having only a few bits below a texel.
  double levels;  ///< Likewise, for the level of detail.
  double linearCodes, srgbCodes;  ///< Of the filtered colour.
};

inline constexpr TextureLatitude kFineFiltering{1.0 / 256, 1.0 / 16, 0.6, 0.6};
/// Mesa blends linear texels in 8 bits, and cuts the fraction off each of three blends.
inline constexpr TextureLatitude kEightBitFiltering{1.0 / 256, 1.0 / 16, 3, 0.6};
inline constexpr TextureLatitude kCoarseFiltering{1.0 / 16, 1.0 / 8, 3, 0.6};

/// Of the differences between the texels that are blended. Hardware rounds their weights to 8 bits.
inline constexpr double kTexelWeightError = 1.0 / 128;

struct Latitude {
  int subpixelBits;
  double snapError;  ///< In steps of the subpixel grid. Under 1, a corner may have only one place.
  bool knownTieRule;
  SetUpFrom corners;
  CodeError linear, srgb;
  CodeError linearResolve, srgbResolve;  ///< From the mean of the stored samples.
  /// With MSAA it may take a sample's depth from its mirror image, left to right, in the pixel.
  bool mirrorsSampleDepth = false;
  TextureLatitude texture = kEightBitFiltering;

  [[nodiscard]] constexpr double snapPixels() const { return snapError / (1 << subpixelBits); }
};

constexpr bool isDirect3D(Api api) { return api == Api::D3D9 || api == Api::D3D11; }

constexpr Latitude latitudeOf(Device device, Api api) {
  const int bits = rulesOf(device).subpixelBits;
  switch (device) {
    case Device::Nvidia:
      return {.subpixelBits = bits,
              .snapError = 0.5,
              .knownTieRule = true,
              .corners = {.snapped = true},
              .linear = {0.565F, 0.501F},
              .srgb = {0.61F, 0.61F},
              .linearResolve = {0.501F, 0.501F},
              .srgbResolve = {1.6F, 0.9F},
              .texture = kFineFiltering};
    case Device::Mesa:
      return {.subpixelBits = bits,
              .snapError = 0.5,
              .knownTieRule = true,
              .corners = {.unsnapped = true},
              .linear = {0.505F, 0.505F},
              .srgb = {0.7F, 0.7F},
              .linearResolve = {1.001F, 1.001F},
              .srgbResolve = {1.001F, 1.001F}};
    case Device::SwiftShader:
      return {.subpixelBits = bits,
              .snapError = 0.5,
              .knownTieRule = true,
              .corners = {.snapped = true, .unclipped = true},
              .linear = {0.505F, 0.505F},
              .srgb = {1.5F, 1.5F},
              .linearResolve = {1.001F, 1.001F},
              .srgbResolve = {1.5F, 1.5F},
              .mirrorsSampleDepth = true,
              .texture = kCoarseFiltering};
    case Device::Desktop:
    case Device::Spec: break;
  }
  if (device == Device::Desktop || isDirect3D(api))
    return {.subpixelBits = 8,
            .snapError = 0.6,
            .knownTieRule = true,
            .corners = {.snapped = true, .unsnapped = true},
            .linear = {0.6F, 0.6F},
            .srgb = {0.7F, 0.7F},
            .linearResolve = {1.001F, 1.001F},
            .srgbResolve = {1.6F, 1.001F}};
  return {.subpixelBits = 4,
          .snapError = 1,
          .knownTieRule = false,
          .corners = {.snapped = true, .unsnapped = true, .unclipped = true},
          .linear = {0.999F, 0.999F},
          .srgb = {1.5F, 1.5F},
          .linearResolve = {1.001F, 1.001F},
          .srgbResolve = {1.6F, 1.5F},
          .mirrorsSampleDepth = true,
          .texture = kCoarseFiltering};
}

/// The one that is asked for, or else the measured ones that the API allows, tightest first, and
/// then Device::Desktop and Device::Spec.
inline std::vector<Device> devicesFor(Api api, const ValidateOptions& options) {
  if (options.device) return {*options.device};
  if (isDirect3D(api)) return {Device::Nvidia, Device::Mesa, Device::Desktop, Device::Spec};
  return {Device::Nvidia, Device::Mesa, Device::SwiftShader, Device::Desktop, Device::Spec};
}

// No API bounds the total error of these steps. Each is our assumption, in units of a float's
// rounding error, and is tested on real drivers.
inline constexpr double kRounding = 0x1p-24;
/// Of a clip coordinate, relative to the sizes of the terms that are summed to make it.
inline constexpr double kTransformError = 4 * kRounding;
/// Of the divide and the viewport transform, relative to the picture's longer side.
inline constexpr double kViewportError = 4 * kRounding;
/// Of setting up a plane equation and evaluating it, relative to the sizes of its terms.
inline constexpr double kPlaneError = 4 * kRounding;
/// Of z/w in the depth buffer, which has 24 bits or is a float.
inline constexpr double kDepthError = 4 * kRounding;

}  // namespace goldrast
