#include "validate/exact_triangle.hpp"

#include <algorithm>

#include "validate/latitude.hpp"

namespace goldrast {
namespace {

glm::dmat4 sizesOf(const glm::dmat4& m) {
  return {glm::abs(m[0]), glm::abs(m[1]), glm::abs(m[2]), glm::abs(m[3])};
}

// Clear of every plane that any device clips at, whatever the rounding.
bool isWellInside(const Pass& pass, const glm::dvec4& corner, const glm::dvec4& error) {
  const double w = corner.w - error.w;
  const glm::dvec2 viewport = glm::dvec2(pass.image.size.width, pass.image.size.height) - 1.0;
  return w > 0 && corner.z + error.z < w && corner.z - error.z > pass.clipVolume.nearDepth * w &&
         corner.x > 0 && corner.y > 0 && corner.x < viewport.x * w && corner.y < viewport.y * w;
}

// A double's 16 digits, less these 9, leave the 7 that a float has. Below this, w is lost in the
// rounding of the corners' weights.
double leastKnownW(const ExactTriangle& triangle) {
  return 1e-9 * glm::length(triangle.ofCorners(3));
}

// True if a part that may show has a w that is not known. Each test leaves a factor of 2 to spare.
bool isLost(const ExactTriangle& triangle, const Pass& pass, double leastW,
            const glm::dvec3& errors) {
  const glm::dvec3 w = triangle.ofCorners(3);
  const double known = leastKnownW(triangle);
  if (known < leastW / 2 || std::min({w.x, w.y, w.z}) > known) return false;
  const auto cutsAllOff = [&](const glm::dvec3& inward) {
    return glm::all(glm::lessThan(inward, -2.0 * errors));
  };
  const glm::dvec2 size(pass.image.size.width, pass.image.size.height);
  for (int axis = 0; axis < 2; ++axis) {
    if (cutsAllOff(w + triangle.ofCorners(axis)) ||
        cutsAllOff(w * size[axis] - triangle.ofCorners(axis)))
      return false;
  }
  return std::max({w.x, w.y, w.z}) > 0;
}

}  // namespace

double steepnessOf(const ScreenTriangle& corners) {
  const glm::dvec2 a = corners[1] - corners[0];
  const glm::dvec2 b = corners[2] - corners[0];
  const glm::dvec2 sides = glm::abs(a) + glm::abs(b) + glm::abs(a - b);
  return (sides.x + sides.y) / std::abs(a.x * b.y - a.y * b.x);
}

void WeightPolygon::keepPositive(const glm::dvec3& atCorners) {
  keepAbove([&](const glm::dvec3& point) { return glm::dot(point, atCorners); });
}

void WeightPolygon::keepDepthRange(const ExactTriangle& triangle, double nearDepth) {
  keepPositive(triangle.ofCorners(2) - nearDepth * triangle.ofCorners(3) +
               triangle.depthErrorTimesW);
  keepPositive(triangle.ofCorners(3) - triangle.ofCorners(2) + triangle.depthErrorTimesW);
  keepPositive(triangle.ofCorners(3) - leastKnownW(triangle));
}

ExactTriangle::ExactTriangle(const Pass& pass, const ExactTransform& transform, const Draw& draw,
                             std::size_t triangle)
    : low(kInfinity), high(-low) {
  const double side = std::max(pass.image.size.width, pass.image.size.height);
  std::array<glm::dvec4, 3> errors{};
  for (std::size_t i = 0; i < 3; ++i) {
    source[i] = draw.positions[draw.indices[3 * triangle + i]];
    corners[i] = transform.matrix * glm::dvec4(source[i], 1);
    errors[i] = transform.error * glm::dvec4(glm::abs(source[i]), 1);
    clipped |= !isWellInside(pass, corners[i], errors[i]);
  }
  glm::dvec3 sideways(0);
  for (std::size_t i = 0; i < 3; ++i) {
    // An error in w moves a point by its distance from the picture's middle, times that error.
    const double error = std::max(errors[i].x, errors[i].y) + side / 2 * errors[i].w;
    sideways[static_cast<int>(i)] = error;
    // Clipping blends the corners, so any corner's error may turn up anywhere, and adds its own.
    if (clipped) homogeneousError = std::max(homogeneousError, kClippingGrowth * error);
    if (!clipped) pixelError = std::max(pixelError, error / corners[i].w);
    depthErrorTimesW =
        std::max(depthErrorTimesW, (clipped ? kClippingGrowth : 1) * (errors[i].z + errors[i].w));
  }
  pixelError += kViewportError * side;

  const auto xyw = [&](std::size_t i) {
    return glm::dvec3(corners[i % 3].x, corners[i % 3].y, corners[i % 3].w);
  };
  for (std::size_t i = 0; i < 3; ++i) edges[i] = glm::cross(xyw(i + 1), xyw(i + 2) - xyw(i + 1));
  determinant = glm::dot(glm::cross(xyw(1) - xyw(0), xyw(2) - xyw(0)), xyw(0));
  clockwise = determinant > 0;
  if (!clockwise) edges = {-edges[0], -edges[1], -edges[2]};
  determinant = std::abs(determinant);
  if (!std::isfinite(determinant)) return;
  lost = clipped && isLost(*this, pass, transform.leastW, sideways);

  WeightPolygon visible;
  if (clipped) visible.keepDepthRange(*this, pass.clipVolume.nearDepth);
  const Polygon<glm::dvec2> outline = onScreen(visible);
  double leastInvW = 0;
  for (std::size_t i = 0; i < visible.size; ++i) {
    low = glm::min(low, outline.points[i]);
    high = glm::max(high, outline.points[i]);
    const double invW = 1 / glm::dot(visible.points[i], ofCorners(3));
    greatestInvW = std::max(greatestInvW, invW);
    leastInvW = i == 0 ? invW : std::min(leastInvW, invW);
  }
  if (clipped) {
    forEachTriple(outline.corners(), [&](const ScreenTriangle& piece) {
      pieceSlope = std::max(pieceSlope, steepnessOf(piece));
    });
  }
  // Bounding it would hold too, but hundreds of such triangles then contend for each sample.
  constexpr double kMostPixelsBounded = 4;
  unplaced = lost || (pixelError + homogeneousError * leastInvW > kMostPixelsBounded &&
                      !facingIsSure(pixelError));
}

Polygon<glm::dvec2> ExactTriangle::onScreen(const WeightPolygon& part) const {
  Polygon<glm::dvec2> outline;
  outline.size = part.size;
  for (std::size_t i = 0; i < part.size; ++i) {
    const glm::dvec3& by = part.points[i];
    const glm::dvec4 point = corners[0] * by.x + corners[1] * by.y + corners[2] * by.z;
    outline.points[i] = glm::dvec2(point) / point.w;
  }
  return outline;
}

bool ExactTriangle::facingIsSure(double shift) const {
  // How much the determinant may change. The second-order term is the cross product of two sides'
  // changes: two products, of differences between two corners' moves.
  const glm::dvec3 w = glm::abs(ofCorners(3));
  double change = 2 * (2 * shift) * (2 * shift) * w.x * w.y * w.z;
  for (std::size_t i = 0; i < 3; ++i) {
    change += (shift * w[static_cast<int>(i)] + homogeneousError) *
              (std::abs(edges[i].x) + std::abs(edges[i].y));
  }
  return !lost && determinant > change && shift * pieceSlope < kMostFeedback;
}

std::optional<PixelBox> ExactTriangle::reach(const Pass& pass, double snapPixels) const {
  const glm::ivec2 size(pass.image.size.width, pass.image.size.height);
  if (lost) return PixelBox{{0, 0}, size - 1};
  const double margin =
      greatestShift(snapPixels) + static_cast<double>(pass.samples.reach) / kSubpixels;
  const glm::dvec2 first = glm::max(glm::ceil(low - margin), 0.0);
  const glm::dvec2 last = glm::min(glm::floor(high + margin), glm::dvec2(size - 1));
  if (greatestInvW == 0 || first.x > last.x || first.y > last.y) return std::nullopt;
  return PixelBox{first, last};
}

std::vector<ExactTransform> exactTransforms(const Pass& pass) {
  const CameraMatrices& camera = pass.camera;
  const glm::dvec2 half = glm::dvec2(pass.image.size.width, pass.image.size.height) / 2.0;
  glm::dmat4 toPixelUnits(1);
  toPixelUnits[0].x = half.x;
  toPixelUnits[1].y = -half.y;
  glm::dmat4 toCorner(1);
  toCorner[3] = glm::dvec4(half - double{pass.api.pixelCentre}, 0, 1);

  const glm::dmat4 matrix = toCorner * toPixelUnits * camera.projection * camera.view;
  const glm::dmat4 error =
      sizesOf(toPixelUnits * camera.projection) * sizesOf(camera.view) * kTransformError;
  const glm::dmat4 inverse = glm::inverse(camera.projection);
  const auto invWAt = [&](double depth) { return (inverse * glm::dvec4(0, 0, depth, 1)).w; };
  const double leastW = 1 / std::max(invWAt(pass.api.nearDepth), invWAt(1));
  std::vector<ExactTransform> transforms;
  transforms.reserve(pass.draws.size());
  for (const Draw& draw : pass.draws)
    transforms.push_back(
        {matrix * glm::dmat4(draw.uniforms.world), error * sizesOf(draw.uniforms.world), leastW});
  return transforms;
}

}  // namespace goldrast
