#include "validate/pieces.hpp"

#include <algorithm>

namespace goldrast {
namespace {

// A piece that is less steep, and so over about 16 pixels wide, adds little to any error.
constexpr double kThinSteepness = 1.0 / 8;

// By the separating axes: the box's two, and each side's normal.
bool touches(const ScreenTriangle& corners, glm::dvec2 centre, double halfSide) {
  const auto separates = [&](glm::dvec2 axis) {
    const auto [low, high] =
        std::minmax({glm::dot(corners[0] - centre, axis), glm::dot(corners[1] - centre, axis),
                     glm::dot(corners[2] - centre, axis)});
    const double reach = halfSide * (std::abs(axis.x) + std::abs(axis.y));
    return low > reach || high < -reach;
  };
  for (std::size_t i = 0; i < 3; ++i) {
    const glm::dvec2 side = corners[(i + 1) % 3] - corners[i];
    if (separates({side.y, -side.x})) return false;
  }
  return !separates({1, 0}) && !separates({0, 1});
}

}  // namespace

Pieces::Pieces(const Pass& pass, const ExactTriangle& triangle) {
  WeightPolygon visible;
  visible.keepDepthRange(triangle, pass.clipVolume.nearDepth);
  const glm::dvec2 half = glm::dvec2(pass.image.size.width, pass.image.size.height) / 2.0;
  const glm::dvec2 middle = half + double{pass.viewport.origin.x} / kSubpixels;
  // Devices clip at the viewport, at twice its size, or at the widest guard band.
  for (const glm::dvec2 band :
       {glm::dvec2(1), glm::dvec2(2), glm::dvec2(pass.clipVolume.guardBand)}) {
    WeightPolygon part = visible;
    for (int axis = 0; axis < 2; ++axis) {
      const glm::dvec3 fromMiddle = triangle.ofCorners(axis) - middle[axis] * triangle.ofCorners(3);
      const glm::dvec3 limit = band[axis] * half[axis] * triangle.ofCorners(3);
      part.keepPositive(limit - fromMiddle);
      part.keepPositive(limit + fromMiddle);
    }
    addAllOf(triangle.onScreen(part).corners());
  }
}

// How a polygon is divided is up to the device.
void Pieces::addAllOf(std::span<const glm::dvec2> polygon) {
  forEachTriple(polygon, [&](const ScreenTriangle& corners) {
    const double steepness = steepnessOf(corners);
    if (steepness > kThinSteepness) thin_.push_back({corners, steepness});
    if (steepness <= kThinSteepness) broadSteepness_ = std::max(broadSteepness_, steepness);
  });
}

Pieces::AtPixel Pieces::at(const SamplePattern& samples, glm::dvec2 pixel, double shift,
                           double limit) const {
  AtPixel found{broadSteepness_, 0};
  for (const auto& [corners, steepness] : thin_) {
    if (steepness <= found.steepness || !touches(corners, pixel, 0.5 + shift)) continue;
    for (std::size_t s = 0; s < samples.count; ++s) {
      if (!touches(corners, pixel + samples.inPixels(s), shift)) continue;
      if (steepness > limit) found.steeperSamples |= static_cast<std::uint8_t>(1U << s);
      if (steepness <= limit) found.steepness = steepness;
    }
  }
  return found;
}

}  // namespace goldrast
