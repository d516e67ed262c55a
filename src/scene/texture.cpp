#include "goldrast/texture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/vec3.hpp>
#include <mutex>

#include "base/large_pages.hpp"
#include "goldrast/error.hpp"
#include "math/srgb.hpp"
#include "picture/check.hpp"
#include "scene/mip_chain.hpp"

namespace goldrast {
namespace {

// Between codes and linear light from 0 to MipChain::kWhite.
struct Coding {
  std::array<std::uint16_t, 256> toLight{};
  std::vector<std::uint8_t> toCode = std::vector<std::uint8_t>(MipChain::kWhite + 1);

  explicit Coding(Encoding encoding) {
    const auto lightOf = [&](double code) {
      return MipChain::kWhite *
             (encoding == Encoding::Srgb ? srgbToLinear(code / 255) : code / 255);
    };
    for (std::size_t code = 0, light = 0; code < toLight.size(); ++code) {
      toLight[code] = static_cast<std::uint16_t>(std::lround(lightOf(static_cast<double>(code))));
      const double end = std::min(lightOf(static_cast<double>(code) + 0.5), MipChain::kWhite + 1.0);
      for (; static_cast<double>(light) < end; ++light)
        toCode[light] = static_cast<std::uint8_t>(code);
    }
  }

  [[nodiscard]] MipChain::Texel texelOf(Rgba8 codes) const {
    return {toLight[codes.r], toLight[codes.g], static_cast<float>(toLight[codes.b])};
  }
};

const Coding& codingOf(Encoding encoding) {
  static const Coding srgb(Encoding::Srgb);
  static const Coding linear(Encoding::Linear);
  return encoding == Encoding::Srgb ? srgb : linear;
}

// The share of each of the three texels from 2 i in texel i of the next level.
glm::vec3 sharesOf(int i, int size) {
  if (size == 1) return {1, 0, 0};
  if (size % 2 == 0) return {0.5F, 0.5F, 0};
  const int half = size / 2;
  return glm::vec3(half - i, half, i + 1) / static_cast<float>(size);
}

void repeatEdges(MipChain& chain, const MipChain::Level& level) {
  MipChain::Texel* const first = &chain.texels[static_cast<std::size_t>(level.first)];
  const std::ptrdiff_t pitch = level.pitch;
  for (int y = 0; y < level.height; ++y) first[y * pitch + level.width] = first[y * pitch];
  std::copy_n(first, pitch, first + level.height * pitch);
}

void halve(MipChain& chain, const MipChain::Level& from, const MipChain::Level& to,
           const Coding& coding) {
  std::vector<glm::vec3> row;
  for (int y = 0; y < to.height; ++y) {
    row.assign(static_cast<std::size_t>(from.width) + 2, glm::vec3(0));
    const glm::vec3 down = sharesOf(y, from.height);
    for (int i = 0; i < 3 && down[i] > 0; ++i) {
      for (int x = 0; x < from.width; ++x)
        row[static_cast<std::size_t>(x)] += down[i] * chain.texelAt(from, x, 2 * y + i).light();
    }
    for (int x = 0; x < to.width; ++x) {
      const glm::vec3 across = sharesOf(x, from.width);
      const glm::vec3* const three = &row[2 * static_cast<std::size_t>(x)];
      const glm::ivec3 light(three[0] * across[0] + three[1] * across[1] + three[2] * across[2] +
                             0.5F);
      const auto code = [&](int value) { return coding.toCode[static_cast<std::uint16_t>(value)]; };
      chain.texels[static_cast<unsigned>(to.first + y * to.pitch + x)] =
          coding.texelOf({code(light.r), code(light.g), code(light.b), 255});
    }
  }
  repeatEdges(chain, to);
}

MipChain chainOf(const Image& image, Encoding encoding) {
  const Coding& coding = codingOf(encoding);
  MipChain chain{{}, {}, coding.toCode};
  std::int32_t size = 0;
  for (int level = 0; level == 0 || (std::max(image.width, image.height) >> level) > 0; ++level) {
    const int width = std::max(1, image.width >> level);
    const int height = std::max(1, image.height >> level);
    chain.levels.push_back({width, height, size, width + 1});
    size += (width + 1) * (height + 1);
  }
  reserveLarge(chain.texels, static_cast<std::size_t>(size) + 1);
  chain.texels.resize(static_cast<std::size_t>(size) + 1);
  for (std::ptrdiff_t y = 0; y < image.height; ++y) {
    const auto row = image.pixels.begin() + y * image.width;
    std::transform(row, row + image.width, chain.texels.begin() + y * (image.width + 1),
                   [&](Rgba8 codes) { return coding.texelOf(codes); });
  }
  repeatEdges(chain, chain.levels[0]);
  for (std::size_t i = 1; i < chain.levels.size(); ++i)
    halve(chain, chain.levels[i - 1], chain.levels[i], coding);
  return chain;
}

}  // namespace

struct Texture::Chains {
  Encoding encoding{};
  MipChain own;
  // Only a diagnosis asks for the other encoding.
  std::once_flag otherIsMade;
  MipChain other;
};

Texture::Texture(const Image& image, Encoding encoding) : chains_(std::make_shared<Chains>()) {
  if (std::min(image.width, image.height) < 1 ||
      std::max(image.width, image.height) > kMaxTextureSide) {
    throw Error(fmt::format("expected a texture of 1 to {} texels a side, but it is {}x{}",
                            kMaxTextureSide, image.width, image.height));
  }
  checkPixels(image);
  chains_->encoding = encoding;
  chains_->own = chainOf(image, encoding);
}

int Texture::width() const { return chains_->own.levels[0].width; }

int Texture::height() const { return chains_->own.levels[0].height; }

Encoding Texture::encoding() const { return chains_->encoding; }

std::size_t Texture::levelCount() const { return chains_->own.levels.size(); }

Image Texture::level(std::size_t index) const {
  if (index >= levelCount()) throw Error(fmt::format("the texture has no level {}", index));
  const MipChain::Level& level = chains_->own.levels[index];
  Image image{level.width, level.height, false, {}};
  image.pixels.reserve(static_cast<unsigned>(level.width * level.height));
  for (int y = 0; y < level.height; ++y) {
    for (int x = 0; x < level.width; ++x) image.pixels.push_back(chains_->own.at(level, x, y));
  }
  return image;
}

const MipChain& mipChainOf(const Texture& texture, Encoding encoding) {
  Texture::Chains& chains = *texture.chains_;
  if (encoding == chains.encoding) return chains.own;
  std::call_once(chains.otherIsMade, [&] { chains.other = chainOf(texture.level(0), encoding); });
  return chains.other;
}

}  // namespace goldrast
