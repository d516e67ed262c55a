#include "validate/colorer.hpp"

#include <algorithm>

namespace goldrast {
namespace {

constexpr ColorRange kAnyColor{glm::vec4(0), glm::vec4(1)};

// Legal values that span more are loose. Two surfaces need differ by less for one to be missed.
constexpr float kLooseCodes = 16;
constexpr float kDistinctCodes = 4;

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

// A surface with no highlight has none whatever its shininess, though pow(0, 0) is undefined.
void ignoreBlackHighlight(Uniforms& u) {
  const Color& specular = u.material.specular;
  const bool lightsAlpha = u.material.model == LightingModel::XnaSpecular && specular.a != 0;
  if (glm::vec3(specular) == glm::vec3(0) && !lightsAlpha) u.shininess = Exponent(1);
}

bool overlap(const ColorRange& a, const ColorRange& b, int channels) {
  for (int c = 0; c < channels; ++c) {
    if (a.low[c] > b.high[c] || b.low[c] > a.high[c]) return false;
  }
  return true;
}

}  // namespace

void Colorer::begin(const FragmentList& list, const ShaderModel& shaders) {
  list_ = &list;
  shaders_ = &shaders;
  keepsCorners_ = shaders.equations->readsCorners();
  corners_ = list.corners;
  batches_.resize(std::max(batches_.size(), list.batches.size()));
  for (std::size_t i = 0; i < list.batches.size(); ++i) {
    const auto& [object, uniforms, first] = list.batches[i];
    const std::size_t end =
        i + 1 < list.batches.size() ? list.batches[i + 1].firstSlot : list.triangles.size();
    batches_[i].uniforms = uniforms;
    if (shaders.changeUniforms) shaders.changeUniforms(batches_[i].uniforms, object);
    ignoreBlackHighlight(batches_[i].uniforms);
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
      const glm::vec2 changed =
          shaders.changeTexcoord({corner[varying::kU].centre, corner[varying::kV].centre});
      corner[varying::kU].centre = changed.x;
      corner[varying::kV].centre = changed.y;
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
  const auto add = [&](const WeightRange& weights) {
    if (isPainted(batch.uniforms)) {
      batch.bases.push_back(boundBaseColor(
          batch.uniforms, paints_[triangle.paint].interpolate(weights), levels, list_->filtering));
    }
    batch.items.push_back(surfaces_[fragment.slot].interpolate(weights));
    if (keepsCorners_)
      batch.weightedCorners.push_back(surfaces_[fragment.slot].weightedCorners(weights));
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
  for (const Fragment& fragment : list_->fragments) interpolate(fragment);
  for (const std::uint32_t i : busyBatches_)
    shaders_->equations->shadePixels(batches_[i].uniforms, batches_[i].items,
                                     {batches_[i].bases, batches_[i].weightedCorners});

  for (std::size_t i = legal.sightings.size(); i < list_->batches.size(); ++i)
    legal.sightings.push_back({list_->batches[i].object});
  const ColorRange blank = storage.stored({storage.background(), storage.background()});
  for (std::size_t begin = 0; const std::size_t end : list_->pixelEnds) {
    const auto fragments = std::span(list_->fragments).subspan(begin, end - begin);
    begin = end;
    colors_.clear();
    for (const Fragment& fragment : fragments) colors_.push_back(colorsOf(fragment, storage));
    ranges_.clear();
    const bool anyValue =
        storage.samples() > 1 ? mixSamples(fragments, storage) : storeEach(storage);
    const PixelTraits traits = traitsOf(fragments, storage, anyValue);
    legal.add(ranges_, traits);
    if (traits.cover == Cover::No) continue;
    sight(fragments, traits, legal);
    const Placing placing = std::ranges::max_element(fragments, {}, &Fragment::placing)->placing;
    legal.coarsePixels += placing >= Placing::Coarse ? 1 : 0;
    legal.adriftPixels += placing == Placing::Adrift ? 1 : 0;
    if (legal.failsBlankFrame || anyValue) continue;
    const auto admitsBlank = [&](const ColorRange& range) {
      return overlap(range, blank, storage.channels());
    };
    legal.failsBlankFrame = std::ranges::none_of(ranges_, admitsBlank);
  }
  for (const std::uint32_t i : busyBatches_) {
    batches_[i].items.clear();
    batches_[i].weightedCorners.clear();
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
    glm::vec4 centre;
    glm::vec4 spread;
    for (std::size_t c = 0; c < kColorVaryingCount; ++c) {
      centre[static_cast<int>(c)] = item[varying::kRed + c].centre;
      spread[static_cast<int>(c)] = item[varying::kRed + c].spread();
    }
    if (!std::isfinite(glm::dot(glm::abs(centre) + spread, glm::vec4(1)))) return std::nullopt;
    colors = hull(colors, {centre - spread, centre + spread});
  }
  return colors;
}

// Adds every mean of one contender for each sample to ranges_. A sample that may hold anything
// still has only its share of the pixel.
void Colorer::addMeans(std::span<const Fragment> fragments, const Storage& storage, Encoding readAs,
                       bool leaveOutUndefined) {
  choices_.clear();
  for (const std::optional<ColorRange>& colors : colors_)
    choices_.push_back(colors ? storage.sample(*colors, readAs) : kAnyColor);
  if (fragments.size() == 1) {
    addRange(ranges_, storage.resolved(choices_[0], readAs));
    return;
  }
  const float share = 1.0F / static_cast<float>(storage.samples());
  sums_.assign(1, ColorRange{glm::vec4(0), glm::vec4(0)});
  for (std::size_t s = 0; s < storage.samples(); ++s) {
    longerSums_.clear();
    for (std::size_t i = 0; i < fragments.size(); ++i) {
      if ((fragments[i].samples >> s & 1U) == 0 || (leaveOutUndefined && !colors_[i])) continue;
      for (const ColorRange& sum : sums_)
        addRange(longerSums_,
                 {sum.low + choices_[i].low * share, sum.high + choices_[i].high * share});
    }
    sums_.swap(longerSums_);
  }
  for (const ColorRange& mean : sums_) addRange(ranges_, storage.resolved(mean, readAs));
}

// Fills ranges_ with what the resolve may give. Returns true if every sample may hold anything.
bool Colorer::mixSamples(std::span<const Fragment> fragments, const Storage& storage) {
  if (fragments.size() == 1 && (!colors_[0] || storage.resolvesWithinSamples()))
    return storeEach(storage);
  unsigned undefined = 0;
  for (std::size_t i = 0; i < fragments.size(); ++i)
    undefined |= colors_[i] ? 0U : fragments[i].samples;
  const bool anyValue = undefined == (1U << storage.samples()) - 1;
  for (const Encoding readAs : storage.resolveEncodings())
    addMeans(fragments, storage, readAs, anyValue);
  if (undefined != 0 || !storage.resolvesWithinSamples()) return anyValue;

  ColorRange all = *colors_[0];
  for (const std::optional<ColorRange>& colors : colors_) all = hull(all, *colors);
  const ColorRange codes = storage.stored(all);
  for (ColorRange& range : ranges_)
    range = {glm::clamp(range.low, codes.low, codes.high),
             glm::clamp(range.high, codes.low, codes.high)};
  return anyValue;
}

// Fills ranges_ with what each contender may store. Returns true if one may store anything.
bool Colorer::storeEach(const Storage& storage) {
  bool anyValue = false;
  for (const std::optional<ColorRange>& colors : colors_) {
    if (colors) addRange(ranges_, storage.stored(*colors));
    anyValue |= !colors;
  }
  return anyValue;
}

PixelTraits Colorer::traitsOf(std::span<const Fragment> fragments, const Storage& storage,
                              bool anyValue) const {
  PixelTraits traits{anyValue, anyValue, false, false, coverOf(fragments, storage.samples())};
  if (traits.cover == Cover::No || ranges_.empty()) return traits;
  ColorRange all = ranges_.front();
  for (const ColorRange& range : std::span(ranges_).subspan(1)) all = hull(all, range);
  const glm::vec4 width = all.high - all.low;
  const float codes = std::max({width.r, width.g, width.b}) * 255 / storage.white();
  traits.contested = codes > kDistinctCodes && std::ranges::any_of(fragments, &Fragment::contested);
  traits.loose |= traits.contested || codes > kLooseCodes;
  traits.saturated =
      colors_[0] && std::max({colors_[0]->low.r, colors_[0]->low.g, colors_[0]->low.b}) > 1;
  return traits;
}

void Colorer::sight(std::span<const Fragment> fragments, const PixelTraits& traits,
                    LegalTile& legal) const {
  constexpr std::uint32_t kNoBatch = ~std::uint32_t{0};
  const auto batchOf = [&](const Fragment& fragment) {
    return fragment.slot == Contenders::kBackground ? kNoBatch
                                                    : list_->triangles[fragment.slot].batch;
  };
  for (std::size_t i = 0; i < fragments.size(); ++i) {
    const std::uint32_t batch = batchOf(fragments[i]);
    if (batch == kNoBatch || legal.sightings[batch].needed) continue;
    unsigned ours = 0;
    unsigned excused = 0;
    bool isFirst = true;
    bool doubtful = false;
    for (std::size_t j = 0; j < fragments.size() && isFirst; ++j) {
      const bool isOurs = batchOf(fragments[j]) == batch;
      isFirst = !isOurs || j >= i;
      (isOurs && colors_[j] ? ours : excused) |= fragments[j].samples;
      doubtful |= isOurs && (!colors_[j] || (traits.contested && fragments[j].contested));
    }
    if (!isFirst) continue;
    legal.sightings[batch].needed = (ours & ~excused) != 0;
    legal.sightings[batch].doubtful += doubtful ? 1 : 0;
  }
}

}  // namespace goldrast
