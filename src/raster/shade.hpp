// The pixel stage for a batch of (triangle, x, y).
//
// It makes two passes. The first interpolates each register's varyings into memory. The second
// lights them draw by draw, several registers at a time, and leaves colours in their place. Both
// sort registers into kinds first, so that their loops have no branch that is hard to predict.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <span>

#include "raster/surface_table.hpp"
#include "raster/tile.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {

/// Lighting is one long chain of square roots and divides, so several registers go through at once.
inline constexpr std::size_t kPackSize = kLanes == 1 ? 1 : 4;
using Pack = Lanes<float, kPackSize>;

struct FragmentBatch {
  std::span<const Slot> slots;  ///< A whole number of registers, and at most kSlicePixels.
  const float* x;               ///< Pixels from `origin`.
  const float* y;
  glm::vec2 origin;
};

/// The varyings of a FragmentBatch while it is shaded, and then its colours, not clamped.
class ShadedBatch {
 public:
  struct Register {
    Varyings<Float> varyings;
    Int draw;  ///< What is still to light each lane, or kAlreadyLit.
  };

  [[nodiscard]] HWY_INLINE Register& operator[](std::size_t i) { return registers_[i]; }

  /// `offset` counts fragments, and is the first of a register.
  [[nodiscard]] HWY_INLINE Vec4<Float> color(std::size_t offset) const {
    assert(offset % kLanes == 0);
    return registers_[offset / kLanes].varyings.color();
  }

  [[nodiscard]] HWY_INLINE Float& channel(std::size_t offset, std::size_t index) {
    return registers_[offset / kLanes].varyings[index];
  }

  /// Of one fragment.
  [[nodiscard]] HWY_INLINE float& value(std::size_t offset, std::size_t index) {
    return reinterpret_cast<float*>(&channel(offset, index))[offset % kLanes];
  }

 private:
  std::array<Register, kSlicePixels / kLanes> registers_;
};

template <typename Steps>
class Lighter {
 public:
  HWY_INLINE Lighter(const Steps& steps, const Pass& pass, const SurfaceTable& surfaces)
      : steps_(steps), pass_(pass), surfaces_(surfaces.lighting()), paints_(surfaces.paint()) {}

  void shade(const FragmentBatch& batch, ShadedBatch& out) const {
    assert(batch.slots.size() % kLanes == 0 && batch.slots.size() <= kSlicePixels);
    if (batch.slots.size() == kSlicePixels && isOneTriangle(batch.slots) &&
        !isPaintedAt(batch.slots[0]))
      return shadeOneTriangle(batch, out);
    constexpr std::size_t kMostRegisters = std::numeric_limits<RegisterSet>::digits;
    for (std::size_t first = 0; first < batch.slots.size(); first += kMostRegisters * kLanes) {
      const std::size_t count = std::min(kMostRegisters * kLanes, batch.slots.size() - first);
      const FragmentBatch part{batch.slots.subspan(first, count), batch.x + first, batch.y + first,
                               batch.origin};
      Register* const registers = &out[first / kLanes];
      if (pass_.lightsPixels) {
        lightAll(interpolateAll<kVaryingCount>(part, registers), part, registers);
      } else {
        interpolateAll<kColorVaryingCount>(part, registers);
      }
    }
  }

 private:
  using Register = ShadedBatch::Register;
  using Rows = SurfaceTable::Rows;
  using RegisterSet = std::uint64_t;

  HWY_INLINE static bool isOneTriangle(std::span<const Slot> slots) {
    if (slots.front() != slots.back()) return false;
    Int differences(0);
    for (std::size_t i = 0; i < slots.size(); i += kLanes)
      differences = differences | (Int::load(&slots[i]) ^ Int(slots[0]));
    return all(differences == Int(0));
  }

  [[nodiscard]] HWY_INLINE bool isPaintedAt(Slot slot) const {
    const auto draw = std::bit_cast<std::int32_t>(surfaces_[slot][Surface<float>::kDraw]);
    return draw != kAlreadyLit && isPainted(pass_.draws[static_cast<std::size_t>(draw)].uniforms);
  }

  // With nothing to sort, one pass does it.
  HWY_NOINLINE void shadeOneTriangle(const FragmentBatch batch,
                                     ShadedBatch& HWY_RESTRICT out) const {
    const Surface<float> row = surfaces_[batch.slots[0]];
    const auto draw = std::bit_cast<std::int32_t>(row[Surface<float>::kDraw]);
    for (std::size_t i = 0; i < batch.slots.size(); i += Pack::kCount) {
      Varyings<Pack> varyings =
          interpolate(broadcast<Pack>(row), Pack::load(batch.x + i) + Pack(batch.origin.x),
                      Pack::load(batch.y + i) + Pack(batch.origin.y));
      if (draw != kAlreadyLit)
        varyings = Varyings<Pack>::of(
            pixelStage(steps_, pass_.draws[static_cast<std::size_t>(draw)].uniforms, varyings));
#pragma GCC unroll 8
      for (std::size_t k = 0; k < kPackSize; ++k) {
#pragma GCC unroll 4
        for (std::size_t v = 0; v < kColorVaryingCount; ++v)
          out[i / kLanes + k].varyings[v] = varyings[v][k];
      }
    }
  }

  template <typename Visit>
  HWY_INLINE static void forEach(RegisterSet set, const Visit& visit) {
    for (; set != 0; set &= set - 1) visit(lowestLane(set));
  }

  template <typename T>
  HWY_INLINE static Surface<T> broadcast(const Surface<float>& row) {
    Surface<T> surface;
#pragma GCC unroll 24
    for (std::size_t i = 0; i < row.size(); ++i) surface[i] = T(row[i]);
    return surface;
  }

  HWY_INLINE static Surface<Float> fetchTwo(const Rows& table, const Slot* slots) {
    Mask<> isFirst = Int::load(slots) == Int(slots[0]);
    const Surface<float>& first = table[slots[0]];
    const Surface<float>& last = table[slots[kLanes - 1]];
    Surface<Float> surface;
#pragma GCC unroll 24
    for (std::size_t i = 0; i < surface.size(); ++i)
      surface[i] = select(isFirst, Float(first[i]), Float(last[i]));
    return surface;
  }

  HWY_INLINE static Surface<Float> fetchMany(const Rows& table, const Slot* slots) {
    std::array<const float*, kLanes> rows;
#pragma GCC unroll 16
    for (std::size_t lane = 0; lane < kLanes; ++lane) rows[lane] = table[slots[lane]].data();
    Surface<Float> surface;
#pragma GCC unroll 6
    for (std::size_t i = 0; i < surface.size(); i += 4) {
      auto four = loadRows([&](std::size_t lane) GOLDRAST_INLINE_LAMBDA { return rows[lane] + i; });
#pragma GCC unroll 4
      for (std::size_t j = 0; j < 4; ++j) surface[i + j] = four[j];
    }
    return surface;
  }

  // Works out only the first `Count` varyings. Returns the registers that are not all background.
  template <std::size_t Count>
  HWY_NOINLINE RegisterSet interpolateAll(const FragmentBatch batch,
                                          Register* HWY_RESTRICT registers) const {
    const Slot* const slots = batch.slots.data();
    RegisterSet every = 0;
    RegisterSet covered = 0;
    RegisterSet several = 0;
    RegisterSet many = 0;
    const std::size_t count = batch.slots.size() / kLanes;
    for (std::size_t i = count; i-- > 0;) {
      const Slot* const own = slots + i * kLanes;
      Mask<> isFirst = Int::load(own) == Int(own[0]);
      const bool one = all(isFirst);
      covered = 2 * covered +
                (static_cast<unsigned>(!one) | static_cast<unsigned>(own[0] != kBackgroundSlot));
      every = 2 * every + 1;
      several = 2 * several + !one;
      many = 2 * many + !all(isFirst | (Int::load(own) == Int(own[kLanes - 1])));
    }

    auto finish = [&](std::size_t i, const Surface<Float>& surface) GOLDRAST_INLINE_LAMBDA {
      Varyings<Float> varyings =
          interpolate(surface, Float::load(batch.x + i * kLanes) + Float(batch.origin.x),
                      Float::load(batch.y + i * kLanes) + Float(batch.origin.y));
#pragma GCC unroll 6
      for (std::size_t v = 0; v < Count; ++v) registers[i].varyings[v] = varyings[v];
      if (Count == kVaryingCount)
        registers[i].draw = bitCast<std::int32_t>(surface[Surface<Float>::kDraw]);
    };
    Varyings<Float> background = Varyings<Float>::of(vec4<Float>(pass_.image.background));
    forEach(every & ~covered, [&](std::size_t i) GOLDRAST_INLINE_LAMBDA {
#pragma GCC unroll 4
      for (std::size_t v = 0; v < kColorVaryingCount; ++v) registers[i].varyings[v] = background[v];
    });
    forEach(covered & ~several, [&](std::size_t i) GOLDRAST_INLINE_LAMBDA {
      finish(i, broadcast<Float>(surfaces_[slots[i * kLanes]]));
    });
    forEach(several & ~many, [&](std::size_t i) GOLDRAST_INLINE_LAMBDA {
      finish(i, fetchTwo(surfaces_, slots + i * kLanes));
    });
    forEach(many, [&](std::size_t i) GOLDRAST_INLINE_LAMBDA {
      finish(i, fetchMany(surfaces_, slots + i * kLanes));
    });
    return covered;
  }

  HWY_INLINE void lightAll(RegisterSet unlit, const FragmentBatch& batch,
                           Register* registers) const {
    while (unlit != 0) {
      const std::int32_t draw = maxOfLanes(registers[lowestLane(unlit)].draw);
      std::array<Register*, std::numeric_limits<RegisterSet>::digits + kPackSize> ours;
      std::size_t count = 0;
      RegisterSet others = 0;
      forEach(unlit, [&](std::size_t i) GOLDRAST_INLINE_LAMBDA {
        Mask<> matches = registers[i].draw == Int(draw);
        ours[count] = &registers[i];
        count += any(matches);
        others |= RegisterSet{any((registers[i].draw > Int(kAlreadyLit)) & !matches)} << i;
      });
      if (draw != kAlreadyLit) {
        std::fill_n(&ours[count], kPackSize - 1, ours[count - 1]);
        if (isPainted(pass_.draws[static_cast<std::size_t>(draw)].uniforms)) {
          paintAndLight(draw, batch, registers, std::span(ours).first(count));
        } else {
          light(draw, ours.data(), count, [](std::size_t) { return White(); });
        }
      }
      unlit = others;
    }
  }

  HWY_NOINLINE void paintAndLight(std::int32_t draw, const FragmentBatch& batch,
                                  const Register* first, std::span<Register* const> ours) const {
    const Uniforms& uniforms = pass_.draws[static_cast<std::size_t>(draw)].uniforms;
    constexpr std::size_t kAtOnce = 16;  // Their paints stay in the first cache.
    std::array<Paint, kAtOnce> paints;
    for (std::size_t done = 0; done < ours.size(); done += kAtOnce) {
      const std::size_t count = std::min(kAtOnce, ours.size() - done);
      for (std::size_t i = 0; i < count; ++i) {
        const std::size_t at = static_cast<std::size_t>(ours[done + i] - first) * kLanes;
        const Slot* const slots = &batch.slots[at];
        const auto from = [&](const Surface<Float>& surface) GOLDRAST_INLINE_LAMBDA {
          interpolatePaint(uniforms, surface, Float::load(batch.x + at) + Float(batch.origin.x),
                           Float::load(batch.y + at) + Float(batch.origin.y), paints[i]);
        };
        if (all(Int::load(slots) == Int(slots[0]))) {
          from(broadcast<Float>(paints_[slots[0]]));
        } else {
          from(fetchMany(paints_, slots));
        }
      }
      if (uniforms.texels != nullptr)
        applyTexture(uniforms, pass_.levelRule, std::span(paints).first(count));
      light(draw, &ours[done], count, [&](std::size_t pack) GOLDRAST_INLINE_LAMBDA {
        Vec3<Pack> base;
#pragma GCC unroll 8
        for (std::size_t k = 0; k < kPackSize; ++k) {
          const Vec3<Float>& color = paints[std::min(pack * kPackSize + k, count - 1)].color;
          base.x.set(k, color.x);
          base.y.set(k, color.y);
          base.z.set(k, color.z);
        }
        return base;
      });
    }
  }

  // Reads `registers` up to a whole number of packs.
  template <typename BaseOfPack>
  HWY_NOINLINE void light(std::int32_t draw, Register* const* registers, std::size_t count,
                          const BaseOfPack& baseOf) const {
    const Uniforms& uniforms = pass_.draws[static_cast<std::size_t>(draw)].uniforms;
    for (std::size_t first = 0; first < count; first += kPackSize) {
      Varyings<Pack> varyings;
#pragma GCC unroll 8
      for (std::size_t k = 0; k < kPackSize; ++k) {
#pragma GCC unroll 6
        for (std::size_t v = 0; v < kVaryingCount; ++v)
          varyings[v].set(k, registers[first + k]->varyings[v]);
      }
      Varyings<Pack> color =
          Varyings<Pack>::of(pixelStage(steps_, uniforms, varyings, baseOf(first / kPackSize)));
#pragma GCC unroll 8
      for (std::size_t k = 0; k < kPackSize; ++k) {
        Register& target = *registers[first + k];
        Mask<> ours = target.draw == Int(draw);
#pragma GCC unroll 4
        for (std::size_t v = 0; v < kColorVaryingCount; ++v)
          target.varyings[v] = select(ours, color[v][k], target.varyings[v]);
        target.draw = select(ours, Int(kAlreadyLit), target.draw);
      }
    }
  }

  const Steps& steps_;
  const Pass& pass_;
  Rows surfaces_, paints_;
};

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
