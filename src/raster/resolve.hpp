// Shades a slice of a tile, and averages each pixel's samples in linear light.
#pragma once

#include <algorithm>
#include <array>

#include "raster/encode.hpp"
#include "raster/fragments.hpp"
#include "raster/shade.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {

class Resolver {
 public:
  /// `origin` is the slice's top left pixel in the picture. The colours may still need clamping.
  template <typename Steps>
  const ShadedBatch& resolve(const Pass& pass, const Lighter<Steps>& lighter,
                             const Fragments& fragments, std::size_t slice, glm::vec2 origin) {
    lighter.shade({fragments.firstSlots(slice), kSliceCoordinates.x.data(),
                   kSliceCoordinates.y.data(), origin},
                  pixels_);
    const Fragments::Extras extras = fragments.extras(slice);
    if (extras.slots.empty()) {
      if (roundsSamples(pass))
        weigh(pass, pixels_, kSlicePixels, [](std::size_t) { return Float(1); });
      return pixels_;
    }

    const float* const shares = fragments.firstShares(slice);
    weigh(pass, pixels_, kSlicePixels, [&](std::size_t i) { return Float::load(shares + i); });
    Float sharePerSample(1.0F / static_cast<float>(pass.samples.count));
    for (std::size_t first = 0; first < extras.slots.size(); first += kSlicePixels) {
      const std::size_t count = std::min(kSlicePixels, extras.slots.size() - first);
      auto places = extras.places.subspan(first, count);
      lighter.shade(batchOf(extras.slots.subspan(first, count), places, origin), extras_);
      weigh(pass, extras_, count, [&](std::size_t i) {
        return toFloat(shiftRight<16>(Int::load(&places[i]))) * sharePerSample;
      });
      addExtras(places);
    }
    return pixels_;
  }

 private:
  static std::size_t offsetOf(std::int32_t place) { return static_cast<std::uint16_t>(place); }

  static bool roundsSamples(const Pass& pass) {
    return pass.clampsSamples && pass.samples.count > 1 &&
           pass.rounding == ColorRounding::TruncateTo12Bits;
  }

  // Turns each colour into what a sample would hold, times its share of the pixel.
  template <typename Share>
  HWY_INLINE static void weigh(const Pass& pass, ShadedBatch& colors, std::size_t count,
                               const Share& shareAt) {
    const bool rounds = roundsSamples(pass);
    for (std::size_t i = 0; i < count; i += kLanes) {
      Float share = shareAt(i);
      for (std::size_t c = 0; c < kColorVaryingCount; ++c) {
        Float sample =
            pass.clampsSamples ? saturate(colors.channel(i, c)) : floatSample(colors.channel(i, c));
        if (rounds) sample = toFloat(toCode(sample, ColorRounding::TruncateTo12Bits)) / Float(255);
        colors.channel(i, c) = sample * share;
      }
    }
  }

  // The last register is filled up with copies of the last fragment.
  HWY_INLINE FragmentBatch batchOf(std::span<const Slot> slots,
                                   std::span<const std::int32_t> places, glm::vec2 origin) {
    const std::size_t padded = (slots.size() + kLanes - 1) / kLanes * kLanes;
    for (std::size_t i = 0; i < padded; ++i) {
      const std::size_t from = std::min(i, slots.size() - 1);
      slots_[i] = slots[from];
      x_[i] = kSliceCoordinates.x[offsetOf(places[from])];
      y_[i] = kSliceCoordinates.y[offsetOf(places[from])];
    }
    return {std::span(slots_).first(padded), x_.data(), y_.data(), origin};
  }

  HWY_INLINE void addExtras(std::span<const std::int32_t> places) {
    for (std::size_t i = 0; i < places.size(); ++i) {
      for (std::size_t c = 0; c < kColorVaryingCount; ++c)
        pixels_.value(offsetOf(places[i]), c) += extras_.value(i, c);
    }
  }

  ShadedBatch pixels_;
  ShadedBatch extras_;
  alignas(64) std::array<Slot, kSlicePixels> slots_;
  alignas(64) std::array<float, kSlicePixels> x_;
  alignas(64) std::array<float, kSlicePixels> y_;
};

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
