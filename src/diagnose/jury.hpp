// Decides which of some equally simple hypotheses explain a frame.
#pragma once

#include "diagnose/trials.hpp"

namespace goldrast {

struct Scored {
  Hypothesis hypothesis;
  Score score;
};

class Jury {
 public:
  /// `stated` is the frame's verdict with no mistake. The arguments must outlive the jury.
  Jury(const Scene& scene, const Verdict& stated, Trials& trials, Workers& workers);

  /// Returns the hypotheses with their scores, nearest first.
  std::vector<Scored> hear(std::vector<Hypothesis> hypotheses);

  /// For many hypotheses, of which few will do. It scores only those that pass the screen.
  void hearBriefly(std::vector<Hypothesis> hypotheses);

  /// Fits their values first, and again if the whole frame shows what the sample missed.
  std::vector<Scored> hearFits(std::vector<Hypothesis> hypotheses);

  /// Fits their values roughly, and returns the nearest few.
  std::vector<Hypothesis> shortlist(std::vector<Hypothesis> hypotheses);

  [[nodiscard]] const std::vector<Finding>& explanations() const { return explanations_; }

  /// Of all that were scored. A second cause must earn its place.
  [[nodiscard]] const std::optional<Scored>& nearest() const { return nearest_; }

 private:
  std::vector<Scored> score(std::vector<Hypothesis> hypotheses, Trials::Extent extent);
  void judgeSurvivors(std::vector<Scored> scored);
  [[nodiscard]] bool fitsSample(const Hypothesis& hypothesis, Device device);
  [[nodiscard]] bool reallyExplains(const Verdict& verdict) const;
  std::optional<Device> tightestDevice(const Hypothesis& hypothesis);

  const Scene& scene_;
  const Verdict& stated_;
  std::vector<Device> devices_;  // Those that an explanation may still be legal as.
  Trials& trials_;
  Workers& workers_;
  std::vector<Finding> explanations_;
  std::vector<std::vector<const Advice*>> given_;
  std::optional<Scored> nearest_;
  bool mayRefit_ = false;
};

}  // namespace goldrast
