// The pixel stage for a batch of (triangle, x, y).
#pragma once

#include <array>
#include <bit>
#include <span>

#include "raster/surface_table.hpp"
#include "raster/tile.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {

/// Lighting is one long chain of square roots and divides, so several registers go through it at
/// once.
inline constexpr std::size_t kPackRegisters =
    kLanes == 1 ? 1 : std::min<std::size_t>(4, 32 / kLanes);
using Pack = Lanes<float, kPackRegisters>;
using IntPack = Lanes<std::int32_t, kPackRegisters>;

struct FragmentBatch {
  std::span<const Slot> slots;  ///< A whole number of packs, and at most kSlicePixels.
  const float* x;               ///< Pixels from `origin`.
  const float* y;
  glm::vec2 origin;
};

/// The colours of a FragmentBatch, each channel from 0 to 1.
struct alignas(64) ColorBatch {
  // The padding keeps the channels out of each other's cache sets.
  std::array<std::array<float, kSlicePixels + 16>, 4> channels;

  template <typename T>
  [[nodiscard]] HWY_INLINE Vec4<T> load(std::size_t i) const {
    return {T::load(&channels[0][i]), T::load(&channels[1][i]), T::load(&channels[2][i]),
            T::load(&channels[3][i])};
  }

  template <typename T>
  HWY_INLINE void store(std::size_t i, const Vec4<T>& color) {
    color.x.store(&channels[0][i]);
    color.y.store(&channels[1][i]);
    color.z.store(&channels[2][i]);
    color.w.store(&channels[3][i]);
  }
};

template <typename T>
HWY_INLINE Vec4<T> saturate(const Vec4<T>& color) {
  return {saturate(color.x), saturate(color.y), saturate(color.z), saturate(color.w)};
}

template <typename Steps>
class Shader {
 public:
  HWY_INLINE Shader(const Steps& steps, const Frame& frame, const SurfaceTable& surfaces)
      : steps_(steps), frame_(frame), surfaces_(surfaces) {}

  HWY_NOINLINE void shade(const FragmentBatch& batch, ColorBatch& colors) const {
    for (std::size_t i = 0; i < batch.slots.size(); i += Pack::kCount) {
      const Slot* const slots = &batch.slots[i];
      const Pack x = Pack::load(batch.x + i) + Pack(batch.origin.x);
      const Pack y = Pack::load(batch.y + i) + Pack(batch.origin.y);
      if (all(IntPack::load(slots) == IntPack(slots[0]))) {
        colors.store(i, saturate(shadeOneTriangle(slots[0], x, y)));
      } else {
        colors.store(i, saturate(shadeManyTriangles(slots, x, y)));
      }
    }
  }

 private:
  template <typename T>
  HWY_INLINE static Surface<T> broadcast(const Surface<float>& row) {
    Surface<T> surface;
#pragma GCC unroll 24
    for (std::size_t i = 0; i < row.size(); ++i) surface[i] = T(row[i]);
    return surface;
  }

  // Without per-pixel lighting, only the fields that a colour needs are read.
  template <bool LightsPixels>
  [[nodiscard]] HWY_INLINE Surface<Float> gather(const Slot* slots) const {
    std::array<const float*, kLanes> rows;
    for (std::size_t lane = 0; lane < kLanes; ++lane) rows[lane] = surfaces_[slots[lane]].data();
    Surface<Float> surface;
#pragma GCC unroll 6
    for (std::size_t i = 0; i < surface.size(); i += 4) {
      std::array<Float, 4> four{Float(0), Float(0), Float(0), Float(0)};
      if (LightsPixels || i < Surface<Float>::atAnchor(kColorVaryingCount)) {
        four = loadRows([&](std::size_t lane) GOLDRAST_INLINE_LAMBDA { return rows[lane] + i; });
      }
#pragma GCC unroll 4
      for (std::size_t j = 0; j < 4; ++j) surface[i + j] = four[j];
    }
    return surface;
  }

  [[nodiscard]] HWY_INLINE Vec4<Pack> light(std::int32_t draw, const Varyings<Pack>& in) const {
    if (draw == kAlreadyLit) return in.color();
    return pixelStage(steps_, frame_.draws[static_cast<std::size_t>(draw)].uniforms, in);
  }

  [[nodiscard]] HWY_INLINE Vec4<Pack> shadeOneTriangle(Slot slot, const Pack& x,
                                                       const Pack& y) const {
    if (slot == kBackgroundSlot) return vec4<Pack>(frame_.image.background);
    const Surface<float>& row = surfaces_[slot];
    return light(std::bit_cast<std::int32_t>(row[Surface<float>::kDraw]),
                 interpolate(broadcast<Pack>(row), x, y));
  }

  template <bool LightsPixels>
  HWY_INLINE Varyings<Pack> interpolateEach(const Slot* slots, const Pack& x, const Pack& y,
                                            IntPack& draws) const {
    Varyings<Pack> varyings;
    for (std::size_t k = 0; k < kPackRegisters; ++k) {
      const Surface<Float> surface = gather<LightsPixels>(slots + k * kLanes);
      const Varyings<Float> part = interpolate(surface, x[k], y[k]);
#pragma GCC unroll 6
      for (std::size_t i = 0; i < kVaryingCount; ++i) varyings[i].set(k, part[i]);
      draws.set(k, bitCast<std::int32_t>(surface[Surface<Float>::kDraw]));
    }
    return varyings;
  }

  // Lights the pack once for each draw in it.
  [[nodiscard]] HWY_INLINE Vec4<Pack> shadeManyTriangles(const Slot* slots, const Pack& x,
                                                         const Pack& y) const {
    IntPack draws;
    if (!frame_.lightsPixels) return interpolateEach<false>(slots, x, y, draws).color();
    const Varyings<Pack> varyings = interpolateEach<true>(slots, x, y, draws);
    Vec4<Pack> color = varyings.color();
    for (std::uint64_t unlit = laneBits(draws > IntPack(kAlreadyLit)); unlit != 0;) {
      const Surface<float>& row = surfaces_[slots[lowestLane(unlit)]];
      const auto draw = std::bit_cast<std::int32_t>(row[Surface<float>::kDraw]);
      const Mask<kPackRegisters> ours = draws == IntPack(draw);
      const Vec4<Pack> lit = light(draw, varyings);
      color = {select(ours, lit.x, color.x), select(ours, lit.y, color.y),
               select(ours, lit.z, color.z), select(ours, lit.w, color.w)};
      unlit &= ~laneBits(ours);
    }
    return color;
  }

  const Steps& steps_;
  const Frame& frame_;
  const SurfaceTable& surfaces_;
};

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
