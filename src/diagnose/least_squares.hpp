#pragma once

#include <vector>

namespace goldrast {

using Vector = std::vector<double>;
using Columns = std::vector<Vector>;

double meanSquare(const Vector& errors);

/// Levenberg and Marquardt's step: the one that best cancels the weighted errors. Values that are
/// `alike` are damped by one amount, which keeps a direction from drifting in length.
Vector bestStep(const Columns& slopes, const Vector& errors, const Vector& weights, double damping,
                const std::vector<bool>& alike);

}  // namespace goldrast
