// Tests of vectors and matrices that the scene's checks share.
#pragma once

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>

namespace goldrast {

template <glm::length_t Length>
bool isFinite(const glm::vec<Length, float>& v) {
  const glm::vec<Length, float> zeros(0);
  return glm::dot(v, zeros) == 0;  // NaN if any element is infinite or NaN
}

inline bool isFinite(const glm::mat4& m) {
  return isFinite(m[0]) && isFinite(m[1]) && isFinite(m[2]) && isFinite(m[3]);
}

inline bool isDirection(const glm::vec3& v) { return std::isnormal(glm::dot(v, v)); }

inline constexpr const char* kExpectedDirection =
    "expected a direction with a length between 1e-18 and 1e18";

/// True if the last row is 0 0 0 1, to within the rounding of an engine's matrix inverse.
template <typename T>
bool isAffine(const glm::mat<4, 4, T>& m) {
  return std::abs(m[0].w) + std::abs(m[1].w) + std::abs(m[2].w) + std::abs(m[3].w - 1) < T(1e-4);
}

inline constexpr const char* kExpectedAffine =
    "expected the translation at indices 12 to 14, and 0, 0, 0, 1 at indices 3, 7, 11 and 15; is "
    "the matrix transposed?";

}  // namespace goldrast
