#include "io/model/polygons.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <vector>

namespace goldrast::io {
namespace {

class Polygon {
 public:
  Polygon(std::span<const glm::vec3> positions, std::span<const std::uint32_t> corners)
      : positions_(positions), corners_(corners) {
    for (std::size_t i = 2; i < corners.size(); ++i) normal_ += areaVector(0, i - 1, i);
  }

  [[nodiscard]] bool isFan() const {
    for (std::size_t i = 2; i < corners_.size(); ++i) {
      if (turn(0, i - 1, i) < 0) return false;
    }
    return true;
  }

  void addFan(std::vector<std::uint32_t>& triangles) const {
    for (std::size_t i = 2; i < corners_.size(); ++i) add(triangles, 0, i - 1, i);
  }

  // Cuts off one corner at a time whose triangle holds no other corner. Only a cut corner's two
  // neighbours can become such ears, so only they are tried again.
  void addEars(std::vector<std::uint32_t>& triangles) const {
    const std::size_t count = corners_.size();
    std::vector<std::size_t> previous(count);
    std::vector<std::size_t> next(count);
    std::vector<std::size_t> dents;  // Only these can lie inside an ear.
    std::vector<std::size_t> toTry;
    for (std::size_t i = 0; i < count; ++i) {
      previous[i] = (i + count - 1) % count;
      next[i] = (i + 1) % count;
      if (turn(previous[i], i, next[i]) <= 0) dents.push_back(i);
      toTry.push_back(i);
    }
    std::size_t uncut = 0;
    for (std::size_t left = count; left > 2;) {
      const bool forced = toTry.empty();  // A polygon that crosses itself may have no ear.
      const std::size_t b = forced ? uncut : toTry.back();
      if (!forced) toTry.pop_back();
      const std::size_t a = previous[b];
      const std::size_t c = next[b];
      const auto inside = [&](std::size_t p) { return holds(a, b, c, p); };
      const bool alreadyCut = next[a] != b;
      if (alreadyCut || (!forced && (turn(a, b, c) < 0 || std::ranges::any_of(dents, inside))))
        continue;
      add(triangles, a, b, c);
      next[a] = c;
      previous[c] = a;
      previous[b] = b;
      std::erase(dents, b);
      toTry.insert(toTry.end(), {a, c});
      uncut = a;
      --left;
    }
  }

 private:
  [[nodiscard]] glm::dvec3 at(std::size_t i) const { return positions_[corners_[i]]; }

  [[nodiscard]] glm::dvec3 areaVector(std::size_t a, std::size_t b, std::size_t c) const {
    return glm::cross(at(b) - at(a), at(c) - at(a));
  }

  // Positive if a, b, c turn the polygon's way.
  [[nodiscard]] double turn(std::size_t a, std::size_t b, std::size_t c) const {
    return glm::dot(areaVector(a, b, c), normal_);
  }

  [[nodiscard]] bool holds(std::size_t a, std::size_t b, std::size_t c, std::size_t p) const {
    return turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && at(p) != at(a) &&
           at(p) != at(b) && at(p) != at(c);
  }

  void add(std::vector<std::uint32_t>& triangles, std::size_t a, std::size_t b,
           std::size_t c) const {
    triangles.insert(triangles.end(), {corners_[a], corners_[b], corners_[c]});
  }

  std::span<const glm::vec3> positions_;
  std::span<const std::uint32_t> corners_;
  glm::dvec3 normal_{0};
};

}  // namespace

void triangulate(MeshArrays& mesh, std::span<const std::uint32_t> cornerCounts,
                 const InputFile& file) {
  if (mesh.indices.size() == 3 * cornerCounts.size()) return;
  std::vector<std::uint32_t> triangles;
  triangles.reserve(3 * (mesh.indices.size() - 2 * cornerCounts.size()));
  std::span<const std::uint32_t> rest = mesh.indices;
  for (const std::uint32_t count : cornerCounts) {
    const Polygon polygon(mesh.positions, rest.first(count));
    rest = rest.subspan(count);
    if (polygon.isFan()) {
      polygon.addFan(triangles);
    } else if (count <= kMaxConcaveCorners) {
      polygon.addEars(triangles);
    } else {
      failIn(file.path,
             fmt::format("a concave face has {} corners, over the limit of {}; export triangles",
                         count, kMaxConcaveCorners));
    }
  }
  mesh.indices = std::move(triangles);
}

}  // namespace goldrast::io
