#pragma once

#include "diagnose/hypothesis.hpp"

namespace goldrast {

/// What users are told of a hypothesis: a cause for each mistake, with its objects and values.
std::vector<Cause> causesOf(const Hypothesis& hypothesis, const Scene& scene);

/// The advice alone.
Cause causeOf(const Mistake& mistake, const Scene& scene);

}  // namespace goldrast
