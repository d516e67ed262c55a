// The `xna-specular` model: a much-copied XNA effect, with its quirks kept (docs/lighting.md).
#pragma once

#include <variant>

#include "lighting/steps.hpp"
#include "math/power.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {

/// N goes through the world matrix, not its inverse transpose.
template <typename T>
HWY_INLINE Vec3<T> xnaNormal(const Uniforms& u, const Vec3<T>& normal) {
  return normalize(transformVector(u.world, normal));
}

/// The effect subtracts a point with w = 1 from an eye with w = 0, and normalises all four.
template <typename T>
HWY_INLINE Vec3<T> xnaView(const Uniforms& u, const Vec3<T>& P) {
  return normalize(vec4(vec3<T>(u.eye) - P, T(-1))).xyz();
}

/// The colour for N and V as they arrive. There is no gate, and alpha is lit like the rest.
template <typename T, typename Steps, typename Base = White>
HWY_INLINE Vec4<T> xnaSpecular(const Steps& steps, const Uniforms& u, const Vec3<T>& N,
                               const Vec3<T>& V, const Base& base = {}) {
  const auto& light = std::get<DirectionalLight>(u.lights.front());
  Vec3<T> L = normalize(vec4<T>(light.toLight)).xyz();
  steps.inspect("N", N);
  steps.inspect("V", V);
  steps.inspect("L", L);
  T d = min(steps.diffuse(dot(N, L)), T(1));
  Vec3<T> R = normalize(steps.reflection(N, L, d));
  T s = min(steps.highlight(u, dot(R, V)), T(1));
  return steps.combine(u, base, steps.template ambient<T>(u, base), light.color, d, s);
}

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
