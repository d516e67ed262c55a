// What a render target may hold for a range of colours.
#pragma once

#include <array>

#include "goldrast/validate.hpp"
#include "validate/latitude.hpp"

namespace goldrast {

class Storage {
 public:
  Storage(const ImageSettings& image, const Latitude& latitude, Precision precision);

  [[nodiscard]] Precision precision() const { return precision_; }
  [[nodiscard]] std::size_t samples() const { return samples_; }
  [[nodiscard]] const Color& background() const { return background_; }

  /// From a shader's colours to codes or, for a float target, to floats from 0 to 1.
  [[nodiscard]] ColorRange stored(const ColorRange& colors) const;

  /// What a sample holds, as linear colours.
  [[nodiscard]] ColorRange sample(const ColorRange& colors) const;

  /// From the mean of the samples to codes or floats.
  [[nodiscard]] ColorRange resolved(const ColorRange& mean) const;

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
  Color background_;
  Channels store_, resolve_;
  std::array<float, 256> colorOfCode_{};
};

}  // namespace goldrast
