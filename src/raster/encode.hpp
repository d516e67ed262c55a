// From linear colours to the target's 8-bit codes.
#pragma once

#include <bit>

#include "math/power.hpp"
#include "math/vector.hpp"
#include "pass/pass.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {

HWY_INLINE Float toSrgb(const Float& linear) {
  Float curve = fms(Float(1.055F), powByPolynomial(linear, 1 / 2.4F), Float(0.055F));
  return select(linear > Float(0.0031308F), curve, linear * Float(12.92F));
}

/// The code is in the low byte. The byte above it is zero; the rest are not.
HWY_INLINE Int toCode(const Float& value, ColorRounding rounding) {
  if (rounding == ColorRounding::TruncateTo12Bits) {
    Int fixed = toInt(value * Float(4096));
    return shiftRight<12>(fixed * Int(255) + Int(2047));
  }
  return bitCast<std::int32_t>(fma(value, Float(255), Float(kRoundingOffset)));
}

/// What a float target holds. NaN becomes 0, since its bits differ between machines.
HWY_INLINE Float floatSample(const Float& value) {
  return zeroUnless(value == value, value);  // NOLINT(misc-redundant-expression)
}

struct PixelFormat {
  Encoding encoding;
  ColorRounding rounding;
  bool alpha;
};

/// Each lane holds the bytes of an Rgba8.
HWY_INLINE Int encode(const Vec4<Float>& color, const PixelFormat& format) {
  static_assert(std::endian::native == std::endian::little);
  auto code = [&](const Float& channel) GOLDRAST_INLINE_LAMBDA {
    Float clamped = saturate(channel);
    return toCode(format.encoding == Encoding::Srgb ? toSrgb(clamped) : clamped, format.rounding);
  };
  Int alpha = format.alpha ? toCode(saturate(color.w), format.rounding) : Int(255);
  return (code(color.x) & Int(255)) | shiftLeft<8>(code(color.y) & Int(255)) |
         shiftLeft<16>(code(color.z)) | shiftLeft<24>(alpha);
}

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
