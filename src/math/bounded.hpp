// A number with error bounds: every value that a GPU's arithmetic may give, for inputs that are
// themselves uncertain.
//
//   value = centre + u p + v q + r,   for some p and q in -1..1, and some r in -radius..radius
//
// p and q are the same unknowns in every number, so their effects cancel where they should. A plain
// interval forgets that, and swells through normalize and pow. Each operation adds to the radius
// its second-order terms, the error that the APIs allow a GPU, and the rounding of its own centre.
// A radius that is infinite or NaN means that the API leaves the value undefined.
#pragma once

#include <limits>

#include "math/power.hpp"
#include "math/vector.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {

/// The spacing of floats, relative to their size, at its widest.
inline constexpr float kUlp = 0x1p-23F;

struct Bounded {
  Float centre, u, v, radius;

  Bounded() = default;
  HWY_INLINE explicit Bounded(float exact) : centre(exact), u(0), v(0), radius(0) {}
  HWY_INLINE Bounded(const Float& middle, const Float& alongP, const Float& alongQ,
                     const Float& rest)
      : centre(middle), u(alongP), v(alongQ), radius(rest) {}

  HWY_INLINE static Bounded between(const Float& low, const Float& high) {
    return {(low + high) * Float(0.5F), Float(0), Float(0),
            fma(abs(low) + abs(high), Float(kUlp), (high - low) * Float(0.5F))};
  }

  /// How far the value may be from the centre.
  [[nodiscard]] HWY_INLINE Float spread() const {
    return (abs(u) + abs(v) + radius) * Float(1 + 4 * kUlp);
  }
  [[nodiscard]] HWY_INLINE Float low() const { return centre - spread(); }
  [[nodiscard]] HWY_INLINE Float high() const { return centre + spread(); }
  [[nodiscard]] HWY_INLINE Float greatestSize() const { return abs(centre) + spread(); }
  [[nodiscard]] HWY_INLINE Mask<> isDefined() const { return greatestSize() < Float(1e37F); }
};

/// The outcome of a comparison, which may go either way.
struct Undecided {
  Mask<> surely, possibly;
};

HWY_INLINE Bounded select(const Mask<>& mask, const Bounded& yes, const Bounded& no) {
  return {select(mask, yes.centre, no.centre), select(mask, yes.u, no.u), select(mask, yes.v, no.v),
          select(mask, yes.radius, no.radius)};
}

HWY_INLINE Bounded undefinedUnless(const Mask<>& defined, const Bounded& x) {
  return select(
      defined, x,
      Bounded(Float(0), Float(0), Float(0), Float(std::numeric_limits<float>::infinity())));
}

/// `gpuUlps` is what the APIs allow the operation. Half an ulp more is for the centre's rounding.
HWY_INLINE Bounded rounded(Bounded x, float gpuUlps) {
  x.radius = fma(x.greatestSize(), Float((gpuUlps + 0.5F) * kUlp), x.radius);
  return x;
}

// OpenGL and Vulkan allow either neighbour of a sum or product, but IEEE hardware gives the nearer.
inline constexpr float kArithmeticUlps = 0.5F;
inline constexpr float kDivideUlps = 2.5F;
inline constexpr float kInverseSqrtUlps = 4;  // Direct3D's. OpenGL and Vulkan allow 2.

inline Bounded operator+(const Bounded& a, const Bounded& b) {
  return rounded({a.centre + b.centre, a.u + b.u, a.v + b.v, a.radius + b.radius}, kArithmeticUlps);
}

inline Bounded operator-(const Bounded& a, const Bounded& b) {
  return rounded({a.centre - b.centre, a.u - b.u, a.v - b.v, a.radius + b.radius}, kArithmeticUlps);
}

inline Bounded operator-(const Bounded& a) { return {-a.centre, -a.u, -a.v, a.radius}; }

inline Bounded operator*(const Bounded& a, const Bounded& b) {
  Float rest = fma(abs(a.centre), b.radius, fma(abs(b.centre), a.radius, a.spread() * b.spread()));
  return rounded({a.centre * b.centre, fma(a.centre, b.u, b.centre * a.u),
                  fma(a.centre, b.v, b.centre * a.v), rest},
                 kArithmeticUlps);
}

// A GPU may fuse these or not. Two roundings cover both.
inline Bounded fma(const Bounded& a, const Bounded& b, const Bounded& c) { return a * b + c; }
inline Bounded fms(const Bounded& a, const Bounded& b, const Bounded& c) { return a * b - c; }

/// f(x) from f and its slope at the centre. `bend` bounds how far f strays from that tangent.
HWY_INLINE Bounded alongTangent(const Bounded& x, const Float& value, const Float& slope,
                                const Float& bend) {
  return {value, slope * x.u, slope * x.v, fma(abs(slope), x.radius, bend)};
}

inline Bounded operator/(const Bounded& a, const Bounded& b) {
  Float inverse = Float(1) / b.centre;
  Float nearest = abs(b.centre) - b.spread();
  Float share = b.spread() * inverse;
  Bounded reciprocal = alongTangent(b, inverse, -inverse * inverse, share * share / nearest);
  return a * undefinedUnless(nearest > Float(0), rounded(reciprocal, kDivideUlps));
}

/// Of a number that cannot truly be negative, such as a sum of squares.
inline Bounded sqrt(const Bounded& x) {
  Float root = sqrt(x.centre);
  Float gap = root - sqrt(x.low());
  Bounded smooth = alongTangent(x, root, Float(0.5F) / root, gap * gap / (root + root));
  return rounded(select(x.low() > Float(0), smooth, Bounded::between(Float(0), sqrt(x.high()))),
                 kInverseSqrtUlps + kDivideUlps);
}

inline Undecided operator>(const Bounded& a, const Bounded& b) {
  Mask<> defined = a.isDefined() & b.isDefined();
  return {defined & (a.low() > b.high()), !(defined & (a.high() <= b.low()))};
}

inline Bounded select(const Undecided& mask, const Bounded& yes, const Bounded& no) {
  Bounded either =
      undefinedUnless(yes.isDefined() & no.isDefined(),
                      Bounded::between(min(yes.low(), no.low()), max(yes.high(), no.high())));
  return select(mask.surely, yes, select(mask.possibly, either, no));
}

inline Bounded max(const Bounded& a, const Bounded& b) {
  Bounded either = Bounded::between(max(a.low(), b.low()), max(a.high(), b.high()));
  return undefinedUnless(a.isDefined() & b.isDefined(),
                         select(a.low() >= b.high(), a, select(b.low() >= a.high(), b, either)));
}

inline Bounded min(const Bounded& a, const Bounded& b) {
  Bounded either = Bounded::between(min(a.low(), b.low()), min(a.high(), b.high()));
  return undefinedUnless(a.isDefined() & b.isDefined(),
                         select(a.high() <= b.low(), a, select(b.high() <= a.low(), b, either)));
}

/// Of a number that cannot truly be negative. pow only rises, so the two ends bound it; nothing
/// that comes after it could cancel its first-order terms to much effect.
inline Bounded pow(const Bounded& x, const Exponent& y) {
  // As exp2(y log2 x): log2 within 2^-21 or 3 ulp, and exp2 within 3 + 2 |y log2 x| ulp. What grows
  // with |y log2 x| is greatest for tiny results, and stays under 4 ulp of 1. Our own pow may be
  // off by half an ulp for each unit of y.
  const float relative = (y.value * (4 * std::numbers::ln2_v<float> + 0.5F) + 8) * kUlp;
  Float absolute(4 * kUlp);
  Float low = pow(max(x.low(), Float(0)), y) * Float(std::max(0.0F, 1 - relative)) - absolute;
  Float high = fma(pow(min(x.high(), Float(1e4F)), y), Float(1 + relative), absolute);
  high = select(x.high() > Float(0), min(high, Float(1e6F)), Float(0));
  return undefinedUnless(x.isDefined() & (x.high() < Float(1e4F)) &
                             ((x.low() > Float(0)) | (Float(y.value) > Float(0))),
                         Bounded::between(min(max(low, Float(0)), high), high));
}

/// To first order, only the part of an error across a vector turns it. A vector that may be zero
/// has no defined direction.
inline Vec3<Bounded> normalize(const Vec3<Bounded>& a) {
  const auto each = [&](Float Bounded::* field) GOLDRAST_INLINE_LAMBDA {
    return Vec3<Float>{a.x.*field, a.y.*field, a.z.*field};
  };
  Float size = length(each(&Bounded::centre));
  Float scale = Float(1) / size;
  Vec3<Float> n = each(&Bounded::centre) * scale;
  const auto across = [&](const Vec3<Float>& error)
                          GOLDRAST_INLINE_LAMBDA { return (error - n * dot(n, error)) * scale; };
  Vec3<Float> u = across(each(&Bounded::u));
  Vec3<Float> v = across(each(&Bounded::v));
  Vec3<Float> r = each(&Bounded::radius);

  // For an error of t times the length, the terms beyond the first order are under t^2 / (1 - t).
  Float t = (length(each(&Bounded::u)) + length(each(&Bounded::v)) + length(r)) * scale *
            Float(1 + 16 * kUlp);
  Float bend = fma(t, Float(8 * kUlp), t * t / (Float(1) - t));
  Float along = dot(Vec3<Float>{abs(n.x), abs(n.y), abs(n.z)}, r);
  Mask<> defined = (t < Float(1)) & (size > Float(1e-18F)) & (size < Float(1e18F));
  const auto component = [&](Float Vec3<Float>::* axis) GOLDRAST_INLINE_LAMBDA {
    Float own = n.*axis * n.*axis * r.*axis;
    Float rest = (fma(abs(n.*axis), along, r.*axis) - own - own) * scale + bend;
    // A dot product, a square root and a divide or an inverse square root, and a product: twice.
    Bounded smooth =
        rounded({n.*axis, u.*axis, v.*axis, rest}, 0.75F + kInverseSqrtUlps + kArithmeticUlps + 2);
    Bounded anyDirection = Bounded::between(Float(-1 - 8 * kUlp), Float(1 + 8 * kUlp));
    return undefinedUnless(defined, select(smooth.spread() < Float(1), smooth, anyDirection));
  };
  return {component(&Vec3<Float>::x), component(&Vec3<Float>::y), component(&Vec3<Float>::z)};
}

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
