// Lists what must be shaded in a tile: each triangle once for each pixel that shows it.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "raster/visibility.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {

class Fragments {
 public:
  /// A triangle that shows in a pixel, but not in its first sample.
  struct Extras {
    std::span<const Slot> slots;
    std::span<const std::int32_t> places;  ///< samples covered << 16 | offset in the slice
  };

  void collect(const VisibilityBuffer& visibility, const Tile& tile, std::size_t samples,
               std::size_t slotCount) {
    shown_.assign(slotCount, 0);
    extrasBefore_.fill(0);
    uniform_ = visibility.isUniform();
    if (uniform_) {
      const Slot slot = visibility.uniformSlot();
      shown_[static_cast<std::size_t>(slot)] = 1;
      for (std::size_t i = 0; i < kSlicePixels; i += kLanes) Int(slot).store(&firstSlots_[i]);
      return;
    }
    collectFirstSamples(visibility, tile);
    if (samples == 2) collectExtras<2>(visibility, tile);
    if (samples == 4) collectExtras<4>(visibility, tile);
    if (samples == 8) collectExtras<8>(visibility, tile);
  }

  /// By slot: 1 if any sample shows the triangle.
  [[nodiscard]] std::span<const std::uint8_t> shown() const { return shown_; }

  /// The slot in each pixel's first sample.
  [[nodiscard]] std::span<const Slot> firstSlots(std::size_t slice) const {
    return std::span(firstSlots_).subspan(uniform_ ? 0 : slice * kSlicePixels, kSlicePixels);
  }

  /// The share of each pixel's samples that show its first slot. Set only if there are extras.
  [[nodiscard]] const float* firstShares(std::size_t slice) const {
    return &firstShares_[slice * kSlicePixels];
  }

  /// A pixel's extras come in the order of their samples.
  [[nodiscard]] Extras extras(std::size_t slice) const {
    const std::size_t first = extrasBefore_[slice];
    const std::size_t count = extrasBefore_[slice + 1] - first;
    return {std::span(extraSlots_).subspan(first, count),
            std::span(extraPlaces_).subspan(first, count)};
  }

 private:
  HWY_INLINE void collectFirstSamples(const VisibilityBuffer& visibility, const Tile& tile) {
    const std::size_t pixels = tile.storedPixels();
    for (std::size_t i = 0; i < pixels; i += kLanes) visibility.slots(i, 0).store(&firstSlots_[i]);

    // Only the first pixel of each stretch of equal slots needs to be marked.
    std::size_t count = 0;
    for (std::size_t i = 0; i < pixels; i += kLanes) {
      Int slots = Int::load(&firstSlots_[i]);
      Mask<> changes = i == 0 ? firstLanes(kLanes) : !(slots == Int::load(&firstSlots_[i - 1]));
      count += compress(slots, changes, &extraSlots_[count]);
    }
    markShown(std::span(extraSlots_).first(count));
  }

  template <std::size_t Samples>
  HWY_NOINLINE void collectExtras(const VisibilityBuffer& visibility, const Tile& tile) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < tile.storedPixels(); i += kLanes) {
      std::array<Int, Samples> slots;
      for (std::size_t s = 0; s < Samples; ++s) slots[s] = visibility.slots(i, s);
      Int firstCovers = samplesLike(slots, 0);
      (toFloat(firstCovers) * Float(1.0F / Samples)).store(&firstShares_[i]);
      if (!all(firstCovers == Int(Samples))) {
        Int offset = Int(static_cast<std::int32_t>(i % kSlicePixels)) + laneIndex();
#pragma GCC unroll 8
        for (std::size_t s = 1; s < Samples; ++s) {
          Mask<> seen = slots[s] == slots[0];
          for (std::size_t earlier = 1; earlier < s; ++earlier) {
            seen = seen | (slots[s] == slots[earlier]);
          }
          compress(slots[s], !seen, &extraSlots_[count]);
          count +=
              compress(shiftLeft<16>(samplesLike(slots, s)) | offset, !seen, &extraPlaces_[count]);
        }
      }
      extrasBefore_[i / kSlicePixels + 1] = count;
    }
    markShown(std::span(extraSlots_).first(count));
  }

  // Counts sample s and the later ones that show the same slot.
  template <std::size_t Samples>
  HWY_INLINE static Int samplesLike(const std::array<Int, Samples>& slots, std::size_t s) {
    Int count(1);
    for (std::size_t later = s + 1; later < Samples; ++later) {
      count = count + zeroUnless(slots[later] == slots[s], Int(1));
    }
    return count;
  }

  HWY_INLINE void markShown(std::span<const Slot> slots) {
    std::uint8_t* const shown = shown_.data();
    for (const Slot slot : slots) shown[slot] = 1;
  }

  static constexpr std::size_t kMaxExtras = kTilePixels * (kMaxSamples - 1) + kLanes;

  bool uniform_ = false;
  std::vector<std::uint8_t> shown_;
  std::array<std::size_t, kTilePixels / kSlicePixels + 1> extrasBefore_{};
  alignas(64) std::array<Slot, kTilePixels> firstSlots_;
  alignas(64) std::array<float, kTilePixels> firstShares_;
  std::array<Slot, kMaxExtras> extraSlots_;
  std::array<std::int32_t, kMaxExtras> extraPlaces_;
};

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
