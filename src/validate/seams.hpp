// Where no one triangle is sure to cover a sample, several together may be.
//
// Add up some triangles of a mesh, counting +1 for each clockwise one that covers a point and -1
// for each other. Edges that two of them share cancel, so the sum is the number of times that their
// outline winds round the point. If the outline stays clear of a sample wherever the corners snap,
// snapping cannot change that number. So if it is positive a clockwise triangle still covers the
// sample, and if it is negative a counter-clockwise one does, however small the triangles are.
#pragma once

#include <bitset>
#include <vector>

#include "validate/exact_triangle.hpp"

namespace goldrast {

class Seams {
 public:
  /// A triangle that lies near the sample.
  struct Member {
    const Draw* draw;
    const ExactTriangle* triangle;
    std::bitset<3> nearEdges;  ///< All that snapping may move over the sample, by opposite corner.
    double farthest;           ///< Its depth there at most. The lesser wins.
  };

  /// The least depth at which some of the members surely cover the sample, or infinity.
  double sureDepth(std::span<const Member> members, glm::dvec2 sample, double snapPixels);

 private:
  struct Edge {
    const Draw* draw;
    std::array<float, 6> ends;  // The lesser end first, so that neighbours' are equal.
    int direction;
    std::uint32_t member;
  };

  // Members that are joined by near edges.
  struct Patch {
    std::uint32_t parent;
    bool isOpen;
    int winding;
    double farthest;
  };

  void listEdges(std::span<const Member> members);
  std::uint32_t patchOf(std::uint32_t member);
  double sureDepthAmong(std::span<const Member> members, std::optional<bool> clockwise,
                        glm::dvec2 probe);

  std::vector<Edge> edges_;
  std::vector<Patch> patches_;
};

}  // namespace goldrast
