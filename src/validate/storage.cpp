#include "validate/storage.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "math/srgb.hpp"

namespace goldrast {
namespace {

constexpr float colorOf(double code, Encoding encoding) {
  const double value = code / 255;
  return static_cast<float>(encoding == Encoding::Linear ? value : srgbToLinear(value));
}

constexpr auto kSrgbColors = [] {
  std::array<float, 256> colors{};
  for (std::size_t code = 0; code < colors.size(); ++code)
    colors[code] = colorOf(static_cast<double>(code), Encoding::Srgb);
  return colors;
}();

// How many entries of a rising table are under `value`, without a branch.
float countBelow(const std::array<float, 256>& table, float value) {
  std::size_t count = 0;
  for (std::size_t step = 128; step != 0; step /= 2)
    count += table[count + step - 1] < value ? step : 0;
  return static_cast<float>(count + (table[count] < value ? 1 : 0));
}

}  // namespace

Storage::Rounding::Rounding(Encoding encoding, CodeError error)
    : encoding_(encoding), error_(error) {
  for (std::size_t code = 0; code < from_.size(); ++code) {
    from_[code] = colorOf(static_cast<double>(code) - error.above, encoding);
    upTo_[code] = colorOf(static_cast<double>(code) + error.below, encoding);
  }
}

// Every API stores 0 and 1 exactly.
float Storage::Rounding::lowestCode(float color) const {
  if (color == 1) return 255;
  if (encoding_ == Encoding::Srgb) return countBelow(upTo_, color);
  return static_cast<float>(
      std::max(0, 256 - static_cast<int>(256 - (color * 255 - error_.below))));
}

float Storage::Rounding::highestCode(float color) const {
  if (color == 0) return 0;
  if (encoding_ == Encoding::Srgb) return countBelow(from_, color) - 1;
  return static_cast<float>(std::min(255, static_cast<int>(color * 255 + error_.above)));
}

glm::vec2 Storage::Rounding::sourcesOf(float code) const {
  return {from_[static_cast<std::size_t>(code)], upTo_[static_cast<std::size_t>(code)]};
}

Storage::Storage(const ImageSettings& image, const Latitude& latitude, Precision precision)
    : precision_(precision),
      samples_(static_cast<std::size_t>(image.samples)),
      channels_(judgedChannels(image)),
      background_(image.background),
      store_(image.encoding, image.encoding == Encoding::Srgb ? latitude.srgb : latitude.linear),
      resolve_{
          {{Encoding::Linear, latitude.resolve.linear}, {Encoding::Srgb, latitude.resolve.srgb}}},
      resolveEncodings_{image.encoding},
      resolvesWithinSamples_(latitude.resolve.staysWithinSamples && precision == Precision::Codes) {
  if (precision != Precision::Codes) return;
  if (image.encoding == Encoding::Srgb && latitude.resolve.mayAverageSrgbCodes)
    resolveEncodings_.push_back(Encoding::Linear);
  if (image.encoding == Encoding::Linear && latitude.resolve.mayReadLinearAsSrgb)
    resolveEncodings_.push_back(Encoding::Srgb);
}

[[gnu::always_inline]] inline ColorRange Storage::round(const ColorRange& colors,
                                                        const Channels& channels,
                                                        float floatUlps) const {
  const glm::vec4 low = glm::clamp(colors.low, 0.0F, 1.0F);
  const glm::vec4 high = glm::clamp(colors.high, 0.0F, 1.0F);
  if (precision_ == Precision::Codes) {
    const auto& [color, alpha] = channels;
    return {{color.lowestCode(low.r), color.lowestCode(low.g), color.lowestCode(low.b),
             alpha.lowestCode(low.a)},
            {color.highestCode(high.r), color.highestCode(high.g), color.highestCode(high.b),
             alpha.highestCode(high.a)}};
  }
  // Either neighbour, and zero in place of a denormal half.
  const float relative = floatUlps * (precision_ == Precision::Half ? 0x1p-10F : 0x1p-23F);
  const float tiny = precision_ == Precision::Half ? 0x1p-14F : 0x1p-30F;
  return {glm::max(low * (1 - relative) - tiny, 0.0F),
          glm::min(high * (1 + relative) + tiny, 1.0F)};
}

ColorRange Storage::stored(const ColorRange& colors) const { return round(colors, store_, 1); }

ColorRange Storage::sample(const ColorRange& colors, Encoding readAs) const {
  if (precision_ != Precision::Codes) {
    // A float target keeps what is over 1, and that counts in the mean.
    const ColorRange clamped = stored(colors);
    return {
        clamped.low + glm::min(colors.low, 0.0F),
        clamped.high + glm::max(colors.high * 1.002F - 1.0F, 0.0F) * glm::step(1.0F, colors.high)};
  }
  const auto decode = [&](const glm::vec4& codes) {
    if (readAs == Encoding::Linear) return codes / 255.0F;
    const glm::uvec3 index(codes);
    return glm::vec4(kSrgbColors[index.r], kSrgbColors[index.g], kSrgbColors[index.b],
                     codes.a / 255);
  };
  const ColorRange codes = stored(colors);
  if (readAs != resolveEncodings_.front()) return {decode(codes.low), decode(codes.high)};
  // A device may also keep more bits until the resolve.
  return {glm::min(decode(codes.low), glm::clamp(colors.low, 0.0F, 1.0F)),
          glm::max(decode(codes.high), glm::clamp(colors.high, 0.0F, 1.0F))};
}

ColorRange Storage::resolved(const ColorRange& mean, Encoding readAs) const {
  return round(mean, resolve_[static_cast<std::size_t>(readAs)], 8);
}

ColorRange Storage::sourcesOf(const glm::vec4& value) const {
  if (precision_ != Precision::Codes) return stored({value, value});
  const Channels& resolve = resolve_[static_cast<std::size_t>(resolveEncodings_.front())];
  ColorRange sources{};
  for (int c = 0; c < 4; ++c) {
    const auto rounding = c < 3 ? &Channels::color : &Channels::alpha;
    glm::vec2 ends = (store_.*rounding).sourcesOf(value[c]);
    if (samples_ > 1) ends += (resolve.*rounding).sourcesOf(value[c]) - (ends.x + ends.y) / 2;
    sources.low[c] = ends.x;
    sources.high[c] = ends.y;
  }
  return sources;
}

}  // namespace goldrast
