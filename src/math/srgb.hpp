#pragma once

namespace goldrast {

/// From the encoded value, 0 to 1, to linear light. It has the same bits on every machine.
constexpr double srgbToLinear(double value) {
  if (value <= 0.04045) return value / 12.92;
  const double base = (value + 0.055) / 1.055;
  double root = 1;  // base^0.4, by Newton's method
  for (int i = 0; i < 12; ++i) root = (4 * root + base * base / (root * root * root * root)) / 5;
  return base * base * root;
}

}  // namespace goldrast
