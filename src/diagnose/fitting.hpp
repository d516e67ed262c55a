#pragma once

#include "diagnose/trials.hpp"

namespace goldrast {

/// The hypothesis with the values of its fits that suit the sample best, in as few digits as do.
Hypothesis fitValues(Hypothesis hypothesis, const Scene& scene, const Trials& trials,
                     std::size_t worker);

/// A few steps toward those values, on the screen's pixels alone.
Hypothesis fitRoughly(Hypothesis hypothesis, const Scene& scene, const Trials& trials,
                      std::size_t worker);

}  // namespace goldrast
