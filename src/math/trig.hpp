// Trigonometry from + - * / and sqrt alone. libm's last bit differs between machines, and these
// values reach pixels.
#pragma once

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <numbers>

namespace goldrast {

struct SinCos {
  double sin;
  double cos;
};

/// Exact at multiples of 90 degrees, and within 1e-15 elsewhere.
inline SinCos sinCosDegrees(double degrees) {
  int quadrant = 0;
  const double x = std::remquo(degrees, 90.0, &quadrant) * (std::numbers::pi / 180);
  double sinOverX = 1;
  double cos = 1;
  for (int n = 16; n > 0; n -= 2) {  // Taylor's series
    sinOverX = 1 - sinOverX * x * x / (n * (n + 1));
    cos = 1 - cos * x * x / (n * (n - 1));
  }
  const double sin = sinOverX * x;
  switch (quadrant & 3) {
    case 0: return {sin, cos};
    case 1: return {cos, -sin};
    case 2: return {-sin, -cos};
    default: return {-cos, sin};
  }
}

inline double tanDegrees(double degrees) {
  auto [sin, cos] = sinCosDegrees(degrees);
  return sin / cos;
}

/// Counter-clockwise about an axis of length 1.
inline glm::dmat3 rotationAbout(const glm::dvec3& axis, double degrees) {
  const auto [sin, cos] = sinCosDegrees(degrees);
  glm::dmat3 rotation(1);
  for (int i = 0; i < 3; ++i)
    rotation[i] =
        rotation[i] * cos + glm::cross(axis, rotation[i]) * sin + axis * (axis[i] * (1 - cos));
  return rotation;
}

/// In radians, within 7e-5 (Abramowitz and Stegun, 4.4.45).
inline double roughAcos(double cosine) {
  const double x = std::min(std::abs(cosine), 1.0);
  const double angle =
      std::sqrt(1 - x) * (1.5707288 + x * (-0.2121144 + x * (0.0742610 - x * 0.0187293)));
  return cosine < 0 ? std::numbers::pi - angle : angle;
}

}  // namespace goldrast
