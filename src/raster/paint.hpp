// The base colour: a texel times a vertex colour.
//
// Its varyings have a Surface of their own, so that objects with neither pay nothing for them.
#pragma once

#include "raster/sampler.hpp"
#include "raster/surface.hpp"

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

HWY_INLINE Vec3<Float> baseColor(const Uniforms& u, const Surface<Float>& paint, const Float& x,
                                 const Float& y) {
  using S = Surface<Float>;
  Varyings<Float> here = interpolate(paint, x, y);
  if (u.texels == nullptr) return here.first();
  Float w = relativeW(paint, x, y);
  const auto texcoord = [&](std::size_t i) GOLDRAST_INLINE_LAMBDA {
    Float fall = paint[S::atAnchor(i)] - here[i];
    return Texcoord{here[i], fma(fall, paint[S::kInvWSlopeX], paint[S::slopeX(i)]) * w,
                    fma(fall, paint[S::kInvWSlopeY], paint[S::slopeY(i)]) * w};
  };
  Vec3<Float> texel = Sampler(u).sample(texcoord(3), texcoord(4));
  return u.hasVertexColors ? texel * here.first() : texel;
}

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
