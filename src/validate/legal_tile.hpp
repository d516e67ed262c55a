#pragma once

#include <cassert>
#include <cstdint>
#include <glm/gtc/type_precision.hpp>
#include <vector>

#include "goldrast/validate.hpp"

namespace goldrast {

inline ColorRange hull(const ColorRange& a, const ColorRange& b) {
  return {glm::min(a.low, b.low), glm::max(a.high, b.high)};
}

inline glm::vec4 middleOf(const ColorRange& range) { return (range.low + range.high) / 2.0F; }

/// Whether a pixel shows a triangle in any of its samples.
enum class Cover : std::uint8_t { No, Maybe, Surely };

struct PixelTraits {
  bool anyValue;
  bool loose, contested, saturated;  ///< As in Verdict.
  Cover cover;
};

/// What a tile says about whether one object was drawn.
struct Sighting {
  std::uint32_t object;
  std::uint32_t doubtful = 0;  ///< Pixels in which it is contested, or may have any colour.
  bool needed = false;         ///< In some sample, nothing else may show.
};

/// The legal values of a tile's pixels, row by row, for one device and one precision.
class LegalTile {
 public:
  explicit LegalTile(Precision precision, std::size_t pixels) : precision_(precision) {
    pixels_.reserve(pixels);
    if (precision == Precision::Codes) codes_.reserve(pixels + pixels / 16);
  }

  /// Adds the next pixel.
  void add(std::span<const ColorRange> ranges, const PixelTraits& traits) {
    for (const ColorRange& range : ranges) {
      if (precision_ == Precision::Codes) codes_.push_back({range.low, range.high});
      if (precision_ != Precision::Codes) floats_.push_back(range);
    }
    assert(codes_.size() + floats_.size() <= kEndMask);
    pixels_.push_back({static_cast<std::uint32_t>(codes_.size() + floats_.size()) & kEndMask,
                       traits.anyValue, traits.loose, traits.contested, traits.saturated,
                       traits.cover});
  }

  [[nodiscard]] PixelTraits traitsOf(std::size_t pixel) const {
    const Pixel& p = pixels_[pixel];
    return {p.anyValue, p.loose, p.contested, p.saturated, p.cover};
  }

  /// `channels` is 3 to leave alpha out.
  [[nodiscard]] PixelStatus judge(std::size_t pixel, const glm::vec4& value, int channels) const {
    for (std::size_t i = begin(pixel); i < pixels_[pixel].end; ++i) {
      const ColorRange range = rangeAt(i);
      bool within = true;
      for (int c = 0; c < channels; ++c)
        within &= value[c] >= range.low[c] && value[c] <= range.high[c];
      if (within) return PixelStatus::Legal;
    }
    return pixels_[pixel].anyValue ? PixelStatus::Unjudged : PixelStatus::Outside;
  }

  [[nodiscard]] std::optional<ColorRange> firstRangeOf(std::size_t pixel) const {
    if (begin(pixel) == pixels_[pixel].end) return std::nullopt;
    return rangeAt(begin(pixel));
  }

  /// Round all of a pixel's ranges. Nothing if it has none.
  [[nodiscard]] std::optional<ColorRange> hullOf(std::size_t pixel) const {
    std::optional<ColorRange> all = firstRangeOf(pixel);
    for (std::size_t i = begin(pixel) + 1; i < pixels_[pixel].end; ++i)
      all = hull(*all, rangeAt(i));
    return all;
  }

  [[nodiscard]] LegalValues at(std::size_t pixel) const {
    LegalValues values{{}, pixels_[pixel].anyValue};
    for (std::size_t i = begin(pixel); i < pixels_[pixel].end; ++i)
      values.ranges.push_back(rangeAt(i));
    return values;
  }

  std::vector<Sighting> sightings;
  std::size_t coarsePixels = 0, adriftPixels = 0;  ///< By their Placing. The first has both kinds.
  bool failsBlankFrame = false;  ///< Some pixel may not show the background's colour.

 private:
  static constexpr std::uint32_t kEndMask = (1U << 20U) - 1;

  struct Pixel {
    std::uint32_t end : 20;  // Of its ranges.
    bool anyValue : 1;
    bool loose : 1;
    bool contested : 1;
    bool saturated : 1;
    Cover cover : 8;
  };

  struct Codes {
    glm::u8vec4 low, high;
  };

  [[nodiscard]] std::size_t begin(std::size_t pixel) const {
    return pixel == 0 ? 0 : pixels_[pixel - 1].end;
  }

  [[nodiscard]] ColorRange rangeAt(std::size_t i) const {
    return precision_ == Precision::Codes ? ColorRange{codes_[i].low, codes_[i].high} : floats_[i];
  }

  Precision precision_;
  std::vector<Pixel> pixels_;
  std::vector<Codes> codes_;
  std::vector<ColorRange> floats_;
};

}  // namespace goldrast
