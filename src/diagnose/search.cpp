// The search for one cause. search_places.cpp has the part that moves triangles.
#include "diagnose/search.hpp"

#include <numeric>

#include "diagnose/catalogue/entries.hpp"
#include "diagnose/estimates.hpp"

namespace goldrast {
namespace {

using Scope = Claim::Scope;

// A fit costs dozens of scores, so there are limits.
constexpr std::size_t kMostLikelyFits = 8;
constexpr std::size_t kMostFittedValues = 24;
constexpr std::size_t kMostLightsFittedAlone = 16;

// Each light has a type of its own, so one of several spots may be drawn as a point light.
std::vector<Claim> singleConesMissing(const Scene& scene) {
  std::vector<Claim> claims;
  for (std::size_t i = 0; i < scene.lights.size(); ++i) {
    if (isSpot(scene.lights[i])) claims.push_back({&mistakeNamed("spot-cone-missing"), {i}});
  }
  if (claims.size() == 1 || claims.size() > kMostLightsFittedAlone) claims.clear();
  return claims;
}

}  // namespace

Search::Search(const Stated& stated, const Survey& survey, Trials& trials, Jury& jury,
               Sketcher& sketcher)
    : stated_(stated),
      scene_(stated.scene),
      survey_(survey),
      trials_(trials),
      jury_(jury),
      sketcher_(sketcher) {
  if (const auto scorer = trials.scorerFor({}, Trials::Extent::Sample, trials.devices().back()))
    statedScore_ = scorer->score({}, 0);
}

void Search::tryLikelyCauses() {
  Hypotheses named;
  for (const Claim& claim : claimsWithoutFits()) named.push_back({{claim}});
  singles_ = jury_.hear(named);
  for (const int stepsInLevel : {1, 4, 10}) {
    if (!jury_.isSettled()) jury_.hear(mipBiases(stepsInLevel));
  }
  if (jury_.isSettled()) return;
  Hypotheses likely;
  for (Scored& rough : jury_.rankFits(smallFits())) {
    // A rough fit may rank one true factor below the freer fits that imitate it.
    const bool isOneValue = rough.hypothesis.values().size() == 1;
    const bool isLikely =
        (likely.size() < kMostLikelyFits && helps(rough, 0.5)) || (isOneValue && helps(rough, 0.8));
    (isLikely ? likely : unlikelyFits_).push_back(std::move(rough.hypothesis));
  }
  hearFits(likely);
  if (survey_.all.mayHaveMoved()) tryPlaces();
}

void Search::tryOtherValues() {
  hearFits(unlikelyFits_);
  hearFits(largeFits());
}

void Search::hearFits(const Hypotheses& fits) {
  if (jury_.isSettled()) return;
  for (Scored& fit : jury_.hearFits(fits)) {
    const Claim& claim = fit.hypothesis.claims.front();
    if (claim.owners.empty() && claim.scope == simplestFit(*claim.mistake, scene_).scope)
      sharedFits_.push_back(std::move(fit));
  }
  std::ranges::stable_sort(sharedFits_, {}, [](const Scored& fit) { return fit.score.distance; });
}

void Search::adopt(const Search& other) {
  if (const std::optional<Scored>& nearest = other.jury_.nearest();
      nearest && helps(*nearest, 0.5)) {
    jury_.hear({nearest->hypothesis});
    if (nearest->hypothesis.claims.size() == 1 && nearest->hypothesis.claims[0].fitsLighting())
      hearFits({nearest->hypothesis});
  }
  if (!jury_.isSettled() && other.bestMove_ && other.bestMove_->gain > 0.5)
    tryMove(other.bestMove_->alignment);
}

std::vector<const Mistake*> Search::fittedBy(Method method) const {
  std::vector<const Mistake*> found;
  for (const Mistake& mistake : catalogue()) {
    if (mistake.isFittedBy(method) && mistake.appliesTo(scene_)) found.push_back(&mistake);
  }
  return found;
}

std::vector<Claim> Search::claimsWithoutFits() {
  std::vector<Claim> claims = singleConesMissing(scene_);
  for (const Mistake& mistake : catalogue()) {
    const Change& change = mistake.change;
    if (!mistake.appliesTo(scene_)) continue;
    if (mistake.isFittedBy(Method::ClearColor)) {
      if (const auto claim = estimateClearColor(mistake, stated_, survey_))
        claims.push_back(*claim);
    } else if (change.fitted) {
      continue;
    } else if (change.concerns == nullptr) {
      claims.push_back({&mistake});
    } else if (change.dropsObjects) {
      for (const Owners& set : estimateMissing(mistake, sketcher_))
        claims.push_back({&mistake, set});
    } else {
      // A shader is likely to be shared, and a sampler to be one object's.
      const Owners suspects = survey_.suspects(mistake);
      const bool isSome =
          std::ssize(suspects) < std::ranges::count_if(scene_.objects, change.concerns);
      if (change.sampler == nullptr) claims.push_back({&mistake});
      if (!suspects.empty() && (isSome || change.sampler != nullptr))
        claims.push_back({&mistake, suspects});
    }
  }
  return claims;
}

// A level of detail is known too roughly for slopes, so each round bias is simply tried.
Search::Hypotheses Search::mipBiases(int stepsInLevel) const {
  const int mostSteps = std::min(8 * stepsInLevel, 30);
  Hypotheses all;
  for (const Mistake* mistake : fittedBy(Method::MipBias)) {
    const Owners suspects = survey_.suspects(*mistake);
    if (suspects.empty()) continue;
    for (int steps = 1; steps <= mostSteps; ++steps) {
      const double size = static_cast<double>(steps) / stepsInLevel;
      for (const double bias : {size, -size})
        all.push_back({{{mistake, suspects, Scope::Same, {bias}}}});
    }
  }
  return all;
}

// Those of one material's or one light's worth of values. They are heard together, since several
// may fit equally well.
Search::Hypotheses Search::smallFits() const {
  Hypotheses all;
  for (const Mistake* mistake : fittedBy(Method::LeastSquares)) {
    const Numbers& numbers = *mistake->change.fitted;
    if (numbers.fitted > 3) continue;
    const auto add = [&](Scope scope, const Owners& owners = {}) {
      all.push_back({{Claim::asStated(*mistake, scope, scene_, owners)}});
    };
    const bool isPlace = numbers.kind == Numbers::Kind::Place;
    const std::size_t owners = ownerCount(numbers, scene_);
    const Vector first = Claim::asStated(*mistake, Scope::Same, scene_).values;
    const bool scales = !isPlace && first != Vector(first.size());
    if (scales) add(Scope::Shared);
    if (isPlace || (scales && numbers.fitted > 1 && owners > 1)) add(Scope::ByComponent);
    add(Scope::Same);
    if (owners == 1) continue;
    if (numbers.areOf<Light>()) {
      for (std::size_t i = 0; owners <= kMostLightsFittedAlone && i < owners; ++i) {
        if (scales && numbers.kind == Numbers::Kind::Color) add(Scope::Shared, {i});
        add(Scope::Own, {i});
      }
    } else if (const Owners suspects = survey_.suspects(*mistake);
               !suspects.empty() && suspects.size() < owners) {
      if (scales && (numbers.fitted > 1 || suspects.size() > 1)) add(Scope::Shared, suspects);
      add(Scope::Same, suspects);
    }
  }
  return all;
}

// Each of several objects or lights has values of its own.
Search::Hypotheses Search::largeFits() const {
  Hypotheses all;
  for (const Mistake* mistake : fittedBy(Method::LeastSquares)) {
    const Numbers& numbers = *mistake->change.fitted;
    Owners owners = survey_.suspects(*mistake);
    if (numbers.areOf<Light>()) {
      // Enough free lights would fit nearly any smooth error.
      if (numbers.kind != Numbers::Kind::Amount) continue;
      owners.resize(scene_.lights.size());
      std::iota(owners.begin(), owners.end(), 0);
    }
    const std::size_t values = owners.size() * numbers.fitted;
    if ((owners.size() > 1 || values > 3) && values <= kMostFittedValues)
      all.push_back({{Claim::asStated(*mistake, Scope::Own, scene_, owners)}});
  }
  return all;
}

}  // namespace goldrast
