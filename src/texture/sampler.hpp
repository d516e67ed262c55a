// Texture filtering, with exact weights and a device's level of detail.
#pragma once

#include "math/power.hpp"
#include "math/shuffle.hpp"
#include "math/vector.hpp"
#include "texture/level_rule.hpp"
#include "texture/mip_chain.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {

/// One texture coordinate, and how much it changes from one pixel to the next.
struct Texcoord {
  Float value, alongX, alongY;
};

/// Where one register's texels are. Picking levels, finding texels and fetching them are each a
/// long chain of operations, so each runs in a loop of its own, where the chains of several
/// registers overlap.
struct Lookup {
  struct Quad {
    LaneArray<std::int32_t> top, bottom;  ///< The left texel of each row.
    Float right, down;                    ///< The shares of the others.
  };

  LaneArray<std::int32_t> finerLevel, coarserLevel;
  Quad finer, coarser;
  Float coarserShare;
  bool blendsLevels;
};

class Sampler {
 public:
  HWY_INLINE Sampler(const MipChain& chain, const TextureMap& map, LevelRule rule)
      : chain_(chain), map_(map), rule_(rule) {}

  HWY_INLINE void pickLevels(const Texcoord& u, const Texcoord& v, Lookup& lookup) const {
    Float lod = map_.filter == Filter::Trilinear ? levelOfDetail(u, v) : Float(0);
    Float finer = floor(lod);
    Mask<> blends = lod > finer;
    lookup.finerLevel = toInt(finer);
    lookup.coarserLevel = toInt(finer) + zeroUnless(blends, Int(1));
    lookup.blendsLevels = any(blends);
    lookup.coarserShare = lod - finer;
  }

  /// Any coordinates are safe, NaN too.
  HWY_INLINE void find(const Texcoord& u, const Texcoord& v, Lookup& lookup) const {
    Float s = wrapped(u.value, map_.wrapU);
    Float t = wrapped(v.value, map_.wrapV);
    if (map_.filter == Filter::Nearest) {
      lookup.finer.top = nearest(s, t);
      return;
    }
    findQuad(lookup.finerLevel, s, t, lookup.finer);
    if (lookup.blendsLevels) findQuad(lookup.coarserLevel, s, t, lookup.coarser);
  }

  [[nodiscard]] HWY_INLINE Vec3<Float> fetch(const Lookup& lookup) const {
    return filter(lookup) * Float(1.0F / MipChain::kWhite);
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

  // In texels.
  struct Step {
    Float u, v;

    [[nodiscard]] HWY_INLINE Float square() const { return fma(u, u, v * v); }
    [[nodiscard]] HWY_INLINE Float octagon() const {
      return fma(min(abs(u), abs(v)), Float(kOctagonShare), max(abs(u), abs(v)));
    }
  };

  [[nodiscard]] HWY_INLINE Float squaredScale(const Step& across, const Step& down) const {
    if (rule_ != LevelRule::Octagon) return max(across.square(), down.square());
    Float diagonal = max(Step{across.u + down.u, across.v + down.v}.octagon(),
                         Step{across.u - down.u, across.v - down.v}.octagon());
    Float scale = max(max(across.octagon(), down.octagon()), diagonal * Float(kDiagonalShare));
    return scale * scale;
  }

  // A float's bits are its exponent, and then how far it is toward the next power of two.
  HWY_INLINE static Float straightLog2(const Float& x) {
    return toFloat(bitCast<std::int32_t>(x) - bitCast<std::int32_t>(Float(1))) *
           Float(1.0F / (1 << kMantissaBits));
  }

  [[nodiscard]] HWY_INLINE Float levelOf(const Float& square) const {
    if (rule_ == LevelRule::StraightLogOfSquare) return straightLog2(square) * Float(0.5F);
    if (rule_ == LevelRule::StraightLogOfFourthPower)
      return straightLog2(square * square) * Float(0.25F);
    return log2(square) * Float(0.5F);
  }

  [[nodiscard]] HWY_INLINE Float levelOfDetail(const Texcoord& u, const Texcoord& v) const {
    Float width(static_cast<float>(chain_.levels[0].width));
    Float height(static_cast<float>(chain_.levels[0].height));
    Float square =
        squaredScale({u.alongX * width, v.alongX * height}, {u.alongY * width, v.alongY * height});
    return min(levelOf(min(max(square, Float(1)), Float(1e15F))),
               Float(static_cast<float>(chain_.levels.size() - 1)));
  }

  [[nodiscard]] HWY_INLINE Levels levelsAt(const LaneArray<std::int32_t>& indices) const {
    if (all(indices.lanes() == indices.broadcast(0))) {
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

  // From the two words of a MipChain::Texel.
  HWY_INLINE static Vec3<Float> lightOf(const Int& redAndGreen, const Int& blue) {
    return {toFloat(redAndGreen & Int(0xFFFF)), toFloat(shiftRight<16>(redAndGreen) & Int(0xFFFF)),
            bitCast<float>(blue)};
  }

  [[nodiscard]] HWY_INLINE Vec3<Float> blend(const Lookup::Quad& quad) const {
    const auto row = [&](const LaneArray<std::int32_t>& left) GOLDRAST_INLINE_LAMBDA {
      std::array<Int, 4> words = fourWordsAt(chain_.texels.data(), left);
      Vec3<Float> first = lightOf(words[0], words[1]);
      return fma(lightOf(words[2], words[3]) - first, quad.right, first);
    };
    Vec3<Float> top = row(quad.top);
    return fma(row(quad.bottom) - top, quad.down, top);
  }

  [[nodiscard]] HWY_INLINE Vec3<Float> filter(const Lookup& lookup) const {
    if (map_.filter == Filter::Nearest) {
      std::array<Int, 4> words = fourWordsAt(chain_.texels.data(), lookup.finer.top);
      return lightOf(words[0], words[1]);
    }
    Vec3<Float> color = blend(lookup.finer);
    if (!lookup.blendsLevels) return color;
    return fma(blend(lookup.coarser) - color, lookup.coarserShare, color);
  }

  [[nodiscard]] HWY_INLINE Int nearest(const Float& s, const Float& t) const {
    Levels level = levelsAt(Int(0));
    Int x = toInt(min(s * level.width, level.width - Float(1)));
    Int y = toInt(min(t * level.height, level.height - Float(1)));
    return y * level.pitch + x;
  }

  // In texels from the first one's centre. The last one's neighbour is a copy of the first.
  HWY_INLINE static Float placeIn(const Float& size, const Float& x, Wrap wrap) {
    Float place = fma(x, size, Float(-0.5F));
    if (wrap != Wrap::Repeat) return min(max(place, Float(0)), size - Float(1));
    Float around = place + zeroUnless(place < Float(0), size);
    return zeroUnless(around < size, around);
  }

  HWY_INLINE void findQuad(const LaneArray<std::int32_t>& index, const Float& s, const Float& t,
                           Lookup::Quad& quad) const {
    Levels level = levelsAt(index);
    Float x = placeIn(level.width, s, map_.wrapU);
    Float y = placeIn(level.height, t, map_.wrapV);
    Int top = level.first + toInt(y) * level.pitch + toInt(x);
    quad = {top, top + level.pitch, x - floor(x), y - floor(y)};
  }

  const MipChain& chain_;
  const TextureMap& map_;
  LevelRule rule_;
};

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
