// Fetches a register of triangles and takes them to clip space, not yet snapped.
#pragma once

#include <cassert>
#include <span>

#include "lighting/stages.hpp"
#include "math/shuffle.hpp"
#include "math/vector.hpp"
#include "raster/bins.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {

/// A value at the three corners of each lane's triangle. corners[i] is the i-th corner's.
using Corners = Lanes<float, 3>;

HWY_INLINE Corners atEveryCorner(const Float& value) {
  Corners corners;
  for (std::size_t i = 0; i < 3; ++i) corners.set(i, value);
  return corners;
}

/// Triangles of one draw, one a lane. Each is a mesh's triangle, or a piece that clipping cut from
/// one.
class TriangleBatch {
 public:
  /// Reads a whole register from `refs`. Lanes past `count` repeat the first triangle.
  HWY_INLINE TriangleBatch(const Draw& draw, const TriangleRef* refs, std::size_t count,
                           std::span<const Piece> pieces)
      : draw_(draw),
        used_(firstLanes(count)),
        refs_(select(used_, Int::load(refs), Int(refs[0]))),
        isPiece_(refs_ < Int(0)),
        sources_(refs_) {
    assert(count > 0);
    if (!any(isPiece_)) return;
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      const TriangleRef ref = sources_[lane];
      pieces_[lane] = &pieces[ref < 0 ? static_cast<std::size_t>(~ref) : 0];
      if (ref < 0) sources_[lane] = pieces_[lane]->source;
    }
  }

  [[nodiscard]] HWY_INLINE const Draw& draw() const { return draw_; }
  [[nodiscard]] HWY_INLINE Mask<> used() const { return used_; }
  [[nodiscard]] HWY_INLINE Int refs() const { return refs_; }

  /// Of the source triangles, in object space.
  [[nodiscard]] HWY_INLINE Vec3<Corners> positions() const { return fetch(draw_.positions); }
  [[nodiscard]] HWY_INLINE Vec3<Corners> normals() const { return fetch(draw_.normals); }
  [[nodiscard]] HWY_INLINE Vec3<Corners> colors() const {
    return fetch(draw_.mesh->colors().data());
  }
  /// In x and y.
  [[nodiscard]] HWY_INLINE Vec3<Corners> texcoords() const {
    return fetch(draw_.mesh->texcoords().data());
  }

  [[nodiscard]] HWY_INLINE Vec4<Corners> clipPositions(const Vec3<Corners>& positions) const {
    Vec4<Corners> whole = transformPoint(draw_.clipFromObject, positions);
    if (!any(isPiece_)) return whole;
    Vec4<Corners> cut = fetchFromPieces(&ClippedCorner::clip);
    return {ifPiece(cut.x, whole.x), ifPiece(cut.y, whole.y), ifPiece(cut.z, whole.z),
            ifPiece(cut.w, whole.w)};
  }

  /// Turns values at the source triangles' corners into values at the pieces' corners.
  HWY_INLINE void clipVaryings(Varyings<Corners>& varyings) const {
    if (!any(isPiece_)) return;
    Vec4<Corners> weights = fetchFromPieces(&ClippedCorner::weights);
    for (Corners& v : varyings) {
      Corners cut = fma(weights.z, atEveryCorner(v[2] - v[0]),
                        fma(weights.y, atEveryCorner(v[1] - v[0]), atEveryCorner(v[0])));
      v = ifPiece(cut, v);
    }
  }

 private:
  template <typename Row>
  HWY_INLINE static Vec4<Corners> loadCorners(const Row& row) {
    Vec4<Corners> result;
#pragma GCC unroll 3
    for (std::size_t corner = 0; corner < 3; ++corner) {
      auto [x, y, z, w] =
          loadRows([&](std::size_t lane) GOLDRAST_INLINE_LAMBDA { return row(lane, corner); });
      result.x.set(corner, x);
      result.y.set(corner, y);
      result.z.set(corner, z);
      result.w.set(corner, w);
    }
    return result;
  }

  template <typename Vertex>
  [[nodiscard]] HWY_INLINE Vec3<Corners> fetch(const Vertex* vertices) const {
    return loadCorners([&](std::size_t lane, std::size_t corner) GOLDRAST_INLINE_LAMBDA {
             const std::size_t triangle = static_cast<std::uint32_t>(sources_[lane]);
             return &vertices[draw_.indices[3 * triangle + corner]].x;
           })
        .xyz();
  }

  [[nodiscard]] Vec4<Corners> fetchFromPieces(glm::vec4 ClippedCorner::* field) const {
    return loadCorners([&](std::size_t lane, std::size_t corner) GOLDRAST_INLINE_LAMBDA {
      return &(pieces_[lane]->corners[corner].*field).x;
    });
  }

  [[nodiscard]] HWY_INLINE Corners ifPiece(const Corners& cut, const Corners& whole) const {
    return select(Mask<3>{{isPiece_.part[0], isPiece_.part[0], isPiece_.part[0]}}, cut, whole);
  }

  const Draw& draw_;
  Mask<> used_;
  Int refs_;
  Mask<> isPiece_;
  LaneArray<std::int32_t> sources_;
  std::array<const Piece*, kLanes> pieces_;  // Set only if some lane holds a piece.
};

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
