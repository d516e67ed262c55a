#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/vec4.hpp>
#include <vector>

namespace goldrast {

enum class Encoding { Linear, Srgb };

struct Rgba8 {
  std::uint8_t r, g, b, a;
  bool operator==(const Rgba8&) const = default;
};

/// An upright 8-bit picture: top row first, with no padding.
struct Image {
  int width = 0;
  int height = 0;
  bool hasAlpha = false;  ///< If not, every alpha is 255.
  std::vector<Rgba8> pixels;

  [[nodiscard]] Rgba8 at(int x, int y) const {
    return pixels.at(static_cast<std::size_t>(y) * static_cast<std::size_t>(width) +
                     static_cast<std::size_t>(x));
  }
};

/// What 8 bits hide, in the order of Image::pixels.
struct FloatImage {
  /// Linear, clamped to 0..1 and averaged over the samples.
  std::vector<glm::vec4> color;
  /// The first sample's distance along the view axis. Infinite where no depth was written.
  std::vector<float> depth;
  /// The first sample's place in Scene::objects, from 1. The background is 0.
  std::vector<std::uint32_t> id;
};

}  // namespace goldrast
