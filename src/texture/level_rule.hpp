#pragma once

namespace goldrast {

/// How the steps that one pixel across and one down make in texels become a level of detail.
enum class LevelRule {
  Ideal,  ///< log2 of the longer step.
  /// NVIDIA's. A step's length is its larger part plus kOctagonShare of its smaller one, and the
  /// pixel's two diagonals count too, times kDiagonalShare.
  Octagon,
  /// Mesa's. log2 of the longer step's square, halved, where log2 is a straight line from each
  /// power of two to the next.
  StraightLogOfSquare,
  StraightLogOfFourthPower,  ///< SwiftShader's, likewise.
};

inline constexpr float kOctagonShare = 11.0F / 32;
inline constexpr float kDiagonalShare = 11.0F / 16;

}  // namespace goldrast
