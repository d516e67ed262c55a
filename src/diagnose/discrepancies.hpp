#pragma once

#include "goldrast/diagnose.hpp"

namespace goldrast {

/// Sorts the pixels that are outside by object, and by the terms of the lighting that they hold.
std::vector<Discrepancy> findDiscrepancies(const Scene& scene, const Capture& frame,
                                           const Verdict& verdict, const RenderOptions& options);

}  // namespace goldrast
