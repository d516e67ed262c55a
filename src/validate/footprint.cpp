#include "validate/footprint.hpp"

#include <algorithm>

namespace goldrast {
namespace {

using Kind = Coverage::Kind;

// A sliver has no slope to size its planes' terms by, so each of its three corners and the divide
// by w are charged a whole plane's error.
constexpr double kSliverPlaneError = (3 + 1) * kPlaneError;

double sum(const glm::dvec3& v) { return v.x + v.y + v.z; }
double slopeOf(const glm::dvec3& plane) { return std::abs(plane.x) + std::abs(plane.y); }
double valueOf(const glm::dvec3& plane, glm::dvec2 at) {
  return plane.x * at.x + plane.y * at.y + plane.z;
}
double sideOf(const Pass& pass) { return std::max(pass.image.size.width, pass.image.size.height); }

DepthRange hull(const DepthRange& a, const DepthRange& b) {
  return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

#include "pass/tie_rule-inl.hpp"

std::int64_t cross(glm::i64vec2 a, glm::i64vec2 b) { return a.x * b.y - a.y * b.x; }

// Outside a triangle some screen-space weights are negative, and the corners' moves add up to more
// than any one of them. They also change the weights, which feeds back without limit in a sliver.
double amplified(double cornerShift, double steepness, double sumOfWeightSizes) {
  const double feedback = cornerShift * steepness;
  return feedback <= kMostFeedback ? cornerShift * sumOfWeightSizes / (1 - feedback) : kInfinity;
}

}  // namespace

Footprint::Footprint(const Pass& pass, const Latitude& latitude, const ExactTriangle& triangle,
                     const Draw& draw)
    : pass_(&pass),
      latitude_(&latitude),
      triangle_(triangle),
      snapPixels_(latitude.snapPixels()),
      drawn_(triangle.isDrawnBy(draw)),
      facingIsSure_(triangle.facingIsSure(snapPixels_ + triangle.pixelError)),
      isTextured_(draw.uniforms.texels != nullptr),
      edgeSlopes_(slopeOf(triangle.edges[0]), slopeOf(triangle.edges[1]),
                  slopeOf(triangle.edges[2])) {
  const glm::dmat3 planes =
      glm::dmat3(triangle.edges[0], triangle.edges[1], triangle.edges[2]) / triangle.determinant;
  invWPlane_ = planes * glm::dvec3(1);
  depthPlane_ = planes * triangle.ofCorners(2);

  // A float area has an error that goes by the square of the length, however thin the triangle.
  const glm::dvec3 w = triangle.ofCorners(3);
  const double length = triangle.clipped ? 0 : glm::length(triangle.high - triangle.low);
  const double twiceArea = triangle.clipped ? 1 : triangle.determinant / (w.x * w.y * w.z);
  planeSlack_ = kPlaneError *
                (1 + length * length / std::max(twiceArea, snapPixels_ * (length + snapPixels_)));
  const glm::dvec3 depths = triangle.ofCorners(2) / w;
  depthSpan_ = triangle.clipped ? 1 : std::abs(depths.y - depths.x) + std::abs(depths.z - depths.x);
  if (latitude.knownTieRule && !triangle.clipped) snapCorners();
  if (triangle.clipped && !triangle.unplaced && (pass.samples.count > 1 || isTextured_))
    pieces_ = Pieces(pass, triangle);
}

void Footprint::snapCorners() {
  const int step = kSubpixels >> latitude_->subpixelBits;
  const double stepsPerPixel = 1 << latitude_->subpixelBits;
  const double doubt = latitude_->snapError + triangle_.pixelError * stepsPerPixel;
  std::array<glm::i64vec2, 3> corners{};
  for (std::size_t i = 0; i < 3; ++i) {
    const glm::dvec2 steps =
        glm::dvec2(triangle_.corners[i]) / triangle_.corners[i].w * stepsPerPixel;
    const glm::dvec2 nearest = glm::floor(steps + 0.5);
    const glm::dvec2 toSecondNearest = 1.0 - glm::abs(steps - nearest);
    if (std::min(toSecondNearest.x, toSecondNearest.y) <= doubt) return;
    corners[i] = glm::i64vec2(nearest) * std::int64_t{step};
  }
  // One that snapping turns over or flattens is left to the general case.
  const std::int64_t area = cross(corners[1] - corners[0], corners[2] - corners[0]);
  if (area == 0 || (area > 0) != triangle_.clockwise) return;
  if (area < 0) std::swap(corners[1], corners[2]);
  snapped_ = corners;
}

std::optional<bool> Footprint::coversOnceSnapped(glm::dvec2 sample) const {
  if (!snapped_) return std::nullopt;
  const glm::i64vec2 at(sample * double{kSubpixels});
  for (std::size_t i = 0; i < 3; ++i) {
    const glm::i64vec2 along = (*snapped_)[(i + 1) % 3] - (*snapped_)[i];
    const bool owned = ownsSamplesOnEdge(-along.y, along.x, pass_->ownedEdgeY) != 0;
    if (cross(along, at - (*snapped_)[i]) < (owned ? 0 : 1)) return false;
  }
  return drawn_;
}

glm::ivec2 Footprint::span(int y, glm::ivec2 within) const {
  if (!facingIsSure_) return within;
  const double margin =
      triangle_.greatestShift(snapPixels_) + static_cast<double>(pass_->samples.reach) / kSubpixels;
  glm::dvec2 span(within);
  for (std::size_t i = 0; i < 3; ++i) {
    const glm::dvec3& edge = triangle_.edges[i];
    const double atZero = edge.y * y + edge.z + margin * slopeOf(edge);
    if (edge.x > 0) span.x = std::max(span.x, std::ceil(-atZero / edge.x));
    if (edge.x < 0) span.y = std::min(span.y, std::floor(-atZero / edge.x));
  }
  return span.x <= span.y ? glm::ivec2(span) : glm::ivec2(1, 0);
}

[[gnu::always_inline]] inline Footprint::Point Footprint::pointAt(glm::dvec2 at) const {
  Point point{at, triangle_.edgeValues(at), valueOf(invWPlane_, at), triangle_.pixelError, false};
  if (triangle_.clipped) {
    const double nearby =
        std::abs(point.invW) + slopeOf(invWPlane_) * triangle_.greatestShift(snapPixels_);
    point.floatShift += triangle_.homogeneousError *
                        (nearby < triangle_.greatestInvW ? nearby : triangle_.greatestInvW);
  }
  const glm::dvec3 clearance = point.edges - edgeSlopes_ * (snapPixels_ + point.floatShift);
  point.inside = clearance.x > 0 && clearance.y > 0 && clearance.z > 0;
  return point;
}

// Every way of setting up then stays within the plain box round the point.
bool Footprint::needsNoCare(const Point& point) const {
  return point.inside && !(triangle_.clipped && latitude_->corners.unclipped);
}

WeightPolygon Footprint::partNear(const Point& point) const {
  WeightPolygon part;
  const glm::dvec3 w = triangle_.ofCorners(3);
  const glm::dvec3 room = w * (snapPixels_ + triangle_.pixelError) + triangle_.homogeneousError;
  for (int axis = 0; axis < 2; ++axis) {
    const glm::dvec3 offset = triangle_.ofCorners(axis) - w * point.at[axis];
    part.keepPositive(room - offset);
    part.keepPositive(room + offset);
  }
  if (triangle_.clipped) part.keepDepthRange(triangle_, pass_->clipVolume.nearDepth);
  return part;
}

std::bitset<3> Footprint::edgesNear(const Point& point) const {
  std::bitset<3> near;
  // Its pieces may face different ways, and their cuts are edges that no neighbour shares.
  if (triangle_.clipped && !facingIsSure_) return near;
  const double shift = snapPixels_ + point.floatShift;
  for (std::size_t i = 0; i < 3; ++i) {
    const auto at = static_cast<int>(i);
    near[i] = std::abs(point.edges[at]) <= edgeSlopes_[at] * shift;
    if (!near[i] || triangle_.clipped) continue;
    const glm::dvec4& from = triangle_.corners[(i + 1) % 3];
    const glm::dvec4& to = triangle_.corners[(i + 2) % 3];
    const glm::dvec2 a = glm::dvec2(from) / from.w - point.at;
    const glm::dvec2 b = glm::dvec2(to) / to.w - point.at;
    const glm::dvec2 gap = glm::max(glm::min(a, b), -glm::max(a, b));
    near[i] = std::max(gap.x, gap.y) <= shift;
  }
  return near;
}

Pieces::AtPixel Footprint::piecesAt(const Point& point, double steepnessLimit) const {
  return pieces_.at(pass_->samples, point.at, snapPixels_ + point.floatShift, steepnessLimit);
}

// Infinite if there is no bound.
double Footprint::extrapolationShift(const Point& point, double cornerShift) const {
  const bool asWhole = !triangle_.clipped || latitude_->corners.unclipped;
  const glm::dvec3 w =
      asWhole ? glm::abs(triangle_.ofCorners(3)) : glm::dvec3(1 / std::abs(point.invW));
  return amplified(cornerShift, glm::dot(edgeSlopes_, w) / triangle_.determinant,
                   glm::dot(glm::abs(point.edges), w) / triangle_.determinant);
}

DepthRange Footprint::depthInBox(const Point& point, double shift) const {
  const double depth = valueOf(depthPlane_, point.at);
  const double error =
      slopeOf(depthPlane_) * (shift + kPlaneError * sideOf(*pass_)) + kDepthError +
      triangle_.depthErrorTimesW *
          std::max(std::abs(point.invW), triangle_.clipped ? 0 : triangle_.greatestInvW) +
      planeSlack_ * depthSpan_;
  return {depth - error, depth + error};
}

DepthRange Footprint::extrapolatedDepth(const Point& point, double cornerShift) const {
  const double shift = extrapolationShift(point, cornerShift);
  return std::isfinite(shift) ? depthInBox(point, shift) : DepthRange{-kInfinity, kInfinity};
}

DepthRange Footprint::depthOf(const Point& point, const WeightPolygon& part) const {
  DepthRange range{kInfinity, -kInfinity};
  if (latitude_->corners.unsnapped) range = extrapolatedDepth(point, point.floatShift);
  if (latitude_->corners.unclipped && triangle_.clipped)
    range = hull(range, extrapolatedDepth(point, snapPixels_ + point.floatShift));
  if (!latitude_->corners.snapped) return range;
  for (const glm::dvec3& weights : part.corners()) {
    const double invW = 1 / glm::dot(weights, triangle_.ofCorners(3));
    const double depth = glm::dot(weights, triangle_.ofCorners(2)) * invW;
    const double error = kDepthError + triangle_.depthErrorTimesW * invW + planeSlack_ * depthSpan_;
    range = hull(range, {depth - error, depth + error});
  }
  return range;
}

std::optional<Coverage> Footprint::cover(glm::dvec2 sample) const {
  if (triangle_.unplaced) return Coverage{Kind::Maybe, {}, {pass_->clipVolume.nearDepth, 1}};
  const Point point = pointAt(sample);
  const glm::dvec3 margin = edgeSlopes_ * (snapPixels_ + point.floatShift);
  Coverage coverage{point.inside && drawn_ ? Kind::Sure : Kind::Maybe, {}, {}};
  if (needsNoCare(point)) {
    if (!drawn_) return std::nullopt;
    coverage.depth =
        depthInBox(point, point.floatShift + (latitude_->corners.snapped ? snapPixels_ : 0));
  } else {
    const bool outside = glm::any(glm::lessThan(point.edges, -margin));
    const bool outsideIfTurnedOver =
        facingIsSure_ || glm::any(glm::greaterThan(point.edges, margin));
    if (outside && outsideIfTurnedOver) return std::nullopt;
    const std::optional<bool> exact = coversOnceSnapped(sample);
    if (exact != true) coverage.nearEdges = edgesNear(point);
    if (exact == false) {
      if (coverage.nearEdges.none()) return std::nullopt;
      return Coverage{Kind::Missed, coverage.nearEdges, {}};
    }
    const WeightPolygon part = partNear(point);
    if (part.size == 0) return std::nullopt;
    if (exact) coverage.kind = Kind::Sure;
    coverage.depth = depthOf(point, part);
  }
  if (latitude_->mirrorsSampleDepth && pass_->samples.count > 1) {
    const Point mirrored = pointAt({2 * std::floor(sample.x + 0.5) - sample.x, sample.y});
    coverage.depth =
        hull(coverage.depth, extrapolatedDepth(mirrored, snapPixels_ + mirrored.floatShift));
  }
  return withinDepthRange(point, coverage);
}

[[gnu::always_inline]] inline std::optional<Coverage> Footprint::withinDepthRange(
    const Point& point, const Coverage& coverage) const {
  const double nearDepth = pass_->clipVolume.nearDepth;
  const bool clearsToFar = pass_->depth.clearPlane == ClipVolume::kFarPlane;
  bool sure = pass_->depth.sign == 0 ||
              (clearsToFar ? coverage.depth.high < 1 : coverage.depth.low > nearDepth);
  if (triangle_.clipped) {
    // A clip plane's cut is an edge too, which snapping moves.
    const DepthRange cut = depthInBox(point, snapPixels_ + point.floatShift);
    if (point.inside && (cut.high < nearDepth || cut.low > 1)) return std::nullopt;
    sure &= cut.low > nearDepth && cut.high < 1;
  }
  // Depths beyond the range are clamped to it, and then tie.
  const DepthRange clamped{std::clamp(coverage.depth.low, nearDepth, 1.0),
                           std::clamp(coverage.depth.high, nearDepth, 1.0)};
  if (sure) return Coverage{coverage.kind, coverage.nearEdges, clamped};
  return Coverage{std::min(coverage.kind, Kind::IfDepthAllows), {}, clamped};
}

// To first order.
[[gnu::always_inline]] inline WeightRange Footprint::weightsAround(const Point& point,
                                                                   double shift) const {
  const double scale = 1 / sum(point.edges);
  const glm::dvec3 centre = point.edges * scale;
  const auto along = [&](int axis) {
    const glm::dvec3 slopes(triangle_.edges[0][axis], triangle_.edges[1][axis],
                            triangle_.edges[2][axis]);
    return (slopes - centre * sum(slopes)) * (scale * shift);
  };
  return {centre, along(0), along(1), 0, 0};
}

WeightRange Footprint::gradient(glm::dvec2 pixel) const {
  const Point point = pointAt(pixel);
  // Differences are taken anywhere in a 2x2 quad, across which perspective bends the weights: once
  // in the numerator of their slope, and twice in its denominator.
  const double bend = 3 * slopeOf(invWPlane_) / std::abs(point.invW);
  const double steepness =
      std::max(glm::dot(edgeSlopes_, glm::abs(triangle_.ofCorners(3))) / triangle_.determinant,
               piecesAt(point, kInfinity).steepness);
  const bool isSnapped = latitude_->corners.snapped;
  const double doubt =
      bend + steepness * (point.floatShift + (isSnapped ? snapPixels_ : 0)) + planeSlack_;
  WeightRange gradient = weightsAround(point, 1);
  gradient.slack = doubt < kMostFeedback ? doubt / (1 - doubt) : kInfinity;
  return gradient;
}

[[gnu::always_inline]] inline std::optional<WeightRange> Footprint::weightsInBox(
    const Point& point, double shift) const {
  const double relativeSlope = slopeOf(invWPlane_) / std::abs(point.invW);
  shift += kPlaneError * sideOf(*pass_);
  const double curvature = shift * relativeSlope;
  if (!std::isfinite(curvature) || curvature > kMostFeedback)
    return std::nullopt;  // 1/w may reach 0.
  const auto [centre, u, v, slack, error] = weightsAround(point, shift);
  const glm::dvec3 reach = glm::abs(u) + glm::abs(v);
  return WeightRange{centre, u, v,
                     std::max({reach.x, reach.y, reach.z}) * curvature / (1 - curvature) +
                         planeSlack_ * sum(glm::abs(centre)),
                     kPlaneError * (1 + relativeSlope * sideOf(*pass_))};
}

// The smallest parallelogram round the polygon that has a side along its longest diagonal.
WeightRange Footprint::weightsOf(const WeightPolygon& part) const {
  glm::dvec3 along(1, -1, 0);
  double longest = 0;
  for (const glm::dvec3& a : part.corners()) {
    for (const glm::dvec3& b : part.corners()) {
      if (glm::dot(a - b, a - b) <= longest) continue;
      along = a - b;
      longest = glm::dot(along, along);
    }
  }
  along = glm::normalize(along - sum(along) / 3);
  const glm::dvec3 across = glm::normalize(glm::cross(along, glm::dvec3(1)));
  glm::dvec2 low(kInfinity);
  glm::dvec2 high(-kInfinity);
  for (const glm::dvec3& corner : part.corners()) {
    const glm::dvec2 place(glm::dot(corner, along), glm::dot(corner, across));
    low = glm::min(low, place);
    high = glm::max(high, place);
  }
  const glm::dvec2 middle = (low + high) / 2.0;
  const glm::dvec2 half = (high - low) / 2.0;
  return {1.0 / 3 + along * middle.x + across * middle.y, along * half.x, across * half.y,
          planeSlack_, kSliverPlaneError};
}

WeightRanges Footprint::weights(glm::dvec2 pixel) const {
  if (triangle_.unplaced)
    return {.ranges = {},
            .unbounded = true,
            .floatShift = triangle_.lost ? 0 : triangle_.greatestShift(0)};
  const Point point = pointAt(pixel);
  const SetUpFrom& corners = latitude_->corners;
  WeightRanges result{.ranges = {}, .floatShift = point.floatShift};
  const auto add = [&](const std::optional<WeightRange>& range) {
    if (range) result.ranges[result.count++] = *range;
    result.unbounded |= !range;
  };
  // A piece that covers a sample is shaded at the centre, which is within the pattern's reach of
  // it.
  const auto pieceShift = [&](double cornerShift) {
    if (pass_->samples.count == 1 || !triangle_.clipped) return cornerShift;
    const auto [steepness, steeperSamples] = piecesAt(point, kMostFeedback / cornerShift);
    result.sliverSamples |= steeperSamples;
    return amplified(cornerShift, steepness, 1 + steepness * pass_->samples.reach / kSubpixels);
  };
  const auto addExtrapolated = [&](double cornerShift) {
    add(weightsInBox(point,
                     std::max(extrapolationShift(point, cornerShift), pieceShift(cornerShift))));
  };
  if (needsNoCare(point)) {
    add(weightsInBox(point, pieceShift(point.floatShift + (corners.snapped ? snapPixels_ : 0))));
    return result;
  }
  if (corners.unsnapped) addExtrapolated(point.floatShift);
  if (!corners.snapped) return result;
  if (pass_->samples.count > 1 || (triangle_.clipped && corners.unclipped)) {
    addExtrapolated(snapPixels_ + point.floatShift);
  } else {
    add(weightsOf(partNear(point)));
  }
  return result;
}

}  // namespace goldrast
