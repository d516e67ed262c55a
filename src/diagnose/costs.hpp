// What each step of a diagnosis costs. Work is counted from the sizes of things and never timed, so
// a diagnosis stops at the same place on any machine, back end and number of threads.
#pragma once

#include <algorithm>
#include <cstdint>

#include "validate/fragment_list.hpp"

namespace goldrast {

/// In about the nanoseconds that one desktop core takes.
using Work = std::uint64_t;

/// Of transforming the triangles exactly, and listing them by tile.
Work costOfPlacing(const Scene& scene);
/// Of finding every sample's contenders.
Work costOfCovering(const ExactScene& geometry);
/// Likewise, for so many triangles that each fill the picture.
Work costOfLayers(const Scene& scene, Work layers);
/// Of listFragments().
Work costOfListing(const ExactScene& geometry, std::span<const glm::ivec2> pixels);
/// Of the legal values of the list's first so many pixels.
Work costOfColoring(const FragmentList& list, std::size_t pixels, const Scene& scene);
/// Of rendering the scene, and comparing it with a frame.
Work costOfSketching(const Scene& scene);

class Budget {
 public:
  explicit Budget(Work limit) : left_(limit) {}

  /// Takes nothing, and returns false, if too little is left.
  [[nodiscard]] bool take(Work cost) {
    if (cost > left_) return noteRefusal();
    left_ -= cost;
    return true;
  }

  /// For work that was left undone to keep within a share of the budget. Returns false.
  bool noteRefusal() {
    hasRefused_ = true;
    return false;
  }

  void giveBack(Work unused) { left_ += unused; }
  [[nodiscard]] Work left() const { return left_; }
  [[nodiscard]] bool hasRefused() const { return hasRefused_; }

 private:
  Work left_;
  bool hasRefused_ = false;
};

/// Whole frames are judged out of a budget of their own, so that a search cannot spend its proof.
struct Budgets {
  Budget searching, judging;
};

/// They grow with the pixels, triangles and lights, but not with how badly floats place the scene.
Budgets budgetsFor(const Scene& scene);

}  // namespace goldrast
