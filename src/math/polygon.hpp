// One step of Sutherland and Hodgman's clipper, for any kind of point.
#pragma once

#include <algorithm>
#include <array>
#include <span>

namespace goldrast {

/// A triangle, or what a few planes leave of one.
template <typename Point>
struct Polygon {
  // Each plane adds one corner to a convex polygon. The rest is room for rounding to bend it.
  static constexpr std::size_t kMostCorners = 12;
  std::array<Point, kMostCorners> points;
  std::size_t size = 3;

  [[nodiscard]] std::span<const Point> corners() const { return std::span(points).first(size); }

  /// Keeps the part where `heightOf`, which is linear, is 0 or more.
  template <typename Height>
  void keepAbove(const Height& heightOf) {
    const auto isKept = [&](const Point& point) { return heightOf(point) >= 0; };
    if (std::ranges::all_of(corners(), isKept)) return;
    const Polygon old = *this;
    size = 0;
    for (std::size_t i = 0; i < old.size && size + 1 < kMostCorners; ++i) {
      const Point& from = old.points[i];
      const Point& to = old.points[(i + 1) % old.size];
      if (isKept(from)) points[size++] = from;
      if (isKept(from) == isKept(to)) continue;
      // Always from the inside out, so that both triangles on an edge get the same bits.
      const Point& in = isKept(from) ? from : to;
      const Point& out = isKept(from) ? to : from;
      points[size++] = in + (out - in) * (heightOf(in) / (heightOf(in) - heightOf(out)));
    }
  }
};

}  // namespace goldrast
