// Fits the numbers that move triangles, by lining sketches up with the frame from coarse to fine.
#pragma once

#include "diagnose/sketcher.hpp"

namespace goldrast {

/// The values of a hypothesis that are to be found.
struct Alignment {
  Hypothesis hypothesis;
  /// For each way in which the picture can move, the change in the values for about one pixel.
  Columns axes;
  std::vector<Vector> starts;
  double reach = 8;      ///< How many pixels from the truth the best start may be.
  Vector grids;          ///< Spacings that round values have, the coarsest first.
  Vector origin{};       ///< If the values are offsets, what they are added to.
  bool isWhole = false;  ///< Only values on the grids can be right.
};

struct Aligned {
  Vector values;
  double gain;  ///< The share of the stated scene's squared errors that they take away.
};

/// Nothing unless the values bring the sketch clearly nearer to the frame.
std::optional<Aligned> align(const Alignment& alignment, Sketcher& sketcher);

/// The roundest values near these that do about as well, and then the best if those are others.
std::vector<Hypothesis> tidied(const Alignment& alignment, const Vector& values,
                               Sketcher& sketcher);

}  // namespace goldrast
