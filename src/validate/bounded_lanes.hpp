// Moves Bounds in and out of lanes. The last register is filled up with copies of the last item.
#pragma once

#include <cassert>

#include "lighting/stages.hpp"
#include "math/bounded.hpp"
#include "math/shuffle.hpp"
#include "validate/bounded_shading.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {

template <typename Item>
HWY_INLINE auto fieldOf(std::span<Item> items, std::size_t field) {
  return [items, field](std::size_t lane) GOLDRAST_INLINE_LAMBDA {
    return &items[std::min(lane, items.size() - 1)][field].centre;
  };
}

/// One field of the first register of items.
template <typename Item>
HWY_INLINE Bounded loadField(std::span<Item> items, std::size_t field) {
  auto [centre, u, v, radius] = loadRows(fieldOf(items, field));
  return {centre, u, v, radius};
}

/// For the register of pixels from `first`.
template <typename Steps>
HWY_INLINE Varyings<Bounded> boundPixelStage(const Steps& steps, const Uniforms& u,
                                             const Varyings<Bounded>& in, const PixelExtras& extras,
                                             std::size_t first) {
  assert(extras.bases.empty() != isPainted(u));
  if (extras.bases.empty()) return Varyings<Bounded>::of(pixelStage(steps, u, in));
  const std::span<const BaseBounds> rest = extras.bases.subspan(first);
  Vec3<Bounded> base{loadField(rest, 0), loadField(rest, 1), loadField(rest, 2)};
  return Varyings<Bounded>::of(pixelStage(steps, u, in, base));
}

/// `stage` takes a register's varyings and the number of its first item, and returns new ones.
template <typename Stage>
HWY_INLINE void inPlace(std::span<Bounds> items, const Stage& stage) {
  for (std::size_t first = 0; first < items.size(); first += kLanes) {
    const std::span<Bounds> rest = items.subspan(first);
    Varyings<Bounded> values;
    for (std::size_t i = 0; i < kVaryingCount; ++i) values[i] = loadField(rest, i);
    values = stage(values, first);
    for (std::size_t i = 0; i < kVaryingCount; ++i)
      storeRows({values[i].centre, values[i].u, values[i].v, values[i].radius}, fieldOf(rest, i));
  }
}

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
