// The ways to raise to a power that the benchmark compares. docs/lighting-benchmark.md shows how to
// add one. Each takes x from 0 to 1, as a number type T, and the exponent n.
#pragma once

#include "math/power.hpp"
#include "math/vector.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {

/// Calls `add(name, formula)` for each.
template <typename T, typename Add>
void listPowFormulas(const Add& add) {
  add("polynomial", [](T x, float n) { return powByPolynomial(x, n); });
  // Small values are dropped first, as the renderer does, or denormals would slow the multiplies.
  add("squaring", [](T x, const Exponent& n) {
    return powBySquaring(zeroUnless(x > T(n.cutoff), x), static_cast<unsigned>(n.value));
  });
  add("Schlick", [](T x, float n) { return x / fma(x, T(1 - n), T(n)); });
  add("spherical Gaussian", [](T x, float n) {
    const float k = n * std::numbers::log2e_v<float>;  // e^(n (x - 1))
    return exp2(max(fms(x, T(k), T(k)), T(-125)));
  });
}

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
