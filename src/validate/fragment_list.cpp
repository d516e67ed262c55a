#include "validate/fragment_list.hpp"

#include <algorithm>
#include <tuple>

#include "validate/surface_bounds.hpp"

namespace goldrast {

void FragmentList::setTriangles(const ExactScene& scene, const Latitude& latitude,
                                std::span<const Contenders::Triangle> contenders) {
  batches.clear();
  triangles.clear();
  corners.clear();
  paintCorners.clear();
  filtering = latitude.texture;
  for (const auto& [id, footprint, shownAs] : contenders) {
    const Draw& draw = scene.pass.draws[id.draw];
    if (batches.empty() || batches.back().object != id.draw)
      batches.push_back({id.draw, draw.uniforms, triangles.size()});
    triangles.push_back({static_cast<std::uint32_t>(batches.size() - 1),
                         footprint.triangle().ofCorners(3),
                         static_cast<std::uint32_t>(paintCorners.size() / 3)});
    for (std::size_t corner = 0; corner < 3; ++corner) {
      corners.push_back(vertexInput(draw, id.triangle, corner, shownAs));
      if (isPainted(draw.uniforms)) paintCorners.push_back(paintInput(draw, id.triangle, corner));
    }
  }
}

void FragmentList::addPixel(Contenders& contenders, std::size_t samples, glm::ivec2 pixel) {
  const std::size_t first = fragments.size();
  for (std::size_t s = 0; s < samples; ++s) {
    const auto [slots, contested] = contenders.mayWin(pixel, s);
    for (const Slot slot : slots) {
      auto known = std::ranges::find(fragments.begin() + static_cast<std::ptrdiff_t>(first),
                                     fragments.end(), slot, &Fragment::slot);
      Fragment& fragment =
          known != fragments.end() ? *known : fragments.emplace_back(Fragment{slot});
      fragment.samples |= static_cast<std::uint8_t>(1U << s);
      fragment.contested |= contested;
    }
  }
  for (std::size_t f = first, end = fragments.size(); f < end; ++f) {
    Fragment& fragment = fragments[f];
    if (fragment.slot == Contenders::kBackground) continue;
    const Footprint& footprint = contenders.triangles()[fragment.slot].footprint;
    const WeightRanges found = footprint.weights(pixel);
    fragment.firstWeights = static_cast<std::uint32_t>(weights.size());
    fragment.weightCount = static_cast<std::uint8_t>(found.count);
    fragment.unbounded = found.unbounded;
    if (found.floatShift > 1.0 / 8)
      fragment.placing = found.floatShift > 1 ? Placing::Adrift : Placing::Coarse;
    for (std::size_t i = 0; i < found.count; ++i) weights.push_back(found.ranges[i]);
    fragment.hasGradient = footprint.isTextured();
    if (fragment.hasGradient) weights.push_back(footprint.gradient(pixel));
    const auto inSliver = static_cast<std::uint8_t>(fragment.samples & found.sliverSamples);
    if (inSliver != 0 && !found.unbounded)
      fragments.push_back({.slot = fragment.slot, .samples = inSliver, .unbounded = true});
  }
  pixelEnds.push_back(fragments.size());
}

void FragmentList::clearPixels() {
  fragments.clear();
  weights.clear();
  pixelEnds.clear();
}

FragmentList listFragments(const ExactScene& scene, const Latitude& latitude,
                           std::span<const glm::ivec2> pixels) {
  FragmentList list;
  Contenders contenders;
  std::vector<Contenders::Triangle> shown;
  const auto keyOf = [](const Contenders::Triangle& one) { return std::pair(one.id, one.shownAs); };
  std::vector<std::pair<TriangleId, Winding>> ofFragment;
  for (const glm::ivec2 pixel : pixels) {
    contenders.find(scene, latitude, {pixel, pixel});
    list.addPixel(contenders, scene.pass.samples.count, pixel);
    for (const auto& fragment : std::span(list.fragments).subspan(ofFragment.size())) {
      const bool isTriangle = fragment.slot != Contenders::kBackground;
      if (isTriangle) shown.push_back(contenders.triangles()[fragment.slot]);
      ofFragment.emplace_back();
      if (isTriangle) ofFragment.back() = keyOf(shown.back());
    }
  }
  // Each triangle is kept once, and an object's lie together, so that they fill the lanes.

  std::ranges::sort(shown, {}, keyOf);
  shown.erase(std::ranges::unique(shown, {}, keyOf).begin(), shown.end());
  list.setTriangles(scene, latitude, shown);
  for (std::size_t i = 0; i < ofFragment.size(); ++i) {
    FragmentList::Slot& slot = list.fragments[i].slot;
    if (slot == Contenders::kBackground) continue;
    slot = static_cast<FragmentList::Slot>(
        std::ranges::lower_bound(shown, ofFragment[i], {}, keyOf) - shown.begin());
  }
  return list;
}

}  // namespace goldrast
