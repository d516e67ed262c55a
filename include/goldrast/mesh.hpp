#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <memory>
#include <span>

#include "goldrast/arrays.hpp"
#include "goldrast/limits.hpp"

namespace goldrast {

/// How a normal that is absent, zero or not finite is computed from the faces.
enum class MissingNormals {
  Smooth,  ///< Averaged across creases under 30 degrees.
  Flat,
};

/// Each array but the positions is empty, or has an element for each position.
struct Vertices {
  Strided<glm::vec3> positions;
  Strided<glm::vec3> normals{};
  Strided<glm::vec2> texcoords{};
  Strided<glm::vec3> colors{};  ///< Linear.
};

struct MeshArrays;

/// A list of triangles. It never changes, and its copies share their data.
class Mesh {
 public:
  /// A mesh with no triangles.
  Mesh();

  /// Copies the arrays. `indices` holds three a triangle; if it is empty, every three positions are
  /// a triangle. Triangles keep their order and their vertex order. Computed normals point out of
  /// the counter-clockwise side. Throws Error if the lengths disagree or an index is out of range.
  explicit Mesh(const Vertices& vertices, Indices indices = {},
                MissingNormals missing = MissingNormals::Smooth);

  explicit Mesh(Strided<glm::vec3> positions, Strided<glm::vec3> normals = {}, Indices indices = {},
                MissingNormals missing = MissingNormals::Smooth)
      : Mesh(Vertices{positions, normals}, indices, missing) {}

  [[nodiscard]] std::span<const glm::vec3> positions() const;
  [[nodiscard]] std::span<const glm::vec3> normals() const;
  [[nodiscard]] std::span<const glm::vec2> texcoords() const;  ///< Empty if it has none.
  [[nodiscard]] std::span<const glm::vec3> colors() const;     ///< Likewise.
  [[nodiscard]] std::span<const std::uint32_t> indices() const;
  /// True if it was given no usable normal. An Object with clockwise fronts may turn these round.
  [[nodiscard]] bool normalsAreComputed() const;
  [[nodiscard]] std::size_t triangleCount() const { return indices().size() / 3; }

 private:
  friend Mesh adopt(MeshArrays&& arrays, MissingNormals missing);

  struct Arrays;
  std::shared_ptr<const Arrays> arrays_;
};

/// How finely a shape is divided.
struct Segments {
  int around;
  int across;
};

inline constexpr Segments kRoundSegments{64, 32};
inline constexpr Segments kFlatSegments{1, 1};

// The built-in shapes wind counter-clockwise, and a texture covers each grid once. Too few or too
// many segments throw Error.

/// Radius 1, with its poles on y.
Mesh makeSphere(Segments segments = kRoundSegments);
/// Around y, with radii 0.7 and 0.3.
Mesh makeTorus(Segments segments = kRoundSegments);
/// From -1 to 1, facing +z.
Mesh makeQuad(Segments segments = kFlatSegments);
/// From -1 to 1, divided by `around` along x and z, and by `across` along y.
Mesh makeCube(Segments segments = kFlatSegments);

}  // namespace goldrast
