#include "diagnose/jury.hpp"

#include <cmath>
#include <utility>

#include "diagnose/causes.hpp"
#include "diagnose/fitting.hpp"

namespace goldrast {
namespace {

constexpr std::size_t kMostExplanations = 3;
constexpr std::size_t kWitnesses = 48;

// How much was chosen to suit the frame.
std::size_t freedomOf(const Hypothesis& hypothesis) {
  return 2 * hypothesis.advice().size() + hypothesis.values().size();
}

// How many of the scene's values it changes. A factor on one light is likelier than on each object.
std::size_t valuesChangedBy(const Hypothesis& hypothesis, const Scene& scene) {
  std::size_t count = 0;
  for (const Cause& cause : causesOf(hypothesis, scene)) {
    for (const FittedValue& value : cause.fitted) count += value.found.empty() ? 0U : 1U;
  }
  return count;
}

double handicapped(const Scored& scored) {
  return scored.score.distance * static_cast<double>(4 + freedomOf(scored.hypothesis));
}

// Whether the limits are tight enough, beside the frame's errors, to tell the hypothesis from a
// near miss.
bool isTold(const Hypothesis& hypothesis, Device device, const Evidence& evidence) {
  constexpr std::size_t kFreedomOfOneColor = 5;
  // Such a fit can follow a mistake that has no name to within a code or so.
  const bool isFit = std::ranges::any_of(hypothesis.claims, &Claim::fitsLighting);
  if (isFit && device == Device::Spec) return false;
  const bool needsPlain = isLoose(device) || (isFit && freedomOf(hypothesis) > kFreedomOfOneColor);
  return evidence.explains() && (!needsPlain || evidence.isPlain());
}

bool restsOnEnough(const Hypothesis& hypothesis, const Evidence& evidence) {
  return evidence.confirming >= kHandful + 4 * hypothesis.values().size();
}

// The owners of each fitted term that can be switched off by itself.
std::vector<Owners> termsOf(const Claim& claim, const Scene& scene) {
  if (claim.scope != Claim::Scope::Own) return {claim.owners};
  std::vector<Owners> terms;
  for (const std::size_t owner : claim.owners) {
    const Values stated = statedValues(claim.numbers(), scene, owner);
    if (claim.inPlaceOf(stated, owner) != stated) terms.push_back({owner});
  }
  return terms;
}

}  // namespace

Jury::Jury(const Scene& scene, Trials& trials, Workers& workers)
    : scene_(scene), trials_(trials), workers_(workers) {}

// Misfits that differ by less than a fiftieth of a code tie, and then the catalogue's order holds.
std::tuple<Tightness, std::size_t, std::size_t, long> Jury::Candidate::rank() const {
  return {tightnessOf(device), freedomOf(hypothesis), valuesChanged, std::lround(50 * misfit)};
}

bool Jury::Candidate::precedes(const Candidate& other) const {
  const auto order = [](const Candidate& one) {
    return std::tuple(tightnessOf(one.device), freedomOf(one.hypothesis), one.valuesChanged,
                      one.hypothesis.advice());
  };
  return order(*this) < order(other);
}

std::vector<Finding> Jury::explanations() const {
  std::vector<Finding> findings;
  findings.reserve(accepted_.size());
  for (const Candidate& one : accepted_)
    findings.push_back({causesOf(one.hypothesis, scene_), one.device, 0});
  return findings;
}

bool Jury::isSettled() const {
  if (accepted_.empty()) return false;
  const Device device = accepted_.front().device;
  return !isLoose(device) || device == trials_.devices().front();
}

bool Jury::isSettledOn(const Hypothesis& like) const {
  return isSettled() && std::ranges::any_of(accepted_, [&](const Candidate& given) {
           return given.hypothesis.advice() == like.advice();
         });
}

std::vector<Scored> Jury::score(std::vector<Hypothesis> hypotheses, Trials::Extent extent) {
  std::vector<Scored> scored;
  std::vector<Scorer> scorers;
  for (Hypothesis& hypothesis : hypotheses) {
    std::optional<Scorer> scorer = trials_.scorerFor(hypothesis, extent, trials_.devices().back());
    if (!scorer || !trials_.budget().take(scorer->cost())) continue;
    scorers.push_back(std::move(*scorer));
    scored.push_back({std::move(hypothesis), {}});
  }
  workers_.run(scored.size(), [&](std::size_t i, std::size_t worker) {
    scored[i].score = scorers[i].score(scored[i].hypothesis, worker);
  });
  return scored;
}

std::vector<Scored> Jury::scoreAndRank(std::vector<Hypothesis> hypotheses) {
  std::vector<Scored> scored = score(std::move(hypotheses), Trials::Extent::Sample);
  std::ranges::stable_sort(scored, {}, [](const Scored& one) { return one.score.distance; });
  for (const Scored& one : scored) {
    if (!nearest_ || handicapped(one) < handicapped(*nearest_)) nearest_ = one;
  }
  return scored;
}

std::optional<Score> Jury::scoreOne(const Hypothesis& hypothesis, Device device) {
  const std::optional<Scorer> scorer =
      trials_.scorerFor(hypothesis, Trials::Extent::Sample, device);
  if (!scorer || !trials_.budget().take(scorer->cost())) return std::nullopt;
  return scorer->score(hypothesis, 0);
}

std::vector<Scored> Jury::hear(std::vector<Hypothesis> hypotheses) {
  std::vector<Scored> scored = scoreAndRank(std::move(hypotheses));
  judgeSurvivors(scored, OnRefusal::TryLooser);
  return scored;
}

void Jury::hearBriefly(std::vector<Hypothesis> hypotheses) {
  std::vector<Hypothesis> survivors;
  for (Scored& one : score(std::move(hypotheses), Trials::Extent::Glance)) {
    if (one.score.evidence.outside == 0) survivors.push_back(std::move(one.hypothesis));
  }
  hear(std::move(survivors));
}

// It stops after half of the budget, so that what the fits find can still be scored.
std::vector<Hypothesis> Jury::fit(std::vector<Hypothesis> hypotheses, Trials::Extent extent) {
  const bool isRough = extent == Trials::Extent::Glance;

  const std::span<const Device> devices = trials_.devices();
  Budget& budget = trials_.budget();
  Budget share(budget.left() / 2);
  std::vector<Fitting> fittings;
  for (Hypothesis& hypothesis : hypotheses) {
    Fitting fitting{std::move(hypothesis), {}, 0};
    for (const Device device : isRough ? devices.last(1) : devices) {
      if (std::optional<Scorer> scorer = trials_.scorerFor(fitting.hypothesis, extent, device))
        fitting.scorers.push_back(std::move(*scorer));
    }
    if (!fitting.scorers.empty()) fittings.push_back(std::move(fitting));
  }
  // A few at a time, since what a fit takes is known only afterwards.
  constexpr std::size_t kAtOnce = 8;
  std::vector<Hypothesis> fitted;
  for (std::span rest(fittings); !rest.empty() && !share.hasRefused();) {
    const std::span<Fitting> round = rest.first(std::min(rest.size(), kAtOnce));
    rest = rest.subspan(round.size());
    const Work allowance = budget.left() / 4 * 3 / round.size();
    workers_.run(round.size(), [&](std::size_t i, std::size_t worker) {
      (isRough ? fitRoughly : fitValues)(round[i], scene_, allowance, worker);
    });
    for (Fitting& fitting : round) {
      if (!budget.take(fitting.spent) || !share.take(fitting.spent)) budget.noteRefusal();
      fitted.push_back(std::move(fitting.hypothesis));
    }
  }
  return fitted;
}

std::vector<Scored> Jury::hearFits(std::vector<Hypothesis> hypotheses) {
  constexpr int kRounds = 4;
  std::vector<Scored> first;
  for (int round = 1; round <= kRounds && !hypotheses.empty(); ++round) {
    const std::vector<Scored> scored =
        scoreAndRank(fit(std::move(hypotheses), Trials::Extent::Sample));
    hypotheses = judgeSurvivors(scored, round < kRounds ? OnRefusal::Refit : OnRefusal::TryLooser);
    if (round == 1) first = scored;
  }
  return first;
}

std::vector<Scored> Jury::rankFits(std::vector<Hypothesis> hypotheses) {
  std::vector<Scored> scored =
      score(fit(std::move(hypotheses), Trials::Extent::Glance), Trials::Extent::Sample);
  std::ranges::stable_sort(scored, {},
                           [](const Scored& one) { return one.score.distance + one.score.misfit; });
  return scored;
}

// The sample holds what refuted earlier hypotheses, and that often refutes their like.
std::optional<Jury::Candidate> Jury::onSample(const Hypothesis& hypothesis,
                                              std::span<const Device> devices) {
  for (const Device device : devices) {
    const std::optional<Score> score = scoreOne(hypothesis, device);
    if (score && isTold(hypothesis, device, score->evidence))
      return Candidate{hypothesis, device, score->misfit, valuesChangedBy(hypothesis, scene_)};
  }
  return std::nullopt;
}

bool Jury::isWorthJudging(const Candidate& candidate) const {
  if (accepted_.empty()) return true;
  if (tightnessOf(candidate.device) > tightnessOf(accepted_.front().device)) return false;
  if (accepted_.size() == kMostExplanations && !candidate.precedes(accepted_.back())) return false;
  return std::ranges::none_of(accepted_, [&](const Candidate& given) {
    return given.hypothesis.advice() == candidate.hypothesis.advice() &&
           tightnessOf(given.device) <= tightnessOf(candidate.device) &&
           freedomOf(given.hypothesis) <= freedomOf(candidate.hypothesis);
  });
}

// A colour of zero, a light behind everything and an endless shininess all say only that a term
// does not show, which has many causes. A cone that cuts nothing has no angles to tell.
bool Jury::switchesTermOff(const Candidate& candidate) {
  const auto isAsGoodWith = [&](const Claim& off) {
    Hypothesis without = candidate.hypothesis;
    without.claims.push_back(off);
    const std::optional<Score> score = scoreOne(without, candidate.device);
    return !score || score->evidence.outside == 0;
  };
  for (const Claim& claim : candidate.hypothesis.claims) {
    if (!claim.fitsLighting()) continue;
    for (const Owners& owners : termsOf(claim, scene_)) {
      if (isAsGoodWith({&mistakeNamed(claim.numbers().term), owners, Claim::Scope::Shared, {0}}))
        return true;
      if (claim.mistake == &mistakeNamed("spot-angles-differ") &&
          isAsGoodWith({&mistakeNamed("spot-cone-missing"), owners}))
        return true;
    }
  }
  return false;
}

void Jury::accept(Candidate candidate) {
  std::erase_if(accepted_, [&](const Candidate& given) {
    return tightnessOf(given.device) > tightnessOf(candidate.device) ||
           given.hypothesis.advice() == candidate.hypothesis.advice();
  });
  accepted_.push_back(std::move(candidate));
  std::ranges::sort(accepted_, &Candidate::precedes);
  if (accepted_.size() > kMostExplanations) accepted_.pop_back();
}

// Returns those to be fitted again.
std::vector<Hypothesis> Jury::judgeSurvivors(const std::vector<Scored>& scored,
                                             OnRefusal onRefusal) {
  const std::vector<Device>& devices = trials_.devices();
  std::vector<Candidate> waiting;
  const auto enter = [&](const Hypothesis& hypothesis, std::vector<Device>::const_iterator from) {
    if (std::optional<Candidate> candidate = onSample(hypothesis, {from, devices.end()}))
      waiting.push_back(std::move(*candidate));
  };
  for (const auto& [hypothesis, score] : scored) {
    if (score.evidence.outside == 0) enter(hypothesis, devices.begin());
  }
  std::vector<Hypothesis> refit;
  while (!waiting.empty()) {
    const auto best = std::ranges::min_element(waiting, {}, &Candidate::rank);
    const Candidate candidate = std::move(*best);
    waiting.erase(best);
    if (!isWorthJudging(candidate) || switchesTermOff(candidate)) continue;
    const auto& [hypothesis, device, misfit, valuesChanged] = candidate;
    const auto looser = std::ranges::find(devices, device) + 1;
    if (onSample(hypothesis, {&device, 1})) {
      const std::optional<Trials::Judgement> whole = trials_.judge(hypothesis, device, kWitnesses);
      if (!whole) continue;
      if (whole->outside.empty()) {
        if (isTold(hypothesis, device, whole->evidence) &&
            restsOnEnough(hypothesis, whole->evidence))
          accept(candidate);
        continue;
      }
      trials_.suspect(whole->outside, kWitnesses);
    }
    // Better values may still satisfy this device.
    if (onRefusal == OnRefusal::Refit) refit.push_back(hypothesis);
    if (onRefusal == OnRefusal::TryLooser) enter(hypothesis, looser);
  }
  return refit;
}

}  // namespace goldrast
