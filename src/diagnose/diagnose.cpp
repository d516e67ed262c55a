// Puts hypotheses to the jury, simplest first, until some explain the frame.
#include "goldrast/diagnose.hpp"

#include <algorithm>

#include "backends.hpp"
#include "diagnose/discrepancies.hpp"
#include "diagnose/jury.hpp"
#include "goldrast/error.hpp"
#include "validate/judge.hpp"

namespace goldrast {
namespace {

constexpr std::size_t kSuspects = 288;

// A fit costs dozens of scores, so there are limits.
constexpr std::size_t kMistakesPairedWithFits = 3;
constexpr std::size_t kMostFittedValues = 24;
constexpr std::size_t kMostLightsFittedAlone = 16;

bool movesTriangles(const Mistake& mistake) { return mistake.change.geometry != nullptr; }

bool hasTwoCauses(const Hypothesis& hypothesis) {
  const std::vector<const Advice*> advice = hypothesis.advice();
  return advice.size() == 2 && advice[0] != advice[1];
}

class Search {
 public:
  Search(const Scene& scene, const Catalogue& catalogue, Trials& trials, Jury& jury)
      : scene_(scene), trials_(trials), jury_(jury) {
    for (const Mistake& mistake : catalogue.mistakes) {
      if (!mistake.appliesTo(scene)) continue;
      const std::optional<Numbers>& numbers = mistake.change.fitted;
      if (!numbers) named_.push_back(&mistake);
      if (!numbers || ownerCount(*numbers, scene) == 0) continue;
      const bool isFactor = numbers->change == Numbers::Change::Factor;
      sharedFits_.emplace_back(mistake, isFactor ? Fit::Scope::Shared : Fit::Scope::ByComponent,
                               scene);
    }
    trials.prepare({});
    statedDistance_ = trials.score({}, Trials::Extent::Sample, 0).distance;
  }

  void tryOneCause() {
    singles_ = jury_.hear(eachNamedWith({}));
    if (!isDone()) fits_ = jury_.hearFits(eachFitWith({}));
  }

  void tryTheRest() {
    if (!isDone()) jury_.hearFits(commonFits());
    if (!isDone()) jury_.hearFits(separateFits());
    if (!isDone()) jury_.hearBriefly(namedPairs());
    if (!isDone()) focusOnWhatIsLeft();
    if (!isDone()) jury_.hearFits(jury_.shortlist(mistakesWithFits()));
    if (!isDone()) jury_.hearFits(nearestFitsWithMistakes());
    if (!isDone()) jury_.hearFits(fitPairs());
  }

  [[nodiscard]] double statedDistance() const { return statedDistance_; }

 private:
  [[nodiscard]] bool isDone() const { return !jury_.explanations().empty(); }
  [[nodiscard]] bool helps(const Scored& scored) const {
    return scored.score.distance < 0.95 * statedDistance_;
  }

  [[nodiscard]] std::vector<Hypothesis> eachNamedWith(const Hypothesis& base) const {
    std::vector<Hypothesis> all;
    all.reserve(named_.size());
    for (const Mistake* mistake : named_) all.push_back(base.with(*mistake));
    return all;
  }

  [[nodiscard]] std::vector<Hypothesis> eachFitWith(const Hypothesis& base) const {
    std::vector<Hypothesis> all;
    all.reserve(sharedFits_.size());
    for (const Fit& fit : sharedFits_) all.push_back(base.with(fit));
    return all;
  }

  [[nodiscard]] std::vector<Hypothesis> commonFits() const {
    std::vector<Hypothesis> all;
    for (const Fit& shared : sharedFits_) {
      const Fit byComponent(*shared.mistake, Fit::Scope::ByComponent, scene_);
      if (byComponent.values.size() > shared.values.size()) all.push_back({{}, {byComponent}});
      all.push_back({{}, {Fit(*shared.mistake, Fit::Scope::Same, scene_)}});
    }
    return all;
  }

  std::vector<Hypothesis> separateFits() {
    trials_.prepare({});
    const std::vector<std::size_t> objects = trials_.objectsOutside({}, 0);
    std::vector<Hypothesis> all;
    const auto add = [&](const Fit& fit) {
      if (!fit.values.empty() && fit.values.size() <= kMostFittedValues) all.push_back({{}, {fit}});
    };
    for (const Fit& shared : sharedFits_) {
      const Mistake& mistake = *shared.mistake;

      if (shared.numbers().ofMaterial != nullptr) {
        add({mistake, Fit::Scope::Own, scene_, objects});
      } else if (scene_.lights.size() > 1 && scene_.lights.size() <= kMostLightsFittedAlone) {
        for (std::size_t i = 0; i < scene_.lights.size(); ++i)
          add({mistake, Fit::Scope::Own, scene_, {i}});
      }
    }
    return all;
  }

  // Each new geometry costs a pass over the triangles, so a pair that both move them is tried only
  // if one helps alone.
  [[nodiscard]] std::vector<Hypothesis> namedPairs() const {
    std::vector<Hypothesis> pairs;
    for (auto first = singles_.begin(); first != singles_.end(); ++first) {
      for (auto second = first + 1; second != singles_.end(); ++second) {
        const Mistake& other = *second->hypothesis.mistakes.front();
        const bool bothMove =
            movesTriangles(*first->hypothesis.mistakes.front()) && movesTriangles(other);
        if (!bothMove || helps(*first)) pairs.push_back(first->hypothesis.with(other));
      }
    }
    std::erase_if(pairs, std::not_fn(hasTwoCauses));
    return pairs;
  }

  // A glaring mistake fills the sample with pixels that say little about a subtle one beside it.
  void focusOnWhatIsLeft() {
    if (singles_.empty() || !helps(singles_.front())) return;
    trials_.suspect(
        trials_.judge(singles_.front().hypothesis, trials_.devices().back(), 16 * kSuspects),
        kSuspects / 2);
  }

  [[nodiscard]] std::vector<Hypothesis> mistakesWithFits() const {
    std::vector<Hypothesis> all;
    for (const Scored& single : singles_) {
      for (const Hypothesis& pair : eachFitWith(single.hypothesis)) all.push_back(pair);
    }
    return all;
  }

  // A rough fit is too rough to show a subtle mistake beside it.
  std::vector<Hypothesis> nearestFitsWithMistakes() {
    std::vector<Hypothesis> all;
    for (const Scored& fit : std::span(fits_).first(std::min<std::size_t>(fits_.size(), 2))) {
      std::vector<Scored> pairs = jury_.hear(eachNamedWith(fit.hypothesis));
      pairs.resize(std::min(pairs.size(), kMistakesPairedWithFits));
      for (const Scored& pair : pairs) all.push_back(pair.hypothesis);
    }
    return all;
  }

  [[nodiscard]] std::vector<Hypothesis> fitPairs() const {
    std::vector<Hypothesis> pairs;
    for (auto first = fits_.begin(); first != fits_.end(); ++first) {
      for (auto second = first + 1; second != fits_.end() && helps(*first); ++second) {
        const Fit& other = second->hypothesis.fits.front();
        pairs.push_back(first->hypothesis.with(Fit(*other.mistake, other.scope, scene_)));
      }
    }
    return pairs;
  }

  const Scene& scene_;
  Trials& trials_;
  Jury& jury_;
  std::vector<const Mistake*> named_;
  std::vector<Fit> sharedFits_;
  double statedDistance_ = 0;
  std::vector<Scored> singles_, fits_;
};

}  // namespace

Diagnosis diagnose(const Scene& scene, const Capture& frame, const Verdict& verdict,
                   const ValidateOptions& options) {
  std::vector<Device> devices = devicesFor(scene.api, options);
  const bool failed = verdict.outcome == Outcome::Fail;
  const bool onlyAsSpec = verdict.doubt == Doubt::OnlySpecAllows;
  if (!failed && !onlyAsSpec) return {};
  check(scene);
  checkFrame(frame, scene.image);
  if (verdict.pixels.size() != frame.image.pixels.size())
    throw Error("the verdict is not this frame's");

  const Stated stated{scene, cameraMatrices(scene), verdict.choices};
  const Catalogue& mistakes = catalogue(chooseBackend(options.backend));
  Workers workers(options.threads);
  Diagnosis diagnosis;
  if (onlyAsSpec) {
    // No measured device's limits hold another's, so each gets a search of its own.
    for (const Device device : std::span(devices).first(devices.size() - 1)) {
      Trials trials(stated, frame, {device}, mistakes, workers);
      const Verdict asDevice = trials.judge({}, device, 4 * kSuspects);
      trials.suspect(asDevice, kSuspects);
      Jury jury(scene, asDevice, trials, workers);
      Search(scene, mistakes, trials, jury).tryOneCause();
      diagnosis.explanations = jury.explanations();
      if (!diagnosis.explanations.empty()) break;
    }
    return diagnosis;
  }

  Trials trials(stated, frame, devices, mistakes, workers);
  trials.suspect(verdict, kSuspects);
  Jury jury(scene, verdict, trials, workers);
  Search search(scene, mistakes, trials, jury);
  search.tryOneCause();
  search.tryTheRest();
  diagnosis.explanations = jury.explanations();
  if (!diagnosis.explanations.empty()) return diagnosis;

  if (const std::optional<Scored>& nearest = jury.nearest();
      nearest && nearest->score.distance < 0.8 * search.statedDistance()) {
    const Verdict left = trials.judge(nearest->hypothesis, devices.back(), kWholeFrame);
    if (left.outside + left.unjudged < verdict.outside)
      diagnosis.guess = {nearest->hypothesis.causesIn(scene), left.device, left.outside};
  }
  diagnosis.discrepancies = findDiscrepancies(scene, frame, verdict, options);
  return diagnosis;
}

}  // namespace goldrast
