// What a render target may hold for a range of colours.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "goldrast/validate.hpp"
#include "validate/latitude.hpp"

namespace goldrast {

inline int judgedChannels(const ImageSettings& image) { return image.alpha ? 4 : 3; }

class Storage {
 public:
  Storage(const ImageSettings& image, const Latitude& latitude, Precision precision);

  [[nodiscard]] Precision precision() const { return precision_; }
  [[nodiscard]] std::size_t samples() const { return samples_; }
  [[nodiscard]] int channels() const { return channels_; }
  [[nodiscard]] const Color& background() const { return background_; }

  /// From a shader's colours to codes or, for a float target, to floats from 0 to 1.
  [[nodiscard]] ColorRange stored(const ColorRange& colors) const;

  /// The encodings that a resolve may take the samples' codes to have. The first is the target's.
  [[nodiscard]] std::span<const Encoding> resolveEncodings() const { return resolveEncodings_; }
  [[nodiscard]] bool resolvesWithinSamples() const { return resolvesWithinSamples_; }

  /// What a resolve reads from a sample, as linear colours.
  [[nodiscard]] ColorRange sample(const ColorRange& colors, Encoding readAs) const;

  /// From the mean of those to codes or floats.
  [[nodiscard]] ColorRange resolved(const ColorRange& mean, Encoding readAs) const;

  /// The greatest value: 255 or 1.
  [[nodiscard]] float white() const { return precision_ == Precision::Codes ? 255 : 1; }

  /// The other way: the linear colours that may end up as a frame's value, give or take rounding.
  [[nodiscard]] ColorRange sourcesOf(const glm::vec4& value) const;

 private:
  // One encoding, with one allowance for error.
  class Rounding {
   public:
    Rounding(Encoding encoding, CodeError error);
    [[nodiscard]] float lowestCode(float color) const;
    [[nodiscard]] float highestCode(float color) const;
    [[nodiscard]] glm::vec2 sourcesOf(float code) const;

   private:
    Encoding encoding_;
    CodeError error_;
    // For sRGB, the least and the greatest colour that may become each code.
    std::array<float, 256> from_{}, upTo_{};
  };

  // Alpha is linear, but goes through the same hardware as the rest.
  struct Channels {
    Channels(Encoding encoding, CodeError error)
        : color(encoding, error), alpha(Encoding::Linear, error) {}
    Rounding color, alpha;
  };

  [[nodiscard]] ColorRange round(const ColorRange& colors, const Channels& channels,
                                 float floatUlps) const;

  Precision precision_;
  std::size_t samples_;
  int channels_;
  Color background_;
  Channels store_;
  std::array<Channels, 2> resolve_;  // By Encoding.
  std::vector<Encoding> resolveEncodings_;
  bool resolvesWithinSamples_;
};

}  // namespace goldrast
