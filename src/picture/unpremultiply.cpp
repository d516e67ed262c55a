#include <algorithm>
#include <array>

#include "goldrast/image.hpp"
#include "math/srgb.hpp"

namespace goldrast {

void unpremultiply(Image& image, Encoding encoding) {
  // Even places hold each code's light, and odd ones the border with the next code.
  std::array<double, 511> light{};
  for (std::size_t i = 0; i < light.size(); ++i) {
    const double value = static_cast<double>(i) / 510;
    light[i] = encoding == Encoding::Srgb ? srgbToLinear(value) : value;
  }
  for (Rgba8& pixel : image.pixels) {
    if (pixel.a == 0 || pixel.a == 255) continue;
    for (std::uint8_t* code : {&pixel.r, &pixel.g, &pixel.b}) {
      const double straight = light[std::size_t{2} * *code] * 255 / pixel.a;
      *code = static_cast<std::uint8_t>(
          (std::ranges::upper_bound(light, straight) - light.begin()) / 2);
    }
  }
}

}  // namespace goldrast
