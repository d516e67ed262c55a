// Finds, for each sample in a box of pixels, every triangle that may win it.
#pragma once

#include <vector>

#include "validate/exact_scene.hpp"
#include "validate/footprint.hpp"
#include "validate/seams.hpp"

namespace goldrast {

class Contenders {
 public:
  /// A place in triangles().
  using Slot = std::uint32_t;
  static constexpr Slot kBackground = ~Slot{0};

  struct Triangle {
    TriangleId id;
    Footprint footprint;
    Winding shownAs;  ///< A two-sided one that snapping may turn over is listed each way.
  };

  /// The box lies in one tile. The latitude must outlive the results.
  void find(const ExactScene& scene, const Latitude& latitude, const PixelBox& box);

  /// In drawing order: those that may cover a sample in front of all that was there.
  [[nodiscard]] const std::vector<Triangle>& triangles() const { return triangles_; }

  struct Winners {
    std::span<const Slot> slots;  ///< Never empty. The nearest comes first.
    bool contested;               ///< Depth cannot choose among some that surely cover the sample.
  };

  /// Valid until the next call.
  Winners mayWin(glm::ivec2 pixel, std::size_t sample);

 private:
  // Depth is turned so that the lesser wins.
  struct Hit {
    DepthRange depth;
    Slot slot;
    std::uint32_t earlier;  // The sample's hit before this one.
    std::uint8_t nearEdges;
    Coverage::Kind kind;
  };

  struct Sample {
    double limit;  // Something sure is at least this near.
    std::uint32_t latest;
  };

  static constexpr std::uint32_t kNoHit = ~std::uint32_t{0};

  [[nodiscard]] std::size_t indexOf(glm::ivec2 pixel, std::size_t sample) const;
  bool draw(const Footprint& footprint, Slot order, const PixelBox& reach);
  void closeSeams(Sample& sample, glm::dvec2 at);

  const ExactScene* scene_ = nullptr;
  PixelBox box_{};
  std::vector<Triangle> triangles_;
  std::vector<Sample> samples_;
  std::vector<bool> showsUnplaced_;  // By pixel. One such triangle allows all that any could.
  std::size_t placedPixels_ = 0;     // The rest.
  std::vector<Hit> hits_;
  std::vector<Seams::Member> seam_;
  Seams seams_;
  std::vector<Slot> winners_;
};

}  // namespace goldrast
