#include "validate/tile_bounder.hpp"

#include <algorithm>

namespace goldrast {
namespace {

ColorRange hull(const ColorRange& a, const ColorRange& b) {
  return {glm::min(a.low, b.low), glm::max(a.high, b.high)};
}

double volumeOfHull(const ColorRange& a, const ColorRange& b) {
  const ColorRange both = hull(a, b);
  return glm::dot(both.high - both.low, glm::vec4(1));
}

// Keeps the list short. Beyond the limit a range widens the one that is nearest to it.
void addRange(std::vector<ColorRange>& ranges, const ColorRange& range) {
  constexpr std::size_t kMostRanges = 32;
  const auto holds = [&](const ColorRange& known) {
    return glm::all(glm::lessThanEqual(known.low, range.low)) &&
           glm::all(glm::greaterThanEqual(known.high, range.high));
  };
  if (std::ranges::any_of(ranges, holds)) return;
  if (ranges.size() < kMostRanges) {
    ranges.push_back(range);
    return;
  }
  ColorRange& nearest = *std::ranges::min_element(
      ranges, {}, [&](const ColorRange& known) { return volumeOfHull(known, range); });
  nearest = hull(nearest, range);
}

}  // namespace

void TileBounder::shadeCorners() {
  const std::vector<Contenders::Triangle>& triangles = contenders_.triangles();
  corners_.clear();
  batchOf_.clear();
  std::uint32_t batch = 0;
  for (std::size_t first = 0, slot = 0; first < triangles.size(); first = slot, ++batch) {
    const std::uint32_t drawIndex = triangles[first].id.draw;
    const Draw& draw = scene_.frame.draws[drawIndex];
    for (; slot < triangles.size() && triangles[slot].id.draw == drawIndex; ++slot) {
      for (std::size_t corner = 0; corner < 3; ++corner)
        corners_.push_back(vertexInput(draw, triangles[slot].id.triangle, corner));
      batchOf_.push_back(batch);
    }
    shading_.vertexStage(draw.uniforms, std::span(corners_).subspan(3 * first));
    batches_.resize(std::max<std::size_t>(batches_.size(), batch + 1));
    batches_[batch].draw = drawIndex;
  }
  surfaces_.clear();
  for (std::size_t i = 0; i < corners_.size(); i += 3)
    surfaces_.emplace_back(std::span(corners_).subspan(i).first<3>());
}

void TileBounder::listFragments(glm::ivec2 pixel) {
  const std::size_t first = fragments_.size();
  for (std::size_t s = 0; s < scene_.frame.samples.count; ++s) {
    for (const Slot slot : contenders_.mayWin(pixel, s)) {
      auto known = std::ranges::find(fragments_.begin() + static_cast<std::ptrdiff_t>(first),
                                     fragments_.end(), slot, &Fragment::slot);
      Fragment& fragment = known != fragments_.end()
                               ? *known
                               : fragments_.emplace_back(Fragment{slot, 0, 0, 0, false});
      fragment.samples |= static_cast<std::uint8_t>(1U << s);
    }
  }
  for (Fragment& fragment : std::span(fragments_).subspan(first)) {
    if (fragment.slot == Contenders::kBackground) continue;
    const WeightRanges weights = contenders_.triangles()[fragment.slot].footprint.weights(pixel);
    std::vector<Bounds>& items = batches_[batchOf_[fragment.slot]].items;
    if (items.empty() && weights.count > 0) busyBatches_.push_back(batchOf_[fragment.slot]);
    fragment.firstItem = static_cast<std::uint32_t>(items.size());
    fragment.itemCount = static_cast<std::uint8_t>(weights.count);
    fragment.unbounded = weights.unbounded;
    for (const WeightRange& range : std::span(weights.ranges).first(weights.count)) {
      items.push_back(surfaces_[fragment.slot].interpolate(range));
    }
  }
  fragmentsEnd_.push_back(fragments_.size());
}

// Nothing if the colour may be anything.
std::optional<ColorRange> TileBounder::colorsOf(const Fragment& fragment) const {
  if (fragment.slot == Contenders::kBackground)
    return ColorRange{scene_.frame.image.background, scene_.frame.image.background};
  if (fragment.unbounded) return std::nullopt;
  ColorRange colors{glm::vec4(std::numeric_limits<float>::max()),
                    glm::vec4(std::numeric_limits<float>::lowest())};
  for (const Bounds& item : std::span(batches_[batchOf_[fragment.slot]].items)
                                .subspan(fragment.firstItem, fragment.itemCount)) {
    const glm::vec4 centre(item[0].centre, item[1].centre, item[2].centre, item[3].centre);
    const glm::vec4 spread(item[0].spread(), item[1].spread(), item[2].spread(), item[3].spread());
    if (!std::isfinite(glm::dot(glm::abs(centre) + spread, glm::vec4(1)))) return std::nullopt;
    colors = hull(colors, {centre - spread, centre + spread});
  }
  return colors;
}

// Fills ranges_ with every mean of one contender for each sample. A sample that may hold anything
// still has only its share of the pixel. Returns true if all of them may.
bool TileBounder::mixSamples(std::span<const Fragment> fragments, const Storage& storage) {
  const std::size_t samples = scene_.frame.samples.count;
  const float share = 1.0F / static_cast<float>(samples);
  unsigned undefined = 0;
  choices_.clear();
  for (const Fragment& fragment : fragments) {
    const std::optional<ColorRange> colors = colorsOf(fragment);
    if (!colors) undefined |= fragment.samples;
    choices_.push_back(colors ? storage.sample(*colors) : ColorRange{glm::vec4(0), glm::vec4(1)});
  }
  const bool anyValue = undefined == (1U << samples) - 1;
  if (fragments.size() == 1) {
    if (!anyValue) ranges_.push_back(storage.resolved(choices_[0]));
    return anyValue;
  }
  sums_.assign(1, ColorRange{glm::vec4(0), glm::vec4(0)});
  for (std::size_t s = 0; s < samples; ++s) {
    for (std::size_t i = 0; i < fragments.size(); ++i) {
      if ((fragments[i].samples >> s & 1U) == 0 || (anyValue && !colorsOf(fragments[i]))) continue;
      for (const ColorRange& sum : sums_)
        addRange(ranges_, {sum.low + choices_[i].low * share, sum.high + choices_[i].high * share});
    }
    sums_.swap(ranges_);
    ranges_.clear();
  }
  for (const ColorRange& mean : sums_) addRange(ranges_, storage.resolved(mean));
  return anyValue;
}

Cover TileBounder::coverOf(std::span<const Fragment> fragments) const {
  const auto background = std::ranges::find(fragments, Contenders::kBackground, &Fragment::slot);
  if (background == fragments.end() ||
      background->samples != (1U << scene_.frame.samples.count) - 1)
    return Cover::Surely;
  return fragments.size() > 1 ? Cover::Maybe : Cover::No;
}

LegalTile TileBounder::bound(std::size_t tile, const Standard& standard) {
  const PixelBox box = scene_.pixelsOf(tile);
  const glm::ivec2 size = box.last - box.first + 1;
  LegalTile legal(standard.precision, static_cast<unsigned>(size.x * size.y));
  contenders_.find(scene_, standard.latitude, box);
  shadeCorners();
  // A few rows at a time fill the lanes, and stay in the cache.
  constexpr int kRows = 4;
  for (int top = box.first.y; top <= box.last.y; top += kRows) {
    fragments_.clear();
    fragmentsEnd_.clear();
    for (int y = top; y <= std::min(box.last.y, top + kRows - 1); ++y) {
      for (int x = box.first.x; x <= box.last.x; ++x) listFragments({x, y});
    }
    for (const std::uint32_t i : busyBatches_)
      shading_.pixelStage(scene_.frame.draws[batches_[i].draw].uniforms, batches_[i].items);

    for (std::size_t begin = 0; const std::size_t end : fragmentsEnd_) {
      const std::span<const Fragment> fragments = std::span(fragments_).subspan(begin, end - begin);
      begin = end;
      ranges_.clear();
      const bool anyValue = scene_.frame.samples.count > 1 ? mixSamples(fragments, standard.storage)
                                                           : storeEach(fragments, standard.storage);
      legal.add(ranges_, anyValue, coverOf(fragments));
    }
    for (const std::uint32_t i : busyBatches_) batches_[i].items.clear();
    busyBatches_.clear();
  }
  return legal;
}

// Fills ranges_ with what each contender may store. Returns true if one may store anything.
bool TileBounder::storeEach(std::span<const Fragment> fragments, const Storage& storage) {
  bool anyValue = false;
  for (const Fragment& fragment : fragments) {
    const std::optional<ColorRange> colors = colorsOf(fragment);
    if (colors) addRange(ranges_, storage.stored(*colors));
    anyValue |= !colors;
  }
  return anyValue;
}

}  // namespace goldrast
