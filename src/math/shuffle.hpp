// Moving values between lanes, and between lanes and records in memory.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "math/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {

/// One register's values in memory, for code that visits lanes one by one.
template <typename T>
struct alignas(kLanes * sizeof(T)) LaneArray : std::array<T, kLanes> {
  LaneArray() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): it is the same value, held elsewhere.
  HWY_INLINE LaneArray(const Lanes<T>& value) { value.store(this->data()); }

  [[nodiscard]] HWY_INLINE Lanes<T> lanes() const { return Lanes<T>::load(this->data()); }
  /// One lane's value in every lane.
  [[nodiscard]] HWY_INLINE Lanes<T> broadcast(std::size_t lane) const {
    return Lanes<T>((*this)[lane]);
  }
};

/// 0, 1, 2 and so on.
HWY_INLINE Int laneIndex() {
  static constexpr std::array<std::int32_t, 16> kIndex{0, 1, 2,  3,  4,  5,  6,  7,
                                                       8, 9, 10, 11, 12, 13, 14, 15};
  static_assert(kLanes <= kIndex.size());
  return Int::load(kIndex.data());
}

HWY_INLINE Mask<> firstLanes(std::size_t count) {
  return laneIndex() < Int(static_cast<std::int32_t>(count < kLanes ? count : kLanes));
}

/// Bit i is set if lane i is.
HWY_INLINE std::uint64_t laneBits(const Mask<>& mask) {
  static_assert(std::endian::native == std::endian::little);
  std::array<std::uint8_t, 8> bytes;
  hn::StoreMaskBits(Tag<float>(), mask.part[0], bytes.data());
  // Reading more bytes than were written would stall.
  std::conditional_t<(kLanes > 8), std::uint16_t, std::uint8_t> bits = 0;
  std::memcpy(&bits, bytes.data(), sizeof bits);
  return bits;
}

HWY_INLINE std::size_t lowestLane(std::uint64_t bits) {
  return static_cast<std::size_t>(std::countr_zero(bits));
}

template <typename T>
HWY_INLINE T minOfLanes(const Lanes<T>& value) {
  return hn::GetLane(hn::MinOfLanes(Tag<T>(), value.part[0]));
}

template <typename T>
HWY_INLINE T maxOfLanes(const Lanes<T>& value) {
  return hn::GetLane(hn::MaxOfLanes(Tag<T>(), value.part[0]));
}

/// Lane i of the result is lane `from[i]` of the value.
HWY_INLINE Int permute(const Int& value, const Int& from) {
  Int result;
  result.part[0] =
      hn::TableLookupLanes(value.part[0], hn::IndicesFromVec(Tag<std::int32_t>(), from.part[0]));
  return result;
}

namespace detail {

// Fills each 128-bit block of a register from a row of its own: First, First + 4 and so on.
template <std::size_t First, typename D, typename Row>
HWY_INLINE hn::Vec<D> loadBlocks(D tag, const Row& row) {
  if constexpr (hn::MaxLanes(D()) == 4) {
    return hn::LoadU(tag, row(First));
  } else {
    const hn::Half<D> half;
    return Combine(tag, loadBlocks<First + hn::MaxLanes(D()) / 2>(half, row),
                   loadBlocks<First>(half, row));
  }
}

template <std::size_t First, typename D, typename Row>
HWY_INLINE void storeBlocks(D tag, hn::Vec<D> value, const Row& row) {
  if constexpr (hn::MaxLanes(D()) == 4) {
    hn::StoreU(value, tag, row(First));
  } else {
    const hn::Half<D> half;
    storeBlocks<First>(half, LowerHalf(half, value), row);
    storeBlocks<First + hn::MaxLanes(D()) / 2>(half, UpperHalf(half, value), row);
  }
}

// Transposes the 4x4 matrix that each 128-bit block of the four registers forms.
template <typename D>
HWY_INLINE void transposeBlocks(D tag, std::array<Float, 4>& rows) {
  const hn::Repartition<double, D> pairs;
  hn::Vec<D>& a = rows[0].part[0];
  hn::Vec<D>& b = rows[1].part[0];
  hn::Vec<D>& c = rows[2].part[0];
  hn::Vec<D>& d = rows[3].part[0];
  auto abLow = BitCast(pairs, InterleaveLower(tag, a, b));
  auto abHigh = BitCast(pairs, InterleaveUpper(tag, a, b));
  auto cdLow = BitCast(pairs, InterleaveLower(tag, c, d));
  auto cdHigh = BitCast(pairs, InterleaveUpper(tag, c, d));
  a = BitCast(tag, InterleaveLower(pairs, abLow, cdLow));
  b = BitCast(tag, InterleaveUpper(pairs, abLow, cdLow));
  c = BitCast(tag, InterleaveLower(pairs, abHigh, cdHigh));
  d = BitCast(tag, InterleaveUpper(pairs, abHigh, cdHigh));
}

// For each mask of eight lanes, the numbers of its set lanes, four bits each.
inline constexpr std::array<std::uint32_t, 256> kSetLanes = [] {
  std::array<std::uint32_t, 256> table{};
  for (std::uint32_t mask = 0; mask < table.size(); ++mask) {
    for (std::uint32_t lane = 8; lane-- > 0;) {
      if ((mask >> lane & 1U) != 0) table[mask] = table[mask] << 4U | lane;
    }
  }
  return table;
}();

}  // namespace detail

/// Stores the lanes that `keep` selects side by side, and returns their number.
/// It may write a whole register.
HWY_INLINE std::size_t compress(const Int& value, const Mask<>& keep, std::int32_t* to) {
  const Tag<std::int32_t> tag;
  const std::uint64_t bits = laneBits(keep);
  if constexpr (kLanes == 8) {
    // Under GCC, Highway 1.0.3 copies its own table to the stack on every call.
    Int list(static_cast<std::int32_t>(detail::kSetLanes[bits]));
    Int lanes;
    lanes.part[0] = hn::Shr(list.part[0], shiftLeft<2>(laneIndex()).part[0]);
    permute(value, lanes & Int(7)).store(to);
  } else {
    // Not CompressStore: compressing straight to memory is very slow on Zen 4.
    hn::StoreU(hn::Compress(value.part[0], hn::RebindMask(tag, keep.part[0])), tag, to);
  }
  return static_cast<std::size_t>(std::popcount(bits));
}

/// Reads four floats from `row(lane)` for each lane: result[i] holds every lane's i-th float.
/// This is several times faster than four hardware gathers.
template <typename Row, typename D = Tag<float>>
HWY_INLINE std::array<Float, 4> loadRows(const Row& row) {
  std::array<Float, 4> result;
  if constexpr (hn::MaxLanes(D()) == 1) {
    std::memcpy(static_cast<void*>(&result), row(0), sizeof result);  // The bits may be integers'.
  } else {
    result[0].part[0] = detail::loadBlocks<0>(D(), row);
    result[1].part[0] = detail::loadBlocks<1>(D(), row);
    result[2].part[0] = detail::loadBlocks<2>(D(), row);
    result[3].part[0] = detail::loadBlocks<3>(D(), row);
    detail::transposeBlocks(D(), result);
  }
  return result;
}

/// The inverse of loadRows.
template <typename Row, typename D = Tag<float>>
HWY_INLINE void storeRows(std::array<Float, 4> columns, const Row& row) {
  if constexpr (hn::MaxLanes(D()) == 1) {
    for (std::size_t i = 0; i < 4; ++i) columns[i].store(row(0) + i);
  } else {
    detail::transposeBlocks(D(), columns);
    detail::storeBlocks<0>(D(), columns[0].part[0], row);
    detail::storeBlocks<1>(D(), columns[1].part[0], row);
    detail::storeBlocks<2>(D(), columns[2].part[0], row);
    detail::storeBlocks<3>(D(), columns[3].part[0], row);
  }
}

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
