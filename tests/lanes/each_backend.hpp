// For tests that are compiled once for each back end.
#pragma once

#include <doctest/doctest.h>

#include <algorithm>

#include "../support/skip.hpp"
#include "goldrast/render.hpp"
#include "math/shuffle.hpp"
#include "raster/this_backend.hpp"

namespace goldrast::HWY_NAMESPACE {

inline bool runsHere() { return std::ranges::count(availableBackends(), kThisBackend) == 1; }

}  // namespace goldrast::HWY_NAMESPACE

/// Runs `function` if this machine has the back end. Use it after HWY_AFTER_NAMESPACE().
#define BACKEND_TEST_CASE(name, function)                                                  \
  TEST_CASE(name " (" HWY_STR(HWY_NAMESPACE) ")") {                                        \
    SKIP_UNLESS(goldrast::HWY_NAMESPACE::runsHere(), "this processor lacks the back end"); \
    goldrast::HWY_NAMESPACE::function();                                                   \
  }

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {

inline float lastLane(const Float& value) { return LaneArray<float>(value).back(); }

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
