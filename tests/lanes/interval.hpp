// The simplest number with error bounds, to prove that the equations accept one. Like a real one it
// is built on lanes, its masks may be undecided, and it has no conversion to bool or float.
#pragma once

#include "math/power.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {

struct Interval {
  Float low, high;

  Interval() = default;
  explicit Interval(float exact) : low(exact), high(exact) {}
  Interval(const Float& from, const Float& to) : low(from), high(to) {}
};

struct Undecided {
  Mask<> surely, possibly;
};

inline Interval widened(const Float& low, const Float& high, float relative = 0x1p-22F) {
  return {low - abs(low) * Float(relative), high + abs(high) * Float(relative)};
}

inline Interval operator+(const Interval& a, const Interval& b) {
  return widened(a.low + b.low, a.high + b.high);
}
inline Interval operator-(const Interval& a, const Interval& b) {
  return widened(a.low - b.high, a.high - b.low);
}

inline Interval operator*(const Interval& a, const Interval& b) {
  const std::array<Float, 4> p{a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
  return widened(min(min(p[0], p[1]), min(p[2], p[3])), max(max(p[0], p[1]), max(p[2], p[3])));
}

/// b is positive.
inline Interval operator/(const Interval& a, const Interval& b) {
  return a * widened(Float(1) / b.high, Float(1) / b.low);
}

inline Interval fma(const Interval& a, const Interval& b, const Interval& c) { return a * b + c; }
inline Interval fms(const Interval& a, const Interval& b, const Interval& c) { return a * b - c; }
inline Interval sqrt(const Interval& a) { return widened(sqrt(a.low), sqrt(a.high)); }
inline Interval min(const Interval& a, const Interval& b) {
  return {min(a.low, b.low), min(a.high, b.high)};
}
inline Interval max(const Interval& a, const Interval& b) {
  return {max(a.low, b.low), max(a.high, b.high)};
}

inline Interval pow(const Interval& x, const Exponent& y) {
  return widened(pow(x.low, y), pow(x.high, y) + Float(std::ldexp(1.0F, -kPowCutoffBits)), 1e-5F);
}

inline Undecided operator>(const Interval& a, const Interval& b) {
  return {a.low > b.high, a.high > b.low};
}

inline Interval select(const Undecided& mask, const Interval& yes, const Interval& no) {
  return {select(mask.surely, yes.low, select(mask.possibly, min(yes.low, no.low), no.low)),
          select(mask.surely, yes.high, select(mask.possibly, max(yes.high, no.high), no.high))};
}

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
