// Decides which hypotheses explain a frame.
#pragma once

#include <tuple>

#include "diagnose/trials.hpp"

namespace goldrast {

struct Scored {
  Hypothesis hypothesis;
  Score score;
};

class Jury {
 public:
  /// The arguments must outlive the jury.
  Jury(const Scene& scene, Trials& trials, Workers& workers);

  /// Returns the hypotheses with their scores, nearest first.
  std::vector<Scored> hear(std::vector<Hypothesis> hypotheses);

  /// For many hypotheses, of which few will do. It scores only those that pass the screen.
  void hearBriefly(std::vector<Hypothesis> hypotheses);

  /// Fits their values first, and again if the whole frame shows what the sample missed.
  std::vector<Scored> hearFits(std::vector<Hypothesis> hypotheses);

  /// Fits their values roughly, and returns them nearest first. None is judged.
  std::vector<Scored> rankFits(std::vector<Hypothesis> hypotheses);

  /// The simplest of those that are legal within the tightest limits, at most three.
  [[nodiscard]] std::vector<Finding> explanations() const;
  [[nodiscard]] bool hasExplanation() const { return !accepted_.empty(); }
  /// False while another hypothesis might still explain the frame within much tighter limits.
  [[nodiscard]] bool isSettled() const;
  [[nodiscard]] bool isSettledOn(const Hypothesis& like) const;

  /// Of all that were scored. A second cause must earn its place.
  [[nodiscard]] const std::optional<Scored>& nearest() const { return nearest_; }

 private:
  // A hypothesis, and a device on which it is legal.
  struct Candidate {
    Hypothesis hypothesis;
    Device device;
    double misfit;
    std::size_t valuesChanged;

    // The order in which they are judged, and that in which they are told.
    [[nodiscard]] std::tuple<Tightness, std::size_t, std::size_t, long> rank() const;
    [[nodiscard]] bool precedes(const Candidate& other) const;
  };

  enum class OnRefusal { TryLooser, Refit };

  std::vector<Scored> score(std::vector<Hypothesis> hypotheses, Trials::Extent extent);
  std::vector<Scored> scoreAndRank(std::vector<Hypothesis> hypotheses);
  std::optional<Score> scoreOne(const Hypothesis& hypothesis, Device device);
  std::vector<Hypothesis> fit(std::vector<Hypothesis> hypotheses, Trials::Extent extent);
  std::vector<Hypothesis> judgeSurvivors(const std::vector<Scored>& scored, OnRefusal onRefusal);
  std::optional<Candidate> onSample(const Hypothesis& hypothesis, std::span<const Device> devices);
  [[nodiscard]] bool isWorthJudging(const Candidate& candidate) const;
  bool switchesTermOff(const Candidate& candidate);
  void accept(Candidate candidate);

  const Scene& scene_;
  Trials& trials_;
  Workers& workers_;
  std::vector<Candidate> accepted_;  // The simplest first.
  std::optional<Scored> nearest_;
};

}  // namespace goldrast
