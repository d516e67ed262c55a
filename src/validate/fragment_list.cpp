#include "validate/fragment_list.hpp"

#include <algorithm>
#include <tuple>

#include "validate/surface_bounds.hpp"

namespace goldrast {

void FragmentList::setTriangles(const ExactScene& scene,
                                std::span<const Contenders::Triangle> contenders) {
  batches.clear();
  triangles.clear();
  corners.clear();
  for (const auto& [id, footprint] : contenders) {
    const Draw& draw = scene.frame.draws[id.draw];
    if (batches.empty() || batches.back().object != id.draw)
      batches.push_back({id.draw, draw.uniforms, triangles.size()});
    triangles.push_back(
        {static_cast<std::uint32_t>(batches.size() - 1), footprint.triangle().ofCorners(3)});
    for (std::size_t corner = 0; corner < 3; ++corner)
      corners.push_back(vertexInput(draw, id.triangle, corner));
  }
}

void FragmentList::addPixel(Contenders& contenders, std::size_t samples, glm::ivec2 pixel) {
  const std::size_t first = fragments.size();
  for (std::size_t s = 0; s < samples; ++s) {
    for (const Slot slot : contenders.mayWin(pixel, s)) {
      auto known = std::ranges::find(fragments.begin() + static_cast<std::ptrdiff_t>(first),
                                     fragments.end(), slot, &Fragment::slot);
      Fragment& fragment = known != fragments.end()
                               ? *known
                               : fragments.emplace_back(Fragment{slot, 0, 0, 0, false});
      fragment.samples |= static_cast<std::uint8_t>(1U << s);
    }
  }
  for (Fragment& fragment : std::span(fragments).subspan(first)) {
    if (fragment.slot == Contenders::kBackground) continue;
    const WeightRanges found = contenders.triangles()[fragment.slot].footprint.weights(pixel);
    fragment.firstWeights = static_cast<std::uint32_t>(weights.size());
    fragment.weightCount = static_cast<std::uint8_t>(found.count);
    fragment.unbounded = found.unbounded;
    for (std::size_t i = 0; i < found.count; ++i) weights.push_back(found.ranges[i]);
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
  std::vector<TriangleId> ofFragment;
  for (const glm::ivec2 pixel : pixels) {
    contenders.find(scene, latitude, {pixel, pixel});
    list.addPixel(contenders, scene.frame.samples.count, pixel);
    for (const auto& fragment : std::span(list.fragments).subspan(ofFragment.size())) {
      const bool isTriangle = fragment.slot != Contenders::kBackground;
      if (isTriangle) shown.push_back(contenders.triangles()[fragment.slot]);
      ofFragment.push_back(isTriangle ? shown.back().id : TriangleId{});
    }
  }
  // Each triangle is kept once, and an object's lie together, so that they fill the lanes.
  constexpr auto kId = &Contenders::Triangle::id;
  std::ranges::sort(shown, {}, kId);
  shown.erase(std::ranges::unique(shown, {}, kId).begin(), shown.end());
  list.setTriangles(scene, shown);
  for (std::size_t i = 0; i < ofFragment.size(); ++i) {
    FragmentList::Slot& slot = list.fragments[i].slot;
    if (slot == Contenders::kBackground) continue;
    slot = static_cast<FragmentList::Slot>(std::ranges::lower_bound(shown, ofFragment[i], {}, kId) -
                                           shown.begin());
  }
  return list;
}

}  // namespace goldrast
