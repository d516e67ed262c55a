#include "diagnose/least_squares.hpp"

#include <algorithm>
#include <numeric>

namespace goldrast {

double meanSquare(const Vector& errors) {
  return std::inner_product(errors.begin(), errors.end(), errors.begin(), 0.0) /
         static_cast<double>(errors.size());
}

// Damping keeps the equations positive definite, so elimination needs no pivots.
Vector bestStep(const Columns& slopes, const Vector& errors, const Vector& weights, double damping,
                const std::vector<bool>& alike) {
  const std::size_t n = slopes.size();
  Columns rows(n, Vector(n + 1));
  double shared = 0;
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j <= n; ++j) {
      const Vector& other = j < n ? slopes[j] : errors;
      for (std::size_t k = 0; k < errors.size(); ++k)
        rows[i][j] += weights[k] * slopes[i][k] * other[k];
    }
    if (alike[i]) shared = std::max(shared, rows[i][i]);
  }
  for (std::size_t i = 0; i < n; ++i)
    rows[i][i] += damping * (alike[i] ? shared : rows[i][i]) + 1e-12;
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t other = 0; other < n; ++other) {
      const double share = other == i ? 0 : rows[other][i] / rows[i][i];
      for (std::size_t j = 0; j <= n; ++j) rows[other][j] -= share * rows[i][j];
    }
  }
  Vector step(n);
  for (std::size_t i = 0; i < n; ++i) step[i] = -rows[i][n] / rows[i][i];
  return step;
}

}  // namespace goldrast
