// Fits the numbers of materials and lights to a sample of the frame.
#pragma once

#include "diagnose/scorer.hpp"

namespace goldrast {

struct Fitting {
  Hypothesis hypothesis;
  std::vector<Scorer> scorers;  ///< One for each device, tightest first.
  Work spent;
};

/// Gives the hypothesis the values that suit the sample best, in as few digits as do. It stops
/// within one step of spending its allowance.
void fitValues(Fitting& fitting, const Scene& scene, Work allowance, std::size_t worker);

/// Takes only a few steps toward those values.
void fitRoughly(Fitting& fitting, const Scene& scene, Work allowance, std::size_t worker);

}  // namespace goldrast
