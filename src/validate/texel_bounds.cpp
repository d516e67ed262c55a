#include "validate/texel_bounds.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "math/srgb.hpp"

namespace goldrast {
namespace {

constexpr auto kSrgbLight = [] {
  std::array<double, 256> table{};
  for (std::size_t code = 0; code < table.size(); ++code)
    table[code] = srgbToLinear(static_cast<double>(code) / 255);
  return table;
}();

struct Colors {
  glm::dvec3 low{std::numeric_limits<double>::infinity()};
  glm::dvec3 high = -low;

  void include(const Colors& other) {
    low = glm::min(low, other.low);
    high = glm::max(high, other.high);
  }
};

constexpr Colors kAnyTexel{glm::dvec3(0), glm::dvec3(1)};

int wrapped(std::int64_t texel, std::int64_t size, Wrap wrap) {
  if (texel >= 0 && texel < size) return static_cast<int>(texel);
  if (wrap == Wrap::Clamp) return texel < 0 ? 0 : static_cast<int>(size - 1);
  const std::int64_t period = wrap == Wrap::Mirror ? 2 * size : size;
  const std::int64_t place = (texel % period + period) % period;
  return static_cast<int>(place < size ? place : period - 1 - place);
}

// The texels that one coordinate may reach in one level.
struct Reach {
  static constexpr std::size_t kMostTexels = 12;  // A wider reach is taken to hold any colour.
  std::array<int, kMostTexels> texels;
  std::size_t count = 0;
  double fromFirst = 0;  // How far its ends lie inside the first and the last texel's centres.
  double fromLast = 0;

  Reach(const Bound& coordinate, int size, Wrap wrap, Filter filter, double error) {
    const double centre = double{coordinate.centre} * size - (filter == Filter::Nearest ? 0 : 0.5);
    const double spread =
        (coordinate.spread() + 2 * kRounding * std::abs(coordinate.centre)) * size + error;
    const double first = std::floor(centre - spread);
    const double last = std::floor(centre + spread) + (filter == Filter::Nearest ? 0 : 1);
    if (!std::isfinite(last - first) || last - first >= kMostTexels || std::abs(first) > 0x1p40)
      return;
    for (auto i = static_cast<std::int64_t>(first); i <= static_cast<std::int64_t>(last); ++i)
      texels[count++] = wrapped(i, size, wrap);
    if (filter == Filter::Nearest) return;
    fromFirst = centre - spread - first;
    fromLast = last - (centre + spread);
  }

  // A blend's extremes lie at texels' centres or at the ends, so this moves the end texels' colours
  // in to the ends.
  template <typename At>
  void trim(const At& at) const {
    if (count < 2) return;
    const glm::dvec3 first = glm::mix(at(0), at(1), fromFirst);
    at(count - 1) = glm::mix(at(count - 1), at(count - 2), fromLast);
    at(0) = first;
  }
};

// The most light that one code stands for, in colours up to `light`. The slope of the sRGB curve is
// 1 / 12.92 at first, and then 2.28 times the light to the power 0.58.
glm::dvec3 lightInOneCode(Encoding encoding, const glm::dvec3& light) {
  if (encoding == Encoding::Linear) return glm::dvec3(1.0 / 255);
  return glm::max(2.3 * glm::sqrt(glm::max(light, 0.0)), 1 / 12.92) / 255.0;
}

glm::dvec3 driftOf(const Uniforms& u, const LevelDrift& drift, std::size_t level,
                   const glm::dvec3& light) {
  if (level == 0 || u.texels->isEnginesOwn) return glm::dvec3(0);
  return drift.codesIn(level) * lightInOneCode(u.texelEncoding, light) +
         (u.texelEncoding == Encoding::Srgb ? drift.srgbLight : 0);
}

Colors colorsInLevel(const Uniforms& u, const Bounds& paint, std::size_t index,
                     const TextureLatitude& latitude) {
  const TextureMap& map = *u.texture;
  const MipChain::Level& level = u.texels->levels[index];
  const Reach across(paint[varying::kU], level.width, map.wrapU, map.filter, latitude.texels);
  const Reach down(paint[varying::kV], level.height, map.wrapV, map.filter, latitude.texels);
  if (across.count == 0 || down.count == 0) return kAnyTexel;
  std::array<std::array<glm::dvec3, Reach::kMostTexels>, Reach::kMostTexels> patch;
  Colors texels;
  for (std::size_t y = 0; y < down.count; ++y) {
    for (std::size_t x = 0; x < across.count; ++x) {
      const Rgba8 texel = u.texels->at(level, across.texels[x], down.texels[y]);
      patch[y][x] = u.texelEncoding == Encoding::Srgb
                        ? glm::dvec3(kSrgbLight[texel.r], kSrgbLight[texel.g], kSrgbLight[texel.b])
                        : glm::dvec3(texel.r, texel.g, texel.b) * (1.0 / 255);
      texels.include({patch[y][x], patch[y][x]});
    }
    across.trim([&](std::size_t x) -> glm::dvec3& { return patch[y][x]; });
  }
  Colors colors;
  for (std::size_t x = 0; x < across.count; ++x) {
    down.trim([&](std::size_t y) -> glm::dvec3& { return patch[y][x]; });
    for (std::size_t y = 0; y < down.count; ++y) colors.include({patch[y][x], patch[y][x]});
  }
  const glm::dvec3 doubt = (texels.high - texels.low) * kTexelWeightError +
                           driftOf(u, latitude.drift, index, texels.high);
  return {colors.low - doubt, colors.high + doubt};
}

// Between two whole levels the colour is a blend, so its extremes are at whole levels or the ends.
Colors colorsInLevels(const Uniforms& u, const Bounds& paint, const LevelRange& levels,
                      const TextureLatitude& latitude) {
  assert(0 <= levels.finest && levels.finest <= levels.coarsest &&
         levels.coarsest < static_cast<double>(u.texels->levels.size()));
  auto index = static_cast<std::size_t>(levels.finest);
  Colors finer = colorsInLevel(u, paint, index, latitude);
  if (levels.coarsest == static_cast<double>(index)) return finer;
  Colors colors;
  for (; static_cast<double>(index) < levels.coarsest; ++index) {
    const Colors coarser = colorsInLevel(u, paint, index + 1, latitude);
    for (const double end : {levels.finest, levels.coarsest}) {
      const double share = std::clamp(end - static_cast<double>(index), 0.0, 1.0);
      colors.include(
          {glm::mix(finer.low, coarser.low, share), glm::mix(finer.high, coarser.high, share)});
    }
    finer = coarser;
  }
  return colors;
}

}  // namespace

BaseBounds boundBaseColor(const Uniforms& u, const Bounds& paint, const LevelRange& levels,
                          const TextureLatitude& latitude) {
  BaseBounds base{paint[varying::kRed], paint[varying::kGreen], paint[varying::kBlue]};
  if (u.texels == nullptr) return base;
  const Colors colors = colorsInLevels(u, paint, levels, latitude);
  const glm::dvec3 error =
      lightInOneCode(u.texelEncoding, colors.high) *
      (u.texelEncoding == Encoding::Linear ? latitude.linearCodes : latitude.srgbCodes);
  for (int c = 0; c < 3; ++c) {
    const auto middle = static_cast<float>((colors.low[c] + colors.high[c]) / 2);
    const auto radius = static_cast<float>((colors.high[c] - colors.low[c]) / 2 + error[c]);
    Bound& color = base[static_cast<std::size_t>(c)];
    color = {color.centre * middle, color.u * middle, color.v * middle,
             color.radius * middle + (std::abs(color.centre) + color.spread()) * radius};
  }
  return base;
}

}  // namespace goldrast
