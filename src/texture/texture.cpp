#include "goldrast/texture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <map>
#include <mutex>

#include "base/large_pages.hpp"
#include "goldrast/error.hpp"
#include "math/srgb.hpp"
#include "picture/check.hpp"
#include "texture/mip_chain.hpp"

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
glm::vec3 sharesOf(int i, int size, MipLevels made) {
  if (size == 1) return {1, 0, 0};
  if (size % 2 == 0) return {0.5F, 0.5F, 0};
  const int half = size / 2;
  if (made == MipLevels::Averaged)
    return glm::vec3(half - i, half, i + 1) / static_cast<float>(size);
  // The new texel's centre lies this far past that of the first of the three.
  const float place = 0.5F + (static_cast<float>(i) + 0.5F) / static_cast<float>(half);
  return glm::max(1.0F - glm::abs(place - glm::vec3(0, 1, 2)), 0.0F);
}

void repeatEdges(MipChain& chain, const MipChain::Level& level) {
  MipChain::Texel* const first = &chain.texels[static_cast<std::size_t>(level.first)];
  const std::ptrdiff_t pitch = level.pitch;
  for (int y = 0; y < level.height; ++y) first[y * pitch + level.width] = first[y * pitch];
  std::copy_n(first, pitch, first + level.height * pitch);
}

void halve(MipChain& chain, const MipChain::Level& from, const MipChain::Level& to,
           const Coding& coding, MipLevels made) {
  std::vector<glm::vec3> row;
  for (int y = 0; y < to.height; ++y) {
    row.assign(static_cast<std::size_t>(from.width) + 2, glm::vec3(0));
    const glm::vec3 down = sharesOf(y, from.height, made);
    for (int i = 0; i < 3; ++i) {
      if (down[i] == 0) continue;
      for (int x = 0; x < from.width; ++x)
        row[static_cast<std::size_t>(x)] += down[i] * chain.texelAt(from, x, 2 * y + i).light();
    }
    for (int x = 0; x < to.width; ++x) {
      const glm::vec3 across = sharesOf(x, from.width, made);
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

glm::ivec2 sizeOfLevel(const Image& image, std::size_t level) {
  return glm::max(glm::ivec2(image.width, image.height) >> static_cast<int>(level), 1);
}

std::size_t fullLevelCount(const Image& image) {
  return std::bit_width(static_cast<std::size_t>(std::max(image.width, image.height)));
}

void fill(MipChain& chain, const MipChain::Level& level, const Image& image, const Coding& coding) {
  for (std::ptrdiff_t y = 0; y < image.height; ++y) {
    const auto row = image.pixels.begin() + y * image.width;
    std::transform(row, row + image.width, chain.texels.begin() + level.first + y * level.pitch,
                   [&](Rgba8 codes) { return coding.texelOf(codes); });
  }
  repeatEdges(chain, level);
}

// Those of the `count` levels that are not given are made.
MipChain chainOf(std::span<const Image> given, std::size_t count, Encoding encoding,
                 MipLevels made) {
  const Coding& coding = codingOf(encoding);
  MipChain chain{{}, {}, coding.toCode, given.size() == count};
  std::int32_t texels = 0;
  for (std::size_t level = 0; level < count; ++level) {
    const glm::ivec2 size = sizeOfLevel(given.front(), level);
    chain.levels.push_back({size.x, size.y, texels, size.x + 1});
    texels += (size.x + 1) * (size.y + 1);
  }
  reserveLarge(chain.texels, static_cast<std::size_t>(texels) + 1);
  chain.texels.resize(static_cast<std::size_t>(texels) + 1);
  for (std::size_t i = 0; i < given.size(); ++i) fill(chain, chain.levels[i], given[i], coding);
  for (std::size_t i = given.size(); i < count; ++i)
    halve(chain, chain.levels[i - 1], chain.levels[i], coding, made);
  return chain;
}

void checkLevels(std::span<const Image> levels) {
  if (levels.empty()) throw Error("expected a texture of at least one level");
  const Image& image = levels.front();
  if (std::min(image.width, image.height) < 1 ||
      std::max(image.width, image.height) > kMaxTextureSide) {
    throw Error(fmt::format("expected a texture of 1 to {} texels a side, but it is {}x{}",
                            kMaxTextureSide, image.width, image.height));
  }
  if (levels.size() > fullLevelCount(image)) {
    throw Error(fmt::format("a {}x{} texture has no mip level {}", image.width, image.height,
                            fullLevelCount(image)));
  }
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const glm::ivec2 size = sizeOfLevel(image, i);
    if (size != glm::ivec2(levels[i].width, levels[i].height)) {
      throw Error(fmt::format("expected mip level {} to be {}x{}, but it is {}x{}", i, size.x,
                              size.y, levels[i].width, levels[i].height));
    }
    checkPixels(levels[i]);
  }
}

}  // namespace

struct Texture::Chains {
  Encoding encoding{};
  MipChain own;
  // Only the validator asks for others.
  std::mutex mutex;
  std::map<std::pair<Encoding, MipLevels>, MipChain> others;
};

Texture::Texture(const Image& image, Encoding encoding) : chains_(std::make_shared<Chains>()) {
  checkLevels({&image, 1});
  chains_->encoding = encoding;
  chains_->own = chainOf({&image, 1}, fullLevelCount(image), encoding, MipLevels::Averaged);
}

Texture::Texture(std::span<const Image> levels, Encoding encoding)
    : chains_(std::make_shared<Chains>()) {
  checkLevels(levels);
  chains_->encoding = encoding;
  chains_->own = chainOf(levels, levels.size(), encoding, MipLevels::Averaged);
}

bool Texture::hasOwnLevels() const { return chains_->own.isEnginesOwn; }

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

const MipChain& MipChain::of(const Texture& texture, Encoding encoding, MipLevels made) {
  Texture::Chains& chains = *texture.chains_;
  if (!dependsOnMaker(texture)) made = MipLevels::Averaged;
  if (encoding == chains.encoding && made == MipLevels::Averaged) return chains.own;
  const std::scoped_lock lock(chains.mutex);
  if (const auto known = chains.others.find({encoding, made}); known != chains.others.end())
    return known->second;
  std::vector<Image> given(texture.hasOwnLevels() ? texture.levelCount() : 1);
  for (std::size_t i = 0; i < given.size(); ++i) given[i] = texture.level(i);
  return chains.others[{encoding, made}] = chainOf(given, texture.levelCount(), encoding, made);
}

bool dependsOnMaker(const Texture& texture) {
  const auto halvesEvenly = [](int side) {
    return std::has_single_bit(static_cast<unsigned>(side));
  };
  return !texture.hasOwnLevels() &&
         !(halvesEvenly(texture.width()) && halvesEvenly(texture.height()));
}

}  // namespace goldrast
