#pragma once

#include <array>
#include <cstdint>
#include <glm/vec4.hpp>
#include <span>

#include "pass/pass.hpp"

namespace goldrast {

/// A corner of what clipping leaves of a triangle. It is not snapped yet.
struct ClippedCorner {
  glm::vec4 clip;
  glm::vec4 weights;  ///< x, y and z blend the source triangle's three corners into this one.
};

/// A triangle cut from a triangle of a mesh.
struct Piece {
  std::array<ClippedCorner, 3> corners;
  std::int32_t source;
};

/// The near and far planes leave up to three triangles, and the guard band up to five of each.
inline constexpr std::size_t kMaxPieces = 15;

/// Cuts a triangle in clip space down to the pass's clip volume, and returns the number of pieces.
/// They keep its winding, and meet those of a neighbour exactly. A triangle that is not finite
/// leaves none.
std::size_t clipTriangle(const Pass& pass, const std::array<glm::vec4, 3>& corners,
                         std::int32_t source, std::span<Piece, kMaxPieces> pieces);

}  // namespace goldrast
