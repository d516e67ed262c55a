#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <vector>

#include "goldrast/error.hpp"

namespace goldrast {

static_assert(sizeof(glm::vec3) == 12 && alignof(glm::vec4) == 4,
              "goldrast is built with glm's packed types: include it in a file without "
              "GLM_FORCE_DEFAULT_ALIGNED_GENTYPES");

enum class Encoding : std::uint8_t { Linear, Srgb };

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
    if (x < 0 || x >= width || y < 0 || y >= height) throw Error("the pixel is outside the image");
    return pixels.at(static_cast<std::size_t>(y) * static_cast<std::size_t>(width) +
                     static_cast<std::size_t>(x));
  }
};

/// What a float target would hold: linear light that is not clamped, averaged over the samples.
struct FloatImage {
  int width = 0;
  int height = 0;
  bool hasAlpha = false;  ///< If not, every alpha is 1.
  std::vector<glm::vec4> pixels;
};

/// What each pixel shows at its centre, whatever the MSAA. All three are 0 where it shows nothing.
struct Maps {
  int width = 0;
  int height = 0;
  std::vector<float> depth;       ///< Along the view axis, in world units.
  std::vector<glm::vec3> normal;  ///< The one that is lit: in world space, and of length 1.
  std::vector<std::int32_t> id;   ///< The object's place in the scene's list, from 1.
};

enum class MapKind { Depth, Normal, Id };

/// To be looked at: near is white, a normal is a colour, and each id has a colour of its own.
Image previewOf(const Maps& maps, MapKind kind);

/// Divides each colour by its alpha, as PNG expects of a picture drawn over transparent black.
void unpremultiply(Image& image, Encoding encoding);

}  // namespace goldrast
