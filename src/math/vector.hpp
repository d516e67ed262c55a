// Vectors over any number type T.
//
// A number type has a constructor from float, + - * /, fma, fms, sqrt, min, max, comparisons that
// give masks, select, and pow with an Exponent. It may overload normalize.
#pragma once

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include "math/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {

template <typename T>
struct Vec3 {
  T x, y, z;
};

template <typename T>
struct Vec4 {
  T x, y, z, w;

  [[nodiscard]] HWY_INLINE Vec3<T> xyz() const { return {x, y, z}; }
};

/// The first three components of a constant, as numbers of type T.
template <typename T, glm::length_t Length>
HWY_INLINE Vec3<T> vec3(const glm::vec<Length, float>& v) {
  return {T(v.x), T(v.y), T(v.z)};
}

template <typename T>
HWY_INLINE Vec4<T> vec4(const glm::vec4& v) {
  return {T(v.x), T(v.y), T(v.z), T(v.w)};
}

template <typename T>
HWY_INLINE Vec4<T> vec4(const Vec3<T>& v, const T& w) {
  return {v.x, v.y, v.z, w};
}

template <typename T>
HWY_INLINE Vec3<T> operator+(const Vec3<T>& a, const Vec3<T>& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}

template <typename T>
HWY_INLINE Vec3<T> operator-(const Vec3<T>& a, const Vec3<T>& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

template <typename T>
HWY_INLINE Vec3<T> operator-(const Vec3<T>& a) {
  return {-a.x, -a.y, -a.z};
}

template <typename T>
HWY_INLINE Vec3<T> operator*(const Vec3<T>& a, const Vec3<T>& b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}

template <typename T>
HWY_INLINE Vec4<T> operator*(const Vec4<T>& a, const Vec4<T>& b) {
  return vec4(a.xyz() * b.xyz(), a.w * b.w);
}

template <typename T>
HWY_INLINE Vec3<T> operator*(const Vec3<T>& a, const T& s) {
  return {a.x * s, a.y * s, a.z * s};
}

/// a * s + b
template <typename T>
HWY_INLINE Vec3<T> fma(const Vec3<T>& a, const T& s, const Vec3<T>& b) {
  return {fma(a.x, s, b.x), fma(a.y, s, b.y), fma(a.z, s, b.z)};
}

template <typename T>
HWY_INLINE Vec4<T> fma(const Vec4<T>& a, const T& s, const Vec4<T>& b) {
  return vec4(fma(a.xyz(), s, b.xyz()), fma(a.w, s, b.w));
}

/// a * s - b
template <typename T>
HWY_INLINE Vec3<T> fms(const Vec3<T>& a, const T& s, const Vec3<T>& b) {
  return {fms(a.x, s, b.x), fms(a.y, s, b.y), fms(a.z, s, b.z)};
}

template <typename T>
HWY_INLINE T dot(const Vec3<T>& a, const Vec3<T>& b) {
  return fma(a.z, b.z, fma(a.y, b.y, a.x * b.x));
}

template <typename T>
HWY_INLINE Vec3<T> cross(const Vec3<T>& a, const Vec3<T>& b) {
  return {fms(a.y, b.z, a.z * b.y), fms(a.z, b.x, a.x * b.z), fms(a.x, b.y, a.y * b.x)};
}

template <typename T>
HWY_INLINE T length(const Vec3<T>& v) {
  return sqrt(dot(v, v));
}

/// NaN for the zero vector, as on a GPU.
template <typename T>
HWY_INLINE Vec3<T> normalize(const Vec3<T>& v) {
  return v * (T(1) / length(v));
}

template <typename T>
HWY_INLINE Vec4<T> normalize(const Vec4<T>& v) {
  T scale = T(1) / sqrt(fma(v.w, v.w, dot(v.xyz(), v.xyz())));
  return vec4(v.xyz() * scale, v.w * scale);
}

/// Clamps to 0..1, and takes NaN to 0.
template <typename T>
HWY_INLINE T saturate(const T& x) {
  return min(max(x, T(0)), T(1));
}

/// m * (p, 1)
template <typename T>
HWY_INLINE Vec4<T> transformPoint(const glm::mat4& m, const Vec3<T>& p) {
  return fma(vec4<T>(m[2]), p.z, fma(vec4<T>(m[1]), p.y, fma(vec4<T>(m[0]), p.x, vec4<T>(m[3]))));
}

/// The upper left 3x3 of m, times v.
template <typename T, typename Matrix>
HWY_INLINE Vec3<T> transformVector(const Matrix& m, const Vec3<T>& v) {
  return fma(vec3<T>(m[2]), v.z, fma(vec3<T>(m[1]), v.y, vec3<T>(m[0]) * v.x));
}

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
