// Draws hypotheses about geometry with the renderer, which is a hundred times as quick as bounding
// them. A sketch finds values, and proves nothing.
#pragma once

#include "base/workers.hpp"
#include "diagnose/costs.hpp"
#include "diagnose/least_squares.hpp"
#include "diagnose/survey.hpp"

namespace goldrast {

class Sketcher {
 public:
  /// The sketch less the frame, in codes.
  struct Difference {
    double squares;  ///< The sum over all pixels and channels.
    Vector blocks;   ///< The sum for each channel of each square block of pixels.
  };

  struct Sketch {
    Image image;
    Maps maps;
  };

  static constexpr int kMostBlockBits = 6;

  /// The arguments must outlive the sketcher.
  Sketcher(const Survey& survey, Backend backend, Workers& workers, Budget& budget);

  // Each returns nothing if the budget is spent.
  std::optional<Image> draw(const Hypothesis& hypothesis);
  std::optional<Sketch> drawWithMaps(const Hypothesis& hypothesis);
  /// One for each hypothesis. A block's side is 2 to the power of `blockBits`.
  std::vector<Difference> compare(std::span<const Hypothesis> hypotheses, int blockBits);

  [[nodiscard]] const Survey& survey() const { return survey_; }

 private:
  struct Easel {
    Renderer renderer;
    Image image;
  };

  Easel& paint(const Hypothesis& hypothesis, std::size_t worker);

  const Survey& survey_;
  Backend backend_;
  Workers& workers_;
  Budget& budget_;
  Work cost_;
  std::vector<std::optional<Easel>> easels_;  // By worker.
};

}  // namespace goldrast
