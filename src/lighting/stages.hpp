// The vertex and pixel stages: which part of a model runs where, for each shading rate.
#pragma once

#include <array>
#include <cstddef>

#include "lighting/phong.hpp"
#include "lighting/varyings.hpp"
#include "lighting/xna_specular.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {

/// What is interpolated across a triangle: two vectors, or a colour if it was lit per vertex.
template <typename T>
struct Varyings : std::array<T, kVaryingCount> {
  HWY_INLINE static Varyings of(const Vec3<T>& a, const Vec3<T>& b) {
    return {{a.x, a.y, a.z, b.x, b.y, b.z}};
  }
  HWY_INLINE static Varyings of(const Vec4<T>& color) {
    return of(color.xyz(), {color.w, T(0), T(0)});
  }

  [[nodiscard]] HWY_INLINE Vec3<T> threeFrom(std::size_t first) const {
    return {(*this)[first], (*this)[first + 1], (*this)[first + 2]};
  }
  [[nodiscard]] HWY_INLINE Vec3<T> position() const { return threeFrom(varying::kPosition); }
  [[nodiscard]] HWY_INLINE Vec3<T> normal() const { return threeFrom(varying::kNormal); }
  [[nodiscard]] HWY_INLINE Vec3<T> rgb() const { return threeFrom(varying::kRed); }
  [[nodiscard]] HWY_INLINE Vec4<T> color() const { return vec4(rgb(), (*this)[varying::kAlpha]); }
};

/// From a position and a normal in object space. Under flat shading the normal is the face's.
template <typename T, typename Steps>
HWY_INLINE Varyings<T> vertexStage(const Steps& steps, const Uniforms& u, const Vec3<T>& position,
                                   const Vec3<T>& normal) {
  const Shading shading = u.material.shading;
  Vec3<T> P = transformPoint(u.world, position).xyz();
  if (u.material.model == LightingModel::XnaSpecular) {
    Vec3<T> N = shading == Shading::Flat ? steps.worldNormal(u, normal) : xnaNormal(u, normal);
    Vec3<T> V = xnaView(u, P);
    if (shading == Shading::Vertex) return Varyings<T>::of(xnaSpecular(steps, u, N, V));
    return Varyings<T>::of(N, V);
  }
  Vec3<T> N = steps.worldNormal(u, normal);
  if (shading == Shading::Vertex) return Varyings<T>::of(phong(steps, u, P, N));
  return Varyings<T>::of(P, N);
}

template <typename T, typename Steps, typename Base>
HWY_INLINE Vec4<T> litColor(const Steps& steps, const Uniforms& u, const Varyings<T>& in,
                            const Base& base) {
  if (u.material.shading == Shading::Vertex) return in.color() * base;
  if (u.material.model == LightingModel::XnaSpecular) {
    return xnaSpecular(steps, u, in.threeFrom(varying::kXnaNormal), in.threeFrom(varying::kXnaView),
                       base);
  }
  return phong(steps, u, in.position(), steps.normal(in.normal()), base);
}

/// The colour of a pixel, not clamped. `base` is its texel times its vertex colour.
template <typename T, typename Steps, typename Base = White>
HWY_INLINE Vec4<T> pixelStage(const Steps& steps, const Uniforms& u, const Varyings<T>& in,
                              const Base& base = {}) {
  return steps.output(u, litColor(steps, u, in, base));
}

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
