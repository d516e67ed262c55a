#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "goldrast/image.hpp"
#include "goldrast/limits.hpp"

namespace goldrast {

struct MipChain;

/// A picture with its mip levels. It never changes, and its copies share their data.
class Texture {
 public:
  /// Each level is the one before, averaged in linear light. Alpha is not used.
  /// Throws Error if the image is empty or over the limit.
  explicit Texture(const Image& image, Encoding encoding = Encoding::Srgb);

  /// With an engine's own levels, the image first. Each is half the one before, rounded down, and
  /// they may stop short of one texel. Throws Error for a level of another size.
  explicit Texture(std::span<const Image> levels, Encoding encoding = Encoding::Srgb);

  [[nodiscard]] bool hasOwnLevels() const;
  [[nodiscard]] int width() const;
  [[nodiscard]] int height() const;
  [[nodiscard]] Encoding encoding() const;
  [[nodiscard]] std::size_t levelCount() const;
  /// A copy. Level 0 is the image.
  [[nodiscard]] Image level(std::size_t index) const;

  /// By identity, not by content.
  auto operator<=>(const Texture&) const = default;

 private:
  friend struct MipChain;

  struct Chains;
  std::shared_ptr<Chains> chains_;
};

enum class Filter {
  Nearest,
  Bilinear,
  Trilinear,  ///< The only one that uses the mip levels.
};

enum class Wrap { Repeat, Clamp, Mirror };

/// Texture coordinate (0, 0) is the image's top left corner, under every API.
struct TextureMap {
  Texture image;
  Filter filter = Filter::Trilinear;
  Wrap wrapU = Wrap::Repeat;
  Wrap wrapV = Wrap::Repeat;

  auto operator<=>(const TextureMap&) const = default;
};

}  // namespace goldrast
