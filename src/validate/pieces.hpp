// The triangles that a device may cut a clipped one into.
//
// Each piece is snapped and set up by itself. So a thin one extrapolates badly, even where it lies
// in the middle of a large triangle.
#pragma once

#include <vector>

#include "validate/exact_triangle.hpp"

namespace goldrast {

class Pieces {
 public:
  Pieces() = default;
  Pieces(const Pass& pass, const ExactTriangle& triangle);

  struct AtPixel {
    double steepness;             ///< The greatest steepnessOf(), up to the limit.
    std::uint8_t steeperSamples;  ///< A bit for each sample that a steeper piece may cover.
  };

  /// Of the pieces that may cover a sample of the pixel, if their corners move by `shift` pixels.
  [[nodiscard]] AtPixel at(const SamplePattern& samples, glm::dvec2 pixel, double shift,
                           double limit) const;

 private:
  struct Thin {
    ScreenTriangle corners;
    double steepness;
  };

  void addAllOf(std::span<const glm::dvec2> polygon);

  double broadSteepness_ = 0;  // Of the rest, which count everywhere.
  std::vector<Thin> thin_;
};

}  // namespace goldrast
