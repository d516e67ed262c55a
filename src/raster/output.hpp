// Writes a tile's results into the picture.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>

#include "goldrast/image.hpp"
#include "raster/encode.hpp"
#include "raster/shade.hpp"
#include "raster/stages.hpp"
#include "raster/visibility.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {

HWY_INLINE std::size_t imageOffset(const Pass& pass, glm::ivec2 pixel) {
  return static_cast<unsigned>(pixel.y * pass.image.size.width + pixel.x);
}

HWY_INLINE PixelFormat pixelFormatOf(const Pass& pass) {
  return {pass.image.encoding, pass.rounding, pass.image.alpha};
}

inline void writeBackground(const Pass& pass, const Tile& tile, Image& image) {
  const LaneArray<std::int32_t> codes =
      encode(vec4<Float>(pass.image.background), pixelFormatOf(pass));
  auto width = static_cast<std::size_t>(tile.size.x);
  for (int y = 0; y < tile.size.y; ++y) {
    Rgba8* const row = &image.pixels[imageOffset(pass, tile.origin + glm::ivec2(0, y))];
    std::size_t x = 0;
    for (; x + kLanes <= width; x += kLanes) std::memcpy(row + x, codes.data(), sizeof codes);
    std::memcpy(row + x, codes.data(), (width - x) * sizeof(Rgba8));
  }
}

/// `slice` is the part of the picture that the colours cover.
inline void writeCodes(const Pass& pass, const Tile& slice, const ShadedBatch& colors,
                       Image& image) {
  const PixelFormat format = pixelFormatOf(pass);
  alignas(64) std::array<std::int32_t, kSlicePixels> codes;
  for (std::size_t i = 0; i < kSlicePixels; i += kLanes) {
    encode(colors.color(i), format).store(&codes[i]);
  }
  const glm::ivec2 size = slice.size;
  for (int y = 0; y < size.y; ++y) {
    Rgba8* const row = &image.pixels[imageOffset(pass, slice.origin + glm::ivec2(0, y))];
    const std::int32_t* const from = &codes[pixelOffset(0, y)];
    auto copy = [&](int x, int count) GOLDRAST_INLINE_LAMBDA {
      std::memcpy(row + x, from + stampOffset(x, 0), static_cast<unsigned>(count) * sizeof(Rgba8));
    };
    if (size.x == kTileSide) {
      for (int x = 0; x < kTileSide; x += kStampWidth) copy(x, kStampWidth);
    } else {
      for (int x = 0; x < size.x; x += kStampWidth) copy(x, std::min(kStampWidth, size.x - x));
    }
  }
}

inline void writeFloatColors(const Pass& pass, const Tile& slice, const ShadedBatch& colors,
                             FloatImage& floats) {
  for (int y = 0; y < slice.size.y; ++y) {
    for (int x = 0; x < slice.size.x; ++x) {
      const std::size_t lane = pixelOffset(x, y) % kLanes;
      Vec4<Float> color = colors.color(pixelOffset(x, y) - lane);
      auto ofLane = [&](const Float& channel) {
        return LaneArray<float>(floatSample(channel))[lane];
      };
      floats.pixels[imageOffset(pass, slice.origin + glm::ivec2(x, y))] = {
          ofLane(color.x), ofLane(color.y), ofLane(color.z),
          pass.image.alpha ? ofLane(color.w) : 1};
    }
  }
}

inline void writeHits(const Pass& pass, const Tile& tile, const VisibilityBuffer& visibility,
                      const TileList& list, std::vector<Hit>& hits) {
  for (int y = 0; y < tile.size.y; ++y) {
    for (int x = 0; x < tile.size.x; ++x) {
      const Slot slot = visibility.firstSampleSlot(x, y);
      hits[imageOffset(pass, tile.origin + glm::ivec2(x, y))] =
          slot == kBackgroundSlot ? Hit{} : Hit{list.drawOf(slot), list.sourceOf(slot)};
    }
  }
}

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
