// pow for lanes, built from exact operations alone.
#pragma once

#include <bit>
#include <cstdint>
#include <numbers>

#include "math/exponent.hpp"
#include "math/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {

inline constexpr int kMantissaBits = 23;

/// Adding this to a float of size up to 2^22 rounds it to nearest even, into the sum's low bits.
inline constexpr float kRoundingOffset = 0x1.8p23F;

/// Horner's rule. The coefficient of the highest power comes first.
template <typename T, typename... Floats>
HWY_INLINE T polynomial(const T& x, float leading, Floats... rest) {
  T sum(leading);
  ((sum = fma(sum, x, T(rest))), ...);
  return sum;
}

/// For positive, normal x. The minimax polynomial is within 1.7e-7, relative to the result.
template <std::size_t K>
HWY_INLINE Lanes<float, K> log2(const Lanes<float, K>& x) {
  using T = Lanes<float, K>;
  using Bits = Lanes<std::int32_t, K>;
  // x = 2^e (1 + t), with 1 + t between sqrt(1/2) and sqrt(2).
  constexpr auto kSqrtHalf = std::bit_cast<std::int32_t>(std::numbers::sqrt2_v<float> / 2);
  Bits bits = bitCast<std::int32_t>(x);
  Bits e = shiftRight<kMantissaBits>(bits - Bits(kSqrtHalf));
  T t = bitCast<float>(bits - shiftLeft<kMantissaBits>(e)) - T(1);
  return fma(t,
             polynomial(t, -0.145811617F, 0.234042332F, -0.24887687F, 0.287098706F, -0.360239625F,
                        0.480923235F, -0.721352816F, 1.4426949F),
             toFloat(e));
}

/// For x from -125 to 127. The minimax polynomial is within 1e-7, relative to the result.
template <std::size_t K>
HWY_INLINE Lanes<float, K> exp2(const Lanes<float, K>& x) {
  using T = Lanes<float, K>;
  T rounded = x + T(kRoundingOffset);
  T t = x - (rounded - T(kRoundingOffset));
  T mantissa = polynomial(t, 0.00132647273F, 0.00967151299F, 0.0555073358F, 0.240222424F,
                          0.693147004F, 1.0F);
  return bitCast<float>(bitCast<std::int32_t>(mantissa) +
                        shiftLeft<kMantissaBits>(bitCast<std::int32_t>(rounded)));
}

template <typename T>
HWY_INLINE T powBySquaring(const T& x, unsigned y) {
  if (y == 0) return T(1);
  T result = x;
  for (unsigned bit = std::bit_floor(y) / 2; bit != 0; bit /= 2) {
    result = result * result;
    if ((y & bit) != 0) result = result * x;
  }
  return result;
}

template <typename T>
HWY_INLINE T powByPolynomial(const T& x, float y) {
  return exp2(min(max(T(y) * log2(x), T(-125)), T(127)));
}

/// x^y for x >= 0, with 0^0 = 1. Zero at and below the exponent's cutoff, which keeps denormals
/// away and lets a register with no highlight in it skip the work without changing any lane.
template <std::size_t K>
HWY_INLINE Lanes<float, K> pow(const Lanes<float, K>& x, const Exponent& y) {
  using T = Lanes<float, K>;
  Mask<K> matters = x > T(y.cutoff);
  if (!any(matters)) return T(0);
  if (y.whole) return powBySquaring(zeroUnless(matters, x), static_cast<unsigned>(y.value));
  return zeroUnless(matters, powByPolynomial(x, y.value));
}

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
