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
  /// `origin` is the slice's top left pixel in the picture.
  template <typename Steps>
  const ColorBatch& resolve(const Frame& frame, const Shader<Steps>& shader,
                            const Fragments& fragments, std::size_t slice, glm::vec2 origin) {
    const std::size_t samples = frame.samples.count;
    const auto shade = [&](const FragmentBatch& batch, ColorBatch& colors) {
      shader.shade(batch, colors);
      if (samples > 1 && frame.rounding == ColorRounding::TruncateTo12Bits) {
        roundSamples(colors, batch.slots.size(), frame.rounding);
      }
    };
    shade({fragments.firstSlots(slice), kSliceCoordinates.x.data(), kSliceCoordinates.y.data(),
           origin},
          pixels_);
    const Fragments::Extras extras = fragments.extras(slice);
    if (extras.slots.empty()) return pixels_;

    scalePixels(fragments.firstShares(slice));
    for (std::size_t first = 0; first < extras.slots.size(); first += kSlicePixels) {
      const std::size_t count = std::min(kSlicePixels, extras.slots.size() - first);
      const auto places = extras.places.subspan(first, count);
      shade(batchOf(extras.slots.subspan(first, count), places, origin), extras_);
      addExtras(places, 1.0F / static_cast<float>(samples));
    }
    return pixels_;
  }

 private:
  static std::size_t offsetOf(std::int32_t place) { return static_cast<std::uint16_t>(place); }

  static void roundSamples(ColorBatch& colors, std::size_t count, ColorRounding rounding) {
    for (auto& channel : colors.channels) {
      for (std::size_t i = 0; i < count; i += kLanes) {
        const Int code = toCode(Float::load(&channel[i]), rounding) & Int(255);
        (toFloat(code) / Float(255)).store(&channel[i]);
      }
    }
  }

  HWY_INLINE void scalePixels(const float* shares) {
    for (auto& channel : pixels_.channels) {
      for (std::size_t i = 0; i < kSlicePixels; i += kLanes) {
        (Float::load(&channel[i]) * Float::load(shares + i)).store(&channel[i]);
      }
    }
  }

  // The last pack is filled up with copies of the last fragment.
  HWY_INLINE FragmentBatch batchOf(std::span<const Slot> slots,
                                   std::span<const std::int32_t> places, glm::vec2 origin) {
    const std::size_t padded = (slots.size() + Pack::kCount - 1) / Pack::kCount * Pack::kCount;
    for (std::size_t i = 0; i < padded; ++i) {
      const std::size_t from = std::min(i, slots.size() - 1);
      slots_[i] = slots[from];
      x_[i] = kSliceCoordinates.x[offsetOf(places[from])];
      y_[i] = kSliceCoordinates.y[offsetOf(places[from])];
    }
    return {std::span(slots_).first(padded), x_.data(), y_.data(), origin};
  }

  HWY_INLINE void addExtras(std::span<const std::int32_t> places, float sharePerSample) {
    for (std::size_t i = 0; i < places.size(); ++i) {
      const float share = static_cast<float>(places[i] >> 16) * sharePerSample;
      const std::size_t offset = offsetOf(places[i]);
      for (std::size_t c = 0; c < 4; ++c) {
        pixels_.channels[c][offset] += share * extras_.channels[c][i];
      }
    }
  }

  ColorBatch pixels_;
  ColorBatch extras_;
  alignas(64) std::array<Slot, kSlicePixels> slots_;
  alignas(64) std::array<float, kSlicePixels> x_;
  alignas(64) std::array<float, kSlicePixels> y_;
};

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
