// Puts hypotheses to the jury, simplest first, until some explain the frame.
#pragma once

#include "diagnose/aligning.hpp"
#include "diagnose/jury.hpp"

namespace goldrast {

class Search {
 public:
  /// The arguments must outlive the search.
  Search(const Stated& stated, const Survey& survey, Trials& trials, Jury& jury,
         Sketcher& sketcher);

  // In this order. Each does nothing once the jury is settled.
  void tryLikelyCauses();
  void tryOtherValues();
  void tryTwoCauses();

  /// Tries the best that a search under other EngineChoices has found.
  void adopt(const Search& other);

  /// True if it is clearly nearer to the frame than the stated scene is.
  [[nodiscard]] bool helps(const Scored& scored, double share = 0.95) const {
    return scored.score.distance < share * statedScore_.distance;
  }

 private:
  using Method = Numbers::Method;
  using Hypotheses = std::vector<Hypothesis>;

  [[nodiscard]] std::vector<const Mistake*> fittedBy(Method method) const;
  std::vector<Claim> claimsWithoutFits();
  [[nodiscard]] Hypotheses mipBiases(int stepsInLevel) const;
  [[nodiscard]] Hypotheses smallFits() const;
  [[nodiscard]] Hypotheses largeFits() const;

  void hearFits(const Hypotheses& fits);

  // The alignment starts from the values that were found.
  struct Move {
    Alignment alignment;
    double gain;
  };

  void tryPlaces();
  void tryPictureMoves(Method method);
  void tryObjectMoves(const Mistake& mistake, const std::vector<Owners>& groups);
  std::optional<Move> tryMove(std::optional<Alignment> alignment);
  void tryScissors();

  [[nodiscard]] Hypotheses namedPairs() const;
  void focusOnWhatIsLeft();
  [[nodiscard]] Hypotheses mistakesWithFits() const;
  Hypotheses nearestFitsWithMistakes();
  [[nodiscard]] Hypotheses fitPairs() const;

  const Stated& stated_;
  const Scene& scene_;
  const Survey& survey_;
  Trials& trials_;
  Jury& jury_;
  Sketcher& sketcher_;
  Score statedScore_;
  Hypotheses unlikelyFits_;
  std::optional<Move> bestMove_;
  std::vector<Scored> singles_;     // With no value to fit, nearest first.
  std::vector<Scored> sharedFits_;  // Likewise, with one for the whole scene.
};

}  // namespace goldrast
