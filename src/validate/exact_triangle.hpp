// A triangle as exact arithmetic would place it, with bounds on where a GPU may put it instead.
//
// Moving each corner by at most e changes what a covered pixel shows to what the exact triangle
// shows at most e away. So every question about a GPU's triangle at a point becomes one about the
// exact triangle in a small box round that point. Corners are homogeneous, (x w, y w, z, w) with x
// and y in pixels, so that triangles behind the eye need no special case. docs/bounds.md derives
// each bound and constant.
#pragma once

#include <array>
#include <glm/glm.hpp>
#include <limits>
#include <optional>
#include <vector>

#include "math/polygon.hpp"
#include "pass/pass.hpp"

namespace goldrast {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// From an object's vertices to those corners.
struct ExactTransform {
  glm::dmat4 matrix;
  glm::dmat4 error;  ///< Times the size of each coordinate of a vertex, it bounds a GPU's error.
  double leastW;     ///< Of any point that shows.
};

/// A box of pixels, ends included.
struct PixelBox {
  glm::ivec2 first, last;
};

using ScreenTriangle = std::array<glm::dvec2, 3>;

/// The most that a triangle's three weights together change for a move of one pixel along each
/// axis.
double steepnessOf(const ScreenTriangle& corners);

template <typename Visit>
void forEachTriple(std::span<const glm::dvec2> points, const Visit& visit) {
  for (std::size_t i = 0; i < points.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      for (std::size_t k = 0; k < j; ++k) visit(ScreenTriangle{points[i], points[j], points[k]});
    }
  }
}

struct WeightPolygon;

struct ExactTriangle {
  std::array<glm::vec3, 3> source;  ///< In object space.
  std::array<glm::dvec4, 3> corners;

  /// At pixel p, dot(edges[i], (p, 1)) / determinant is corner i's weight over w.
  std::array<glm::dvec3, 3> edges;
  double determinant;  ///< Not negative.
  bool clockwise;

  /// It may cross a side of the viewport, or the near or far plane.
  bool clipped = false;
  glm::dvec2 low, high;  ///< Of what those planes leave, in pixels. Low is above high if nothing.
  double greatestInvW = 0;  ///< Likewise.

  /// It runs from near the eye to so far away that rounding may put it anywhere in the picture.
  bool lost = false;

  /// It is lost, or float error is several pixels and may turn it over. It may then show anything,
  /// anywhere in its reach.
  bool unplaced = false;

  /// If clipped, any three corners of what the near and far planes leave may become a triangle.
  /// This is the greatest steepnessOf() among those.
  double pieceSlope = 0;

  // Float arithmetic may move the picture at a point by pixelError + homogeneousError / w pixels.
  double pixelError = 0;
  double homogeneousError = 0;
  double depthErrorTimesW = 0;

  ExactTriangle(const Pass& pass, const ExactTransform& transform, const Draw& draw,
                std::size_t triangle);

  [[nodiscard]] glm::dvec3 edgeValues(glm::dvec2 p) const {
    const glm::dvec3 point(p, 1);
    return {glm::dot(edges[0], point), glm::dot(edges[1], point), glm::dot(edges[2], point)};
  }

  [[nodiscard]] glm::dvec3 ofCorners(int coordinate) const {
    return {corners[0][coordinate], corners[1][coordinate], corners[2][coordinate]};
  }

  /// In pixels. The part lies in front of the eye.
  [[nodiscard]] Polygon<glm::dvec2> onScreen(const WeightPolygon& part) const;

  /// The most that a snap of `snapPixels` and float arithmetic together may move any point.
  [[nodiscard]] double greatestShift(double snapPixels) const {
    return snapPixels + pixelError + homogeneousError * greatestInvW;
  }

  /// False if moving the corners by `shift` pixels may turn it, or a piece of it, over.
  [[nodiscard]] bool facingIsSure(double shift) const;

  /// The pixels that it may touch, if any.
  [[nodiscard]] std::optional<PixelBox> reach(const Pass& pass, double snapPixels) const;

  [[nodiscard]] bool isDrawnBy(const Draw& draw) const {
    return clockwise ? draw.drawsClockwise : draw.drawsCounterClockwise;
  }
};

/// A convex part of a triangle, by the corners' weights at each of its own corners.
struct WeightPolygon : Polygon<glm::dvec3> {
  WeightPolygon() : Polygon{{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}} {}

  /// Keeps the part where a value, given at the triangle's corners, is 0 or more.
  void keepPositive(const glm::dvec3& atCorners);

  /// Keeps what may lie between the near and far planes.
  void keepDepthRange(const ExactTriangle& triangle, double nearDepth);
};

std::vector<ExactTransform> exactTransforms(const Pass& pass);

}  // namespace goldrast
