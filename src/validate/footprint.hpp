// What one device may make of one triangle at a point: whether it covers it, at what depth, and
// with which weights. docs/bounds.md derives each bound and constant.
#pragma once

#include <bitset>
#include <glm/gtc/type_precision.hpp>

#include "validate/exact_triangle.hpp"
#include "validate/latitude.hpp"
#include "validate/pieces.hpp"

namespace goldrast {

struct DepthRange {
  double low, high;  ///< z/w
};

struct Coverage {
  enum class Kind : std::uint8_t {
    Missed,  ///< It lies near enough to be part of a seam, but is known to snap clear.
    Maybe,
    IfDepthAllows,  ///< It covers the sample, but may be beyond the far or near plane there.
    Sure,
  };

  Kind kind;
  /// If it is not sure only for being near some edges, those edges, by their opposite corners.
  std::bitset<3> nearEdges;
  DepthRange depth;
};

/// The corners' weights are centre + u p + v q, for some p and q in -1..1, give or take `slack`.
struct WeightRange {
  glm::dvec3 centre, u, v;
  double slack;
  double relativeError;  ///< Of interpolating a value, relative to its size.
};

/// A device that may set up in more than one way has a range for each.
struct WeightRanges {
  std::array<WeightRange, 2> ranges;
  std::size_t count = 0;
  bool unbounded = false;  ///< It may extrapolate from a sliver with no area to speak of.
  /// A bit for each sample where such a sliver is only one piece of it, so the ranges hold too.
  std::uint8_t sliverSamples = 0;
  double floatShift = 0;  ///< How far float arithmetic may move the picture here, in pixels.
};

class Footprint {
 public:
  Footprint(const Pass& pass, const Latitude& latitude, const ExactTriangle& triangle,
            const Draw& draw);

  [[nodiscard]] const ExactTriangle& triangle() const { return triangle_; }
  [[nodiscard]] bool mayBeDrawn() const { return drawn_ || !facingIsSure_; }
  [[nodiscard]] bool facingIsSure() const { return facingIsSure_; }
  [[nodiscard]] bool isTextured() const { return isTextured_; }
  [[nodiscard]] double snapPixels() const { return snapPixels_; }

  /// The columns of a row of pixels outside which it surely covers no sample.
  [[nodiscard]] glm::ivec2 span(int y, glm::ivec2 within) const;

  /// Nothing if it surely does not cover the sample.
  [[nodiscard]] std::optional<Coverage> cover(glm::dvec2 sample) const;

  /// At the centre of a pixel in which it may cover a sample.
  [[nodiscard]] WeightRanges weights(glm::dvec2 pixel) const;

  /// Likewise, but u and v are how the weights change from one pixel to the next, and the slack is
  /// how far a GPU's differences between pixels may be off, relative to the sum of the two.
  [[nodiscard]] WeightRange gradient(glm::dvec2 pixel) const;

 private:
  struct Point {
    glm::dvec2 at;
    glm::dvec3 edges;
    double invW;        // Meaningless unless the facing is sure.
    double floatShift;  // How far float arithmetic may move the picture here.
    bool inside;        // Surely, by all three edges.
  };

  [[nodiscard]] Point pointAt(glm::dvec2 at) const;
  [[nodiscard]] bool needsNoCare(const Point& point) const;
  [[nodiscard]] std::bitset<3> edgesNear(const Point& point) const;
  [[nodiscard]] Pieces::AtPixel piecesAt(const Point& point, double steepnessLimit) const;
  [[nodiscard]] WeightPolygon partNear(const Point& point) const;
  [[nodiscard]] std::optional<bool> coversOnceSnapped(glm::dvec2 sample) const;
  [[nodiscard]] double extrapolationShift(const Point& point, double cornerShift) const;
  [[nodiscard]] DepthRange depthInBox(const Point& point, double shift) const;
  [[nodiscard]] DepthRange extrapolatedDepth(const Point& point, double cornerShift) const;
  [[nodiscard]] std::optional<Coverage> withinDepthRange(const Point& point,
                                                         const Coverage& coverage) const;
  [[nodiscard]] DepthRange depthOf(const Point& point, const WeightPolygon& part) const;
  [[nodiscard]] std::optional<WeightRange> weightsInBox(const Point& point, double shift) const;
  [[nodiscard]] WeightRange weightsOf(const WeightPolygon& part) const;
  [[nodiscard]] WeightRange weightsAround(const Point& point, double shift) const;
  void snapCorners();

  const Pass* pass_;
  const Latitude* latitude_;
  ExactTriangle triangle_;
  double snapPixels_;
  bool drawn_;
  bool facingIsSure_;
  bool isTextured_;
  glm::dvec3 edgeSlopes_;  // The most that each edge value changes for a move of one pixel.
  glm::dvec3 invWPlane_;   // dot with (x, y, 1)
  glm::dvec3 depthPlane_;  // likewise
  double planeSlack_;      // Of a weight, from setting up a thin triangle in floats.
  double depthSpan_;       // Between the corners, where they are visible.
  Pieces pieces_;          // If it is clipped, and they matter.
  /// In subpixels, if each corner has only one place to snap to.
  std::optional<std::array<glm::i64vec2, 3>> snapped_;
};

}  // namespace goldrast
