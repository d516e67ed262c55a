#pragma once

#include <algorithm>
#include <limits>
#include <numbers>

namespace goldrast {

/// pow returns zero in place of results up to 2^-kPowCutoffBits, which is 2.4e-7 of an 8-bit code.
inline constexpr int kPowCutoffBits = 30;

/// The y of pow(x, y), with what pow can work out from it ahead of time.
struct Exponent {
  float value = 0;
  bool whole = true;  ///< Whole and small, so that repeated squaring beats the polynomial.
  float cutoff = -1;  ///< pow is zero for x up to this.

  constexpr Exponent() = default;

  /// `y` is finite and not negative.
  constexpr explicit Exponent(float y)
      : value(y), whole(y <= 1024 && y == static_cast<float>(static_cast<int>(y))) {
    if (y == 0) return;
    // (1 - t/16)^16 is just below e^-t, and is the same on every machine, unlike libm's exp.
    double x = std::max(0.0, 1 - kPowCutoffBits * std::numbers::ln2 / y / 16);
    for (int i = 0; i < 4; ++i) x *= x;
    cutoff = std::max(static_cast<float>(x * (1 - 0x1p-23)), std::numeric_limits<float>::min());
  }
};

}  // namespace goldrast
