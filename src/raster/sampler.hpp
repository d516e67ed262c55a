// Texture filtering, with exact weights and the ideal level of detail.
#pragma once

#include "lighting/uniforms.hpp"
#include "math/power.hpp"
#include "math/shuffle.hpp"
#include "math/vector.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {

/// One texture coordinate, and how much it changes from one pixel to the next.
struct Texcoord {
  Float value, alongX, alongY;
};

class Sampler {
 public:
  HWY_INLINE explicit Sampler(const Uniforms& u)
      : chain_(*u.texels), map_(*u.material.texture), isSrgb_(u.texelEncoding == Encoding::Srgb) {}

  /// Any coordinates are safe, NaN too.
  [[nodiscard]] HWY_INLINE Vec3<Float> sample(const Texcoord& u, const Texcoord& v) const {
    Float s = wrapped(u.value, map_.wrapU);
    Float t = wrapped(v.value, map_.wrapV);
    if (map_.filter == Filter::Nearest) return nearest(s, t);
    Float lod = map_.filter == Filter::Trilinear ? levelOfDetail(u, v) : Float(0);
    Float finer = floor(lod);
    Vec3<Float> color = bilinear(toInt(finer), s, t);
    Mask<> blends = lod > finer;
    if (!any(blends)) return color;
    Vec3<Float> coarser = bilinear(toInt(finer) + zeroUnless(blends, Int(1)), s, t);
    return fma(coarser - color, lod - finer, color);
  }

 private:
  struct Levels {
    Float width, height;
    Int first, pitch;
  };

  // From 0 to 1. Filtering a mirrored texture is the same as folding, and then clamping.
  HWY_INLINE static Float wrapped(const Float& x, Wrap wrap) {
    if (wrap == Wrap::Repeat) return saturate(x - floor(x));
    if (wrap == Wrap::Clamp) return saturate(x);
    return saturate(abs(fma(round(x * Float(0.5F)), Float(-2), x)));
  }

  [[nodiscard]] HWY_INLINE Float levelOfDetail(const Texcoord& u, const Texcoord& v) const {
    Float width(static_cast<float>(chain_.levels[0].width));
    Float height(static_cast<float>(chain_.levels[0].height));
    const auto squaredStep = [&](const Float& du, const Float& dv) GOLDRAST_INLINE_LAMBDA {
      return fma(du * width, du * width, dv * height * (dv * height));
    };
    Float longest =
        max(max(squaredStep(u.alongX, v.alongX), squaredStep(u.alongY, v.alongY)), Float(1));
    return min(log2(min(longest, Float(1e30F))) * Float(0.5F),
               Float(static_cast<float>(chain_.levels.size() - 1)));
  }

  [[nodiscard]] HWY_INLINE Levels levelsAt(const Int& index) const {
    const LaneArray<std::int32_t> indices = index;
    if (all(index == indices.broadcast(0))) {
      const auto [width, height, first, pitch] = chain_.levels[static_cast<unsigned>(indices[0])];
      return {toFloat(Int(width)), toFloat(Int(height)), Int(first), Int(pitch)};
    }
    auto [width, height, first, pitch] = fourWordsAt(chain_.levels.data(), indices);
    return {toFloat(width), toFloat(height), first, pitch};
  }

  template <typename T>
  HWY_INLINE static std::array<Int, 4> fourWordsAt(const T* array,
                                                   const LaneArray<std::int32_t>& places) {
    auto [a, b, c, d] = loadRows([&](std::size_t lane) GOLDRAST_INLINE_LAMBDA {
      return reinterpret_cast<const float*>(array + static_cast<std::uint32_t>(places[lane]));
    });
    return {bitCast<std::int32_t>(a), bitCast<std::int32_t>(b), bitCast<std::int32_t>(c),
            bitCast<std::int32_t>(d)};
  }

  // The polynomial is within 0.012 of an sRGB code, and much faster than a table.
  [[nodiscard]] HWY_INLINE Float decode(const Int& bits) const {
    Float value = toFloat(bits & Int(255)) * Float(1.0F / 255);
    if (!isSrgb_) return value;
    return select(value > Float(0.04045F),
                  polynomial(value, 0.0855958701F, -0.303308297F, 0.663705556F, 0.520614995F,
                             0.0325721279F, 0.000924211569F),
                  value * Float(1 / 12.92F));
  }

  [[nodiscard]] HWY_INLINE Vec3<Float> colorOf(const Int& texel) const {
    return {decode(texel), decode(shiftRight<8>(texel)), decode(shiftRight<16>(texel))};
  }

  [[nodiscard]] HWY_INLINE Vec3<Float> nearest(const Float& s, const Float& t) const {
    Levels level = levelsAt(Int(0));
    Int x = toInt(min(s * level.width, level.width - Float(1)));
    Int y = toInt(min(t * level.height, level.height - Float(1)));
    return colorOf(fourWordsAt(chain_.texels.data(), y * level.pitch + x)[0]);
  }

  // In texels from the first one's centre. The last one's neighbour is a copy of the first.
  HWY_INLINE static Float placeIn(const Float& size, const Float& x, Wrap wrap) {
    Float place = fma(x, size, Float(-0.5F));
    if (wrap != Wrap::Repeat) return min(max(place, Float(0)), size - Float(1));
    Float around = place + zeroUnless(place < Float(0), size);
    return zeroUnless(around < size, around);
  }

  [[nodiscard]] HWY_INLINE Vec3<Float> bilinear(const Int& index, const Float& s,
                                                const Float& t) const {
    Levels level = levelsAt(index);
    Float x = placeIn(level.width, s, map_.wrapU);
    Float y = placeIn(level.height, t, map_.wrapV);
    Int topLeft = level.first + toInt(y) * level.pitch + toInt(x);
    const auto row = [&](const Int& left) GOLDRAST_INLINE_LAMBDA {
      std::array<Int, 4> texels = fourWordsAt(chain_.texels.data(), left);
      Vec3<Float> first = colorOf(texels[0]);
      return fma(colorOf(texels[1]) - first, x - floor(x), first);
    };
    Vec3<Float> top = row(topLeft);
    return fma(row(topLeft + level.pitch) - top, y - floor(y), top);
  }

  const MipChain& chain_;
  const TextureMap& map_;
  bool isSrgb_;
};

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
