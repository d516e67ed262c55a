// The base colour: a texel times a vertex colour.
//
// Its varyings have a Surface of their own, so that objects with neither pay nothing for them.
#pragma once

#include "raster/surface.hpp"
#include "texture/sampler.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {

/// The colour, and then u and v.
HWY_INLINE Varyings<Corners> paintVaryings(const TriangleBatch& batch) {
  const Uniforms& u = batch.draw().uniforms;
  Vec3<Corners> zero = vec3<Corners>(glm::vec3(0));
  Vec3<Corners> texcoords = u.texels != nullptr ? batch.texcoords() : zero;
  return Varyings<Corners>::of(u.hasVertexColors ? batch.colors() : zero,
                               {texcoords.x, texcoords.y, zero.z});
}

/// One register's paint, before its texels are fetched.
struct Paint {
  Vec3<Float> color;
  Texcoord u, v;
  Lookup lookup;
};

HWY_INLINE void interpolatePaint(const Uniforms& u, const Surface<Float>& surface, const Float& x,
                                 const Float& y, Paint& paint) {
  using S = Surface<Float>;
  if (u.hasVertexColors) paint.color = interpolate(surface, x, y).rgb();
  if (u.texels == nullptr) return;
  Varyings<Float> here = interpolate(surface, x, y);
  Float w = relativeW(surface, x, y);
  const auto texcoord = [&](std::size_t i) GOLDRAST_INLINE_LAMBDA {
    Float fall = surface[S::atAnchor(i)] - here[i];
    return Texcoord{here[i], fma(fall, surface[S::kInvWSlopeX], surface[S::slopeX(i)]) * w,
                    fma(fall, surface[S::kInvWSlopeY], surface[S::slopeY(i)]) * w};
  };
  paint.u = texcoord(varying::kU);
  paint.v = texcoord(varying::kV);
}

/// Leaves each one's base colour in its `color`.
HWY_NOINLINE inline void applyTexture(const Uniforms& u, LevelRule rule, std::span<Paint> paints) {
  const Sampler sampler(*u.texels, *u.texture, rule);
  for (Paint& paint : paints) sampler.pickLevels(paint.u, paint.v, paint.lookup);
  for (Paint& paint : paints) sampler.find(paint.u, paint.v, paint.lookup);
  for (Paint& paint : paints) {
    Vec3<Float> texel = sampler.fetch(paint.lookup);
    paint.color = u.hasVertexColors ? texel * paint.color : texel;
  }
}

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
