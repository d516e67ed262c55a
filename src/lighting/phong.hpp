// The `phong` and `blinn-phong` models.
#pragma once

#include "lighting/steps.hpp"
#include "math/power.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {

/// The colour at world position P with normal N, not clamped.
template <typename T, typename Steps, typename Base = White>
HWY_INLINE Vec4<T> phong(const Steps& steps, const Uniforms& u, const Vec3<T>& P, const Vec3<T>& N,
                         const Base& base = {}) {
  Vec3<T> V = steps.view(u, P);
  Vec4<T> color =
      vec4(vec3<T>(u.material.emissive) + steps.template ambient<T>(u, base).xyz(), T(0));
  for (const Light& light : u.lights) {
    auto [L, fade, lightColor] = steps.light(light, P);
    T NdotL = dot(N, L);
    T cosine = u.material.model == LightingModel::Phong ? dot(steps.reflection(N, L, NdotL), V)
                                                        : dot(N, steps.halfVector(L, V));
    T d = steps.diffuse(NdotL);
    T s = steps.gate(u, NdotL, steps.highlight(u, cosine));
    color = steps.combine(u, base, color, lightColor, fade * d, fade * s);
  }
  return vec4(color.xyz(), T(u.material.diffuse.a));
}

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
