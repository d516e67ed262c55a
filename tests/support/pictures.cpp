#include "support/pictures.hpp"

#include <doctest/doctest.h>
#include <stb/stb_image.h>

#include <algorithm>
#include <cstring>

namespace goldrast::test {

Image readPng(const std::filesystem::path& file) {
  Image image;
  int channels = 0;
  stbi_uc* const pixels = stbi_load(file.c_str(), &image.width, &image.height, &channels, 4);
  REQUIRE_MESSAGE(pixels != nullptr, file.string());
  image.hasAlpha = channels == 4;
  image.pixels.resize(static_cast<unsigned>(image.width * image.height));
  std::memcpy(image.pixels.data(), pixels, image.pixels.size() * sizeof(Rgba8));
  stbi_image_free(pixels);
  return image;
}

std::size_t pixelsApart(const Image& a, const Image& b, int codes) {
  REQUIRE(a.width == b.width);
  REQUIRE(a.height == b.height);
  std::size_t count = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    const Rgba8 p = a.pixels[i];
    const Rgba8 q = b.pixels[i];
    const int apart = std::max(
        {std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b), std::abs(p.a - q.a)});
    count += apart > codes ? 1 : 0;
  }
  return count;
}

std::size_t pixelsCovered(const Image& image) {
  return image.pixels.size() -
         static_cast<std::size_t>(std::ranges::count(image.pixels, image.pixels.front()));
}

FloatImage renderFloats(const Scene& scene, const RenderOptions& options) {
  FloatImage floats;
  Renderer(options).render(scene, floats);
  return floats;
}

Maps renderMaps(const Scene& scene, const RenderOptions& options) {
  Maps maps;
  Renderer(options).render(scene, maps);
  return maps;
}

}  // namespace goldrast::test
