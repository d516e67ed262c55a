// The number type of the pipeline: floats or integers side by side, with operators.
//
// A source that includes this is compiled once for each instruction set (cmake/Backends.cmake), and
// its code stands between HWY_BEFORE_NAMESPACE() and HWY_AFTER_NAMESPACE(). Every operation here
// gives the same bits on every target, so that everything built on it does too.
//
// Local values of these types are not declared const: GCC 12 keeps a const struct in memory, which
// made frames up to 20% slower.
#pragma once

#include <hwy/highway.h>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

/// Forces inlining of a lambda, which Highway's HWY_INLINE cannot do.
#define GOLDRAST_INLINE_LAMBDA __attribute__((always_inline))

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <typename T>
using Tag = hn::ScalableTag<T>;

/// The lanes of one register: 1 on the scalar back end.
inline constexpr std::size_t kLanes = hn::MaxLanes(Tag<float>());

/// K registers that move through each operation together, so that their latencies overlap.
template <typename T, std::size_t K = 1>
struct Lanes {
  static constexpr std::size_t kCount = K * kLanes;
  std::array<hn::Vec<Tag<T>>, K> part;

  Lanes() = default;
  HWY_INLINE explicit Lanes(T value) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < K; ++i) part[i] = hn::Set(Tag<T>(), value);
  }

  HWY_INLINE static Lanes load(const T* from) {
    Lanes result;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < K; ++i) result.part[i] = hn::LoadU(Tag<T>(), from + i * kLanes);
    return result;
  }

  HWY_INLINE void store(T* to) const {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < K; ++i) hn::StoreU(part[i], Tag<T>(), to + i * kLanes);
  }

  /// One of the K registers.
  HWY_INLINE Lanes<T> operator[](std::size_t i) const {
    Lanes<T> result;
    result.part[0] = part[i];
    return result;
  }

  HWY_INLINE void set(std::size_t i, const Lanes<T>& value) { part[i] = value.part[0]; }
};

using Float = Lanes<float>;
using Int = Lanes<std::int32_t>;

template <std::size_t K = 1>
struct Mask {
  std::array<hn::Mask<Tag<float>>, K> part;

  HWY_INLINE Mask<1> operator[](std::size_t i) const { return {{part[i]}}; }
};

// Returns a value whose register i is `expression`.
#define GOLDRAST_EACH_PART(expression, ...)                                                  \
  __VA_ARGS__ result;                                                                        \
  _Pragma("GCC unroll 8") for (std::size_t i = 0; i < K; ++i) result.part[i] = (expression); \
  return result

#define GOLDRAST_ARITHMETIC(name, function)                                 \
  template <typename T, std::size_t K>                                      \
  HWY_INLINE Lanes<T, K> name(const Lanes<T, K>& a, const Lanes<T, K>& b) { \
    GOLDRAST_EACH_PART(hn::function(a.part[i], b.part[i]), Lanes<T, K>);    \
  }

#define GOLDRAST_COMPARISON(name, function)                                                        \
  template <typename T, std::size_t K>                                                             \
  HWY_INLINE Mask<K> name(const Lanes<T, K>& a, const Lanes<T, K>& b) {                            \
    GOLDRAST_EACH_PART(hn::RebindMask(Tag<float>(), hn::function(a.part[i], b.part[i])), Mask<K>); \
  }

#define GOLDRAST_UNARY(name, function)                        \
  template <typename T, std::size_t K>                        \
  HWY_INLINE Lanes<T, K> name(const Lanes<T, K>& a) {         \
    GOLDRAST_EACH_PART(hn::function(a.part[i]), Lanes<T, K>); \
  }

// Integer arithmetic wraps. Integers have no /, <= or >=.
GOLDRAST_ARITHMETIC(operator+, Add)
GOLDRAST_ARITHMETIC(operator-, Sub)
GOLDRAST_ARITHMETIC(operator*, Mul)
GOLDRAST_ARITHMETIC(operator/, Div)
GOLDRAST_ARITHMETIC(operator&, And)
GOLDRAST_ARITHMETIC(operator|, Or)
GOLDRAST_ARITHMETIC(operator^, Xor)
GOLDRAST_COMPARISON(operator<, Lt)
GOLDRAST_COMPARISON(operator>, Gt)
GOLDRAST_COMPARISON(operator<=, Le)
GOLDRAST_COMPARISON(operator>=, Ge)
GOLDRAST_COMPARISON(operator==, Eq)
GOLDRAST_UNARY(operator-, Neg)
GOLDRAST_UNARY(abs, Abs)
GOLDRAST_UNARY(sqrt, Sqrt)

template <std::size_t K>
HWY_INLINE Mask<K> operator&(const Mask<K>& a, const Mask<K>& b) {
  GOLDRAST_EACH_PART(hn::And(a.part[i], b.part[i]), Mask<K>);
}

template <std::size_t K>
HWY_INLINE Mask<K> operator|(const Mask<K>& a, const Mask<K>& b) {
  GOLDRAST_EACH_PART(hn::Or(a.part[i], b.part[i]), Mask<K>);
}

template <std::size_t K>
HWY_INLINE Mask<K> operator!(const Mask<K>& a) {
  GOLDRAST_EACH_PART(hn::Not(a.part[i]), Mask<K>);
}

template <std::size_t K>
HWY_INLINE bool any(const Mask<K>& mask) {
  auto merged = mask.part[0];
#pragma GCC unroll 8
  for (std::size_t i = 1; i < K; ++i) merged = hn::Or(merged, mask.part[i]);
  return !hn::AllFalse(Tag<float>(), merged);
}

template <std::size_t K>
HWY_INLINE bool all(const Mask<K>& mask) {
  auto merged = mask.part[0];
#pragma GCC unroll 8
  for (std::size_t i = 1; i < K; ++i) merged = hn::And(merged, mask.part[i]);
  return hn::AllTrue(Tag<float>(), merged);
}

template <typename T, std::size_t K>
HWY_INLINE Lanes<T, K> select(const Mask<K>& mask, const Lanes<T, K>& yes, const Lanes<T, K>& no) {
  GOLDRAST_EACH_PART(
      hn::IfThenElse(hn::RebindMask(Tag<T>(), mask.part[i]), yes.part[i], no.part[i]), Lanes<T, K>);
}

/// `value` where the mask is set, and zero elsewhere.
template <typename T, std::size_t K>
HWY_INLINE Lanes<T, K> zeroUnless(const Mask<K>& mask, const Lanes<T, K>& value) {
  GOLDRAST_EACH_PART(hn::IfThenElseZero(hn::RebindMask(Tag<T>(), mask.part[i]), value.part[i]),
                     Lanes<T, K>);
}

// max and min return b if a is NaN, so max(x, 0) turns NaN into 0, as Direct3D does. The vector
// instructions of x86 have this meaning; elsewhere it takes a select.
inline constexpr bool kNativeMinMax = HWY_ARCH_X86 == 1 && kLanes > 1;

template <typename T, std::size_t K>
HWY_INLINE Lanes<T, K> max(const Lanes<T, K>& a, const Lanes<T, K>& b) {
  if constexpr (!kNativeMinMax) return select(a > b, a, b);
  GOLDRAST_EACH_PART(hn::Max(a.part[i], b.part[i]), Lanes<T, K>);
}

template <typename T, std::size_t K>
HWY_INLINE Lanes<T, K> min(const Lanes<T, K>& a, const Lanes<T, K>& b) {
  if constexpr (!kNativeMinMax) return select(a < b, a, b);
  GOLDRAST_EACH_PART(hn::Min(a.part[i], b.part[i]), Lanes<T, K>);
}

/// a * b + c, rounded once. The compiler fuses nothing else (-ffp-contract=off).
template <std::size_t K>
HWY_INLINE Lanes<float, K> fma(const Lanes<float, K>& a, const Lanes<float, K>& b,
                               const Lanes<float, K>& c) {
  if constexpr (kLanes == 1) {  // Highway's scalar MulAdd rounds twice.
    GOLDRAST_EACH_PART(
        hn::Set(Tag<float>(),
                std::fma(hn::GetLane(a.part[i]), hn::GetLane(b.part[i]), hn::GetLane(c.part[i]))),
        Lanes<float, K>);
  } else {
    GOLDRAST_EACH_PART(hn::MulAdd(a.part[i], b.part[i], c.part[i]), Lanes<float, K>);
  }
}

/// a * b - c, rounded once.
template <std::size_t K>
HWY_INLINE Lanes<float, K> fms(const Lanes<float, K>& a, const Lanes<float, K>& b,
                               const Lanes<float, K>& c) {
  if constexpr (kLanes == 1) return fma(a, b, -c);
  GOLDRAST_EACH_PART(hn::MulSub(a.part[i], b.part[i], c.part[i]), Lanes<float, K>);
}

/// To the nearest whole number, and ties to even.
template <std::size_t K>
HWY_INLINE Lanes<float, K> round(const Lanes<float, K>& a) {
  if constexpr (kLanes == 1) {  // Highway's scalar Round takes 0.49999997 to 1.
    GOLDRAST_EACH_PART(hn::Set(Tag<float>(), std::nearbyint(hn::GetLane(a.part[i]))),
                       Lanes<float, K>);
  } else {
    GOLDRAST_EACH_PART(hn::Round(a.part[i]), Lanes<float, K>);
  }
}

template <std::size_t K>
HWY_INLINE Lanes<float, K> floor(const Lanes<float, K>& a) {
  if constexpr (kLanes == 1) {
    GOLDRAST_EACH_PART(hn::Set(Tag<float>(), std::floor(hn::GetLane(a.part[i]))), Lanes<float, K>);
  } else {
    GOLDRAST_EACH_PART(hn::Floor(a.part[i]), Lanes<float, K>);
  }
}

/// Drops the fraction. The value must fit.
template <std::size_t K>
HWY_INLINE Lanes<std::int32_t, K> toInt(const Lanes<float, K>& a) {
  GOLDRAST_EACH_PART(hn::ConvertTo(Tag<std::int32_t>(), a.part[i]), Lanes<std::int32_t, K>);
}

template <std::size_t K>
HWY_INLINE Lanes<float, K> toFloat(const Lanes<std::int32_t, K>& a) {
  GOLDRAST_EACH_PART(hn::ConvertTo(Tag<float>(), a.part[i]), Lanes<float, K>);
}

template <typename To, typename T, std::size_t K>
HWY_INLINE Lanes<To, K> bitCast(const Lanes<T, K>& a) {
  GOLDRAST_EACH_PART(hn::BitCast(Tag<To>(), a.part[i]), Lanes<To, K>);
}

template <int Bits, std::size_t K>
HWY_INLINE Lanes<std::int32_t, K> shiftLeft(const Lanes<std::int32_t, K>& a) {
  GOLDRAST_EACH_PART(hn::ShiftLeft<Bits>(a.part[i]), Lanes<std::int32_t, K>);
}

/// Keeps the sign, so it divides by 2^Bits and rounds down.
template <int Bits, std::size_t K>
HWY_INLINE Lanes<std::int32_t, K> shiftRight(const Lanes<std::int32_t, K>& a) {
  GOLDRAST_EACH_PART(hn::ShiftRight<Bits>(a.part[i]), Lanes<std::int32_t, K>);
}

template <std::size_t K>
HWY_INLINE Lanes<std::int32_t, K> shiftRight(const Lanes<std::int32_t, K>& a, int bits) {
  GOLDRAST_EACH_PART(hn::ShiftRightSame(a.part[i], bits), Lanes<std::int32_t, K>);
}

#undef GOLDRAST_UNARY
#undef GOLDRAST_COMPARISON
#undef GOLDRAST_ARITHMETIC
#undef GOLDRAST_EACH_PART

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
