// The named steps that the equations are made of. docs/lighting.md uses the same symbols.
//
// T is any number type (math/vector.hpp). A step may branch on the scene, but never on a T: a T
// may hold many pixels, or a range of values. Another policy may replace any steps, so no step
// relies on a vector from another one having length 1.
#pragma once

#include <variant>

#include "lighting/uniforms.hpp"
#include "math/power.hpp"
#include "math/vector.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {

/// A light as it arrives at a point.
template <typename T>
struct Incoming {
  Vec3<T> L;
  T fade;
  Color color;
};

/// The base colour of a surface with no texture and no vertex colours. Any other is a Vec3.
struct White {};

template <typename T>
HWY_INLINE Vec4<T> operator*(const Vec4<T>& color, White /*base*/) {
  return color;
}

template <typename T>
HWY_INLINE Vec4<T> operator*(const Vec4<T>& color, const Vec3<T>& base) {
  return vec4(color.xyz() * base, color.w);
}

/// The steps as they should be. It holds nothing, so passing it costs nothing.
struct PlainSteps {
  /// N at a vertex, from the mesh's normal.
  template <typename T>
  HWY_INLINE Vec3<T> worldNormal(const Uniforms& u, const Vec3<T>& normal) const {
    return normalize(transformVector(u.normalMatrix, normal));
  }

  /// N at a pixel: interpolation shortens it.
  template <typename T>
  HWY_INLINE Vec3<T> normal(const Vec3<T>& interpolated) const {
    return normalize(interpolated);
  }

  /// V
  template <typename T>
  HWY_INLINE Vec3<T> view(const Uniforms& u, const Vec3<T>& P) const {
    return normalize(vec3<T>(u.eye) - P);
  }

  /// L and fade
  template <typename T>
  HWY_INLINE Incoming<T> light(const Light& source, const Vec3<T>& P) const {
    if (const auto* sun = std::get_if<DirectionalLight>(&source)) {
      return {normalize(vec3<T>(sun->toLight)), T(1), sun->color};
    }
    const auto& lamp = *std::get_if<PointLight>(&source);
    Vec3<T> toLight = vec3<T>(lamp.position) - P;
    Vec3<T> L = normalize(toLight);
    T fade(1);
    if (const glm::vec3 a = lamp.attenuation; a != glm::vec3(1, 0, 0)) {
      T d = length(toLight);
      fade = T(1) / fma(fma(T(a[2]), d, T(a[1])), d, T(a[0]));
    }
    if (lamp.cone) fade = fade * spot(*lamp.cone, L);
    return {L, fade, lamp.color};
  }

  template <typename T>
  HWY_INLINE static T spot(const Cone& cone, const Vec3<T>& L) {
    T cosine = -dot(L, normalize(vec3<T>(cone.direction)));
    if (cone.cosInner == cone.cosOuter) return select(cosine > T(cone.cosOuter), T(1), T(0));
    T t = saturate((cosine - T(cone.cosOuter)) * T(1 / (cone.cosInner - cone.cosOuter)));
    return t * t * (T(3) - t - t);
  }

  /// H
  template <typename T>
  HWY_INLINE Vec3<T> halfVector(const Vec3<T>& L, const Vec3<T>& V) const {
    return normalize(L + V);
  }

  /// R = 2 (N·L) N - L
  template <typename T>
  HWY_INLINE Vec3<T> reflection(const Vec3<T>& N, const Vec3<T>& L, const T& NdotL) const {
    return fms(N, NdotL + NdotL, L);
  }

  /// d
  template <typename T>
  HWY_INLINE T diffuse(const T& NdotL) const {
    return max(NdotL, T(0));
  }

  /// s, before the gate
  template <typename T>
  HWY_INLINE T highlight(const Uniforms& u, const T& cosine) const {
    return pow(max(cosine, T(0)), u.shininess);
  }

  /// A light behind the surface makes no highlight.
  template <typename T>
  HWY_INLINE T gate(const Uniforms& u, const T& NdotL, const T& s) const {
    return u.gate == SpecularGate::None ? s : select(NdotL > T(0), s, T(0));
  }

  /// Shows a policy a vector that was made outside the steps.
  template <typename T>
  HWY_INLINE void inspect(const char* /*name*/, const Vec3<T>& /*value*/) const {}

  template <typename T, typename Base>
  HWY_INLINE Vec4<T> ambient(const Uniforms& u, const Base& base) const {
    return vec4<T>(u.material.ambient) * vec4<T>(u.sceneAmbient) * base;
  }

  /// sum + lightColor (base diffuse d + specular s)
  template <typename T, typename Base>
  HWY_INLINE Vec4<T> combine(const Uniforms& u, const Base& base, const Vec4<T>& sum,
                             const Color& lightColor, const T& d, const T& s) const {
    Vec4<T> diffuse = vec4<T>(lightColor) * vec4<T>(u.material.diffuse) * base;
    Vec4<T> specular = vec4<T>(lightColor) * vec4<T>(u.material.specular);
    return fma(specular, s, fma(diffuse, d, sum));
  }

  /// What the pixel stage writes.
  template <typename T>
  HWY_INLINE Vec4<T> output(const Uniforms& u, const Vec4<T>& color) const {
    if (u.inverseGamma.value == 1) return color;
    return {pow(max(color.x, T(0)), u.inverseGamma), pow(max(color.y, T(0)), u.inverseGamma),
            pow(max(color.z, T(0)), u.inverseGamma), color.w};
  }
};

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
