#include "validate/colorer.hpp"

#include <algorithm>

namespace goldrast {
namespace {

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

Cover coverOf(std::span<const FragmentList::Fragment> fragments, std::size_t samples) {
  const auto background =
      std::ranges::find(fragments, Contenders::kBackground, &FragmentList::Fragment::slot);
  if (background == fragments.end() || background->samples != (1U << samples) - 1)
    return Cover::Surely;
  return fragments.size() > 1 ? Cover::Maybe : Cover::No;
}

}  // namespace

void Colorer::begin(const FragmentList& list, const Shaders& shaders) {
  list_ = &list;
  shaders_ = &shaders;
  keepsBlends_ = shaders.equations->readsBlends();
  corners_ = list.corners;
  batches_.resize(std::max(batches_.size(), list.batches.size()));
  for (std::size_t i = 0; i < list.batches.size(); ++i) {
    const auto& [object, uniforms, first] = list.batches[i];
    const std::size_t end =
        i + 1 < list.batches.size() ? list.batches[i + 1].firstSlot : list.triangles.size();
    batches_[i].uniforms = uniforms;
    if (shaders.changeUniforms) shaders.changeUniforms(batches_[i].uniforms, object);
    shaders.equations->shadeVertices(batches_[i].uniforms,
                                     std::span(corners_).subspan(3 * first, 3 * (end - first)));
  }
  surfaces_.clear();
  for (std::size_t i = 0; i < corners_.size(); i += 3)
    surfaces_.emplace_back(std::span(corners_).subspan(i).first<3>());
  paints_.clear();
  for (std::size_t i = 0; i < list.paintCorners.size(); i += 3) {
    std::array corners{list.paintCorners[i], list.paintCorners[i + 1], list.paintCorners[i + 2]};
    for (Bounds& corner : corners) {
      if (shaders.changeTexcoord == nullptr) break;
      const glm::vec2 changed = shaders.changeTexcoord({corner[3].centre, corner[4].centre});
      corner[3].centre = changed.x;
      corner[4].centre = changed.y;
    }
    paints_.emplace_back(corners);
  }
}

LevelRange Colorer::levelsOf(const Fragment& fragment) const {
  const FragmentList::Triangle& triangle = list_->triangles[fragment.slot];
  if (!isMipmapped(batches_[triangle.batch].uniforms)) return {};
  WeightRange gradient = list_->weights[fragment.firstWeights + fragment.weightCount];
  if (shaders_->interpolation == Interpolation::Affine) {
    const double slack = gradient.slack;
    gradient = withoutPerspective(gradient, triangle.w);
    gradient.slack = slack;
  }
  return levelsAllowed(batches_[triangle.batch].uniforms, paints_[triangle.paint], gradient,
                       list_->filtering);
}

void Colorer::interpolate(const Fragment& fragment) {
  firstItems_.push_back(0);
  if (fragment.weightCount == 0) return;
  const FragmentList::Triangle& triangle = list_->triangles[fragment.slot];
  Batch& batch = batches_[triangle.batch];
  if (batch.items.empty()) busyBatches_.push_back(triangle.batch);
  firstItems_.back() = static_cast<std::uint32_t>(batch.items.size());
  const LevelRange levels = levelsOf(fragment);
  if (levels.coarsest > levels.finest) looseFragments_.push_back(&fragment);
  const auto add = [&](const WeightRange& weights) {
    if (isPainted(batch.uniforms)) {
      batch.bases.push_back(boundBaseColor(
          batch.uniforms, paints_[triangle.paint].interpolate(weights), levels, list_->filtering));
    }
    batch.items.push_back(surfaces_[fragment.slot].interpolate(weights));
    if (keepsBlends_) batch.blends.push_back(surfaces_[fragment.slot].blendOf(weights));
  };
  for (const WeightRange& weights :
       std::span(list_->weights).subspan(fragment.firstWeights, fragment.weightCount)) {
    if (shaders_->interpolation == Interpolation::Perspective) {
      add(weights);
    } else {
      add(withoutPerspective(weights, triangle.w));
    }
  }
}

void Colorer::addPixels(const Storage& storage, LegalTile& legal) {
  firstItems_.clear();
  looseFragments_.clear();
  for (const Fragment& fragment : list_->fragments) interpolate(fragment);
  for (const std::uint32_t i : busyBatches_)
    shaders_->equations->shadePixels(batches_[i].uniforms, batches_[i].items,
                                     {batches_[i].bases, batches_[i].blends});

  auto nextLoose = looseFragments_.begin();
  for (std::size_t begin = 0; const std::size_t end : list_->pixelEnds) {
    const auto fragments = std::span(list_->fragments).subspan(begin, end - begin);
    begin = end;
    ranges_.clear();
    const bool anyValue =
        storage.samples() > 1 ? mixSamples(fragments, storage) : storeEach(fragments, storage);
    const auto firstLoose = nextLoose;
    while (nextLoose != looseFragments_.end() && *nextLoose <= &fragments.back()) ++nextLoose;
    legal.add(ranges_, {anyValue, nextLoose != firstLoose, coverOf(fragments, storage.samples())});
  }
  for (const std::uint32_t i : busyBatches_) {
    batches_[i].items.clear();
    batches_[i].blends.clear();
    batches_[i].bases.clear();
  }
  busyBatches_.clear();
}

// Nothing if the colour may be anything.
std::optional<ColorRange> Colorer::colorsOf(const Fragment& fragment,
                                            const Storage& storage) const {
  if (fragment.slot == Contenders::kBackground)
    return ColorRange{storage.background(), storage.background()};
  if (fragment.unbounded) return std::nullopt;
  ColorRange colors{glm::vec4(std::numeric_limits<float>::max()),
                    glm::vec4(std::numeric_limits<float>::lowest())};
  const std::size_t first =
      firstItems_[static_cast<std::size_t>(&fragment - list_->fragments.data())];
  for (const Bounds& item : std::span(batches_[list_->triangles[fragment.slot].batch].items)
                                .subspan(first, fragment.weightCount)) {
    const glm::vec4 centre(item[0].centre, item[1].centre, item[2].centre, item[3].centre);
    const glm::vec4 spread(item[0].spread(), item[1].spread(), item[2].spread(), item[3].spread());
    if (!std::isfinite(glm::dot(glm::abs(centre) + spread, glm::vec4(1)))) return std::nullopt;
    colors = hull(colors, {centre - spread, centre + spread});
  }
  return colors;
}

// Fills ranges_ with every mean of one contender for each sample. A sample that may hold anything
// still has only its share of the pixel. Returns true if all of them may.
bool Colorer::mixSamples(std::span<const Fragment> fragments, const Storage& storage) {
  const std::size_t samples = storage.samples();
  const float share = 1.0F / static_cast<float>(samples);
  unsigned undefined = 0;
  choices_.clear();
  for (const Fragment& fragment : fragments) {
    const std::optional<ColorRange> colors = colorsOf(fragment, storage);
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
      if ((fragments[i].samples >> s & 1U) == 0 || (anyValue && !colorsOf(fragments[i], storage)))
        continue;
      for (const ColorRange& sum : sums_)
        addRange(ranges_, {sum.low + choices_[i].low * share, sum.high + choices_[i].high * share});
    }
    sums_.swap(ranges_);
    ranges_.clear();
  }
  for (const ColorRange& mean : sums_) addRange(ranges_, storage.resolved(mean));
  return anyValue;
}

// Fills ranges_ with what each contender may store. Returns true if one may store anything.
bool Colorer::storeEach(std::span<const Fragment> fragments, const Storage& storage) {
  bool anyValue = false;
  for (const Fragment& fragment : fragments) {
    const std::optional<ColorRange> colors = colorsOf(fragment, storage);
    if (colors) addRange(ranges_, storage.stored(*colors));
    anyValue |= !colors;
  }
  return anyValue;
}

}  // namespace goldrast
