// Where each value lies among the six that are interpolated across a triangle.
#pragma once

#include <cstddef>

namespace goldrast {

inline constexpr std::size_t kVaryingCount = 6;

namespace varying {

// Into the vertex stage, and out of it if pixels are lit.
inline constexpr std::size_t kPosition = 0;
inline constexpr std::size_t kNormal = 3;

// Out of xna-specular's vertex stage.
inline constexpr std::size_t kXnaNormal = 0;
inline constexpr std::size_t kXnaView = 3;

// A lit colour. Paint, which has six varyings of its own, has the first three.
inline constexpr std::size_t kRed = 0;
inline constexpr std::size_t kGreen = 1;
inline constexpr std::size_t kBlue = 2;
inline constexpr std::size_t kAlpha = 3;

// After the colour of paint.
inline constexpr std::size_t kU = 3;
inline constexpr std::size_t kV = 4;

}  // namespace varying

inline constexpr std::size_t kColorVaryingCount = varying::kAlpha + 1;

}  // namespace goldrast
