// Where a frame differs from its scene, before any hypothesis.
#pragma once

#include <cmath>
#include <numbers>

#include "diagnose/hypothesis.hpp"

namespace goldrast {

/// Fewer pixels than this fit too many hypotheses to speak for one.
inline constexpr std::size_t kHandful = 12;

/// In codes: the largest of red, green and blue.
inline int differenceOf(Rgba8 a, Rgba8 b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

/// Any first few of these places are spread evenly, with no period that could match a picture's.
inline std::size_t spreadPlace(std::size_t i, std::size_t count) {
  const double turns = (static_cast<double>(i) + 0.5) * std::numbers::phi;
  return static_cast<std::size_t>((turns - std::floor(turns)) * static_cast<double>(count));
}

struct Survey {
  struct Tally {
    std::size_t pixels = 0;
    std::size_t failing = 0;
    std::size_t failingInside = 0;  ///< Away from the object's outline.
    /// Places on its outline where the frame would show if it had moved, and where it has.
    std::size_t edges = 0, movedEdges = 0;
    std::size_t placeInFile = 0;

    [[nodiscard]] bool hasEnoughEdges() const { return edges >= 4 * kHandful; }
    [[nodiscard]] bool hasMoved() const { return movedEdges >= kHandful / 2; }
    [[nodiscard]] bool mayHaveMoved() const {
      return hasMoved() || (failing > 0 && !hasEnoughEdges());
    }
  };

  /// The frame must outlive the survey.
  Survey(const Stated& stated, const Capture& captured, const Verdict& verdict,
         const RenderOptions& options);

  [[nodiscard]] glm::ivec2 pixelAt(std::size_t i) const {
    return {static_cast<int>(i) % reference.width, static_cast<int>(i) / reference.width};
  }
  [[nodiscard]] std::size_t indexOf(glm::ivec2 pixel) const {
    return static_cast<unsigned>(pixel.y * reference.width + pixel.x);
  }
  [[nodiscard]] bool fails(std::size_t i) const { return statuses[i] == PixelStatus::Outside; }
  /// A pixel beside it that shows another object, or the background, if there is one.
  [[nodiscard]] std::optional<std::size_t> otherBeside(std::size_t i) const;
  [[nodiscard]] Tally tallyOf(const Owners& some) const;
  /// The objects that look wrong, and that the mistake would change.
  [[nodiscard]] Owners suspects(const Mistake& mistake) const;

  const Capture& frame;
  /// The stated one, but each object has an id of its own, and it renders as frame.image should.
  Scene scene;
  Image reference;
  Maps maps;
  Rgba8 background{};
  std::vector<PixelStatus> statuses;
  std::vector<std::size_t> failing;
  std::vector<Tally> objects;
  Tally all;
};

}  // namespace goldrast
