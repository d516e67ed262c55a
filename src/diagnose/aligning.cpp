// An edge's pixels change in jumps, so there are no derivatives. But sketches that lie h pixels to
// each side differ in the very pixels that an error below h changes, and so they serve as slopes.
#include "diagnose/aligning.hpp"

#include <cmath>
#include <functional>

namespace goldrast {
namespace {

constexpr int kMostSteps = 24;
constexpr double kFinestSpacing = 1.0 / 1024;  // In pixels. Corners snap to 1/256.
constexpr double kLeastGain = 0.05;

Vector plus(Vector values, const Vector& change, double times) {
  for (std::size_t i = 0; i < values.size(); ++i) values[i] += change[i] * times;
  return values;
}

class Aligner {
 public:
  Aligner(const Alignment& alignment, Sketcher& sketcher)
      : alignment_(alignment), sketcher_(sketcher) {}

  // The candidates' squared errors. Empty if the budget is spent.
  Vector squaresAt(const std::vector<Vector>& candidates) {
    Vector squares;
    for (const Sketcher::Difference& difference : compare(candidates, Sketcher::kMostBlockBits))
      squares.push_back(difference.squares);
    return squares;
  }

  // `stated` is the squared errors of the scene as it is.
  Vector refine(Vector start, double stated) {
    at_ = std::move(start);
    spacing_ = alignment_.reach;
    const double finest = alignment_.isWhole ? 0.1 : kFinestSpacing;
    for (int i = 0, idle = 0; i < kMostSteps && spacing_ > finest && best_.second > 0; ++i) {
      const double before = best_.second;
      if (!step()) break;
      idle = best_.second < 0.97 * before ? 0 : idle + 1;
      // The true values leave next to nothing, so only they are worth waiting for.
      const int patience = best_.second < 0.05 * stated ? 4 : 2;
      if (spacing_ < 1 && idle >= patience) break;
    }
    return best_.first;
  }

  [[nodiscard]] double leastSquares() const { return best_.second; }

 private:
  std::vector<Sketcher::Difference> compare(const std::vector<Vector>& candidates, int blockBits) {
    std::vector<Hypothesis> hypotheses;
    hypotheses.reserve(candidates.size());
    for (const Vector& values : candidates)
      hypotheses.push_back(alignment_.hypothesis.withValues(values));
    std::vector<Sketcher::Difference> differences = sketcher_.compare(hypotheses, blockBits);
    for (std::size_t i = 0; i < differences.size(); ++i) {
      if (differences[i].squares < best_.second) best_ = {candidates[i], differences[i].squares};
    }
    return differences;
  }

  // Returns false if the budget is spent.
  bool step() {
    const Columns& axes = alignment_.axes;
    // Blocks as wide as the spacing blur away what is finer than the step can follow.
    const int blockBits = std::clamp(std::ilogb(spacing_), 2, Sketcher::kMostBlockBits);
    std::vector<Vector> tried{at_};
    for (const Vector& axis : axes) {
      tried.push_back(plus(at_, axis, spacing_));
      tried.push_back(plus(at_, axis, -spacing_));
    }
    std::vector<Sketcher::Difference> found = compare(tried, blockBits);
    if (found.empty()) return false;
    Columns slopes;
    for (std::size_t i = 0; i < axes.size(); ++i)
      slopes.push_back(plus(found[2 * i + 1].blocks, found[2 * i + 2].blocks, -1));
    const Vector& errors = found.front().blocks;
    Vector moves =
        bestStep(slopes, errors, Vector(errors.size(), 1), 1e-3, std::vector<bool>(axes.size()));
    Vector next = at_;
    double farthest = 0;  // In spacings.
    for (std::size_t i = 0; i < axes.size(); ++i) {
      const double move = std::clamp(2 * moves[i], -2.0, 2.0);
      next = plus(next, axes[i], move * spacing_);
      farthest = std::max(farthest, std::abs(move));
    }
    tried.push_back(next);
    std::ranges::move(compare({next}, blockBits), std::back_inserter(found));

    const auto costOf = [](const Sketcher::Difference& one) { return meanSquare(one.blocks); };
    const auto nearest = std::ranges::min_element(found, {}, costOf);
    const bool gains = costOf(*nearest) < 0.97 * costOf(found.front());
    at_ = tried[static_cast<std::size_t>(nearest - found.begin())];
    const bool isOnItsWay = gains && (at_ != next || farthest > 0.5);
    if (!isOnItsWay) spacing_ /= 3;
    return true;
  }

  const Alignment& alignment_;
  Sketcher& sketcher_;
  Vector at_;
  double spacing_ = 0;
  std::pair<Vector, double> best_{{}, std::numeric_limits<double>::infinity()};
};

}  // namespace

std::optional<Aligned> align(const Alignment& alignment, Sketcher& sketcher) {
  const Vector stated = alignment.hypothesis.values();
  std::vector<Vector> starts = alignment.starts;
  starts.push_back(stated);
  const Vector squares = Aligner(alignment, sketcher).squaresAt(starts);
  if (squares.empty()) return std::nullopt;
  // Another start may be nearer by chance, in a pattern that repeats.
  const auto nearest =
      static_cast<std::size_t>(std::ranges::min_element(squares) - squares.begin());
  std::vector<Vector> chosen{starts[nearest]};
  if (starts[nearest] != stated && squares[nearest] > squares.back() / 2) chosen.push_back(stated);

  std::optional<Aligned> best;
  for (const Vector& start : chosen) {
    Aligner aligner(alignment, sketcher);
    const Vector values = aligner.refine(start, squares.back());
    const double gain = 1 - aligner.leastSquares() / squares.back();
    if (gain > (best ? best->gain : kLeastGain)) best = {values, gain};
    if (gain > 0.9) break;
  }
  return best;
}

std::vector<Hypothesis> tidied(const Alignment& alignment, const Vector& values,
                               Sketcher& sketcher) {
  std::vector<Vector> candidates;
  const auto add = [&](double grid, const Vector& origin, const Vector& near) {
    Vector round = plus(near, origin, 1);
    // Adding zero keeps a -0 from being printed.
    for (double& value : round) value = std::round(value / grid) * grid + 0.0;
    round = plus(round, origin, -1);
    if (std::ranges::count(candidates, round) == 0) candidates.push_back(round);
  };
  for (const double grid : alignment.grids) {
    add(grid, Vector(values.size()), values);
    if (!alignment.origin.empty()) add(grid, alignment.origin, values);
    // An object's distance is its last axis, and the least exactly known.
    const bool isCoarse = grid > alignment.grids.front() / 200;
    if (alignment.origin.empty() || !isCoarse) continue;
    for (const double pixels : {-0.2, -0.1, -0.05, 0.05, 0.1, 0.2})
      add(grid, Vector(values.size()), plus(values, alignment.axes.back(), pixels));
  }
  if (!alignment.isWhole) candidates.push_back(values);
  const Vector squares = Aligner(alignment, sketcher).squaresAt(candidates);
  if (squares.empty()) return {};
  const auto best = std::ranges::min_element(squares);
  const auto roundest =
      std::ranges::find_if(squares, [&](double one) { return one <= 1.1 * *best; });
  const auto hypothesisAt = [&](Vector::const_iterator chosen) {
    return alignment.hypothesis.withValues(
        candidates[static_cast<std::size_t>(chosen - squares.begin())]);
  };
  if (roundest == best) return {hypothesisAt(best)};
  return {hypothesisAt(roundest), hypothesisAt(best)};
}

}  // namespace goldrast
