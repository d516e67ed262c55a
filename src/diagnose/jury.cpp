#include "diagnose/jury.hpp"

#include <algorithm>
#include <utility>

#include "diagnose/fitting.hpp"

namespace goldrast {
namespace {

constexpr std::size_t kMostExplanations = 3;
constexpr std::size_t kWitnesses = 48;

double handicapped(const Scored& scored) {
  const Hypothesis& hypothesis = scored.hypothesis;
  std::size_t freedom = 2 * hypothesis.advice().size();
  for (const Fit& fit : hypothesis.fits) freedom += fit.values.size();
  return scored.score.distance * static_cast<double>(4 + freedom);
}

}  // namespace

Jury::Jury(const Scene& scene, const Verdict& stated, Trials& trials, Workers& workers)
    : scene_(scene),
      stated_(stated),
      devices_(trials.devices()),
      trials_(trials),
      workers_(workers) {}

std::vector<Scored> Jury::score(std::vector<Hypothesis> hypotheses, Trials::Extent extent) {
  std::erase_if(hypotheses, [&](const Hypothesis& one) { return !trials_.prepare(one); });
  std::vector<Scored> scored(hypotheses.size());
  workers_.run(scored.size(), [&](std::size_t i, std::size_t worker) {
    const Score found = trials_.score(hypotheses[i], extent, worker);
    scored[i] = {std::move(hypotheses[i]), found};
  });
  return scored;
}

std::vector<Scored> Jury::hear(std::vector<Hypothesis> hypotheses) {
  std::vector<Scored> scored = score(std::move(hypotheses), Trials::Extent::Sample);
  std::ranges::stable_sort(scored, {}, [](const Scored& one) { return one.score.distance; });
  for (const Scored& one : scored) {
    if (!nearest_ || handicapped(one) < handicapped(*nearest_)) nearest_ = one;
  }
  judgeSurvivors(scored);
  return scored;
}

void Jury::hearBriefly(std::vector<Hypothesis> hypotheses) {
  std::vector<Hypothesis> survivors;
  for (Scored& one : score(std::move(hypotheses), Trials::Extent::Screen)) {
    if (one.score.outside == 0) survivors.push_back(std::move(one.hypothesis));
  }
  hear(std::move(survivors));
}

std::vector<Scored> Jury::hearFits(std::vector<Hypothesis> hypotheses) {
  constexpr int kRounds = 4;
  std::vector<Scored> first;
  for (int round = 0; round < kRounds && explanations_.empty() && !hypotheses.empty(); ++round) {
    for (const Hypothesis& hypothesis : hypotheses) {
      for (const Device device : devices_) trials_.refresh(hypothesis, device);
    }
    workers_.run(hypotheses.size(), [&](std::size_t i, std::size_t worker) {
      hypotheses[i] = fitValues(std::move(hypotheses[i]), scene_, trials_, worker);
    });
    mayRefit_ = round + 1 < kRounds;
    const std::vector<Scored> scored = hear(std::exchange(hypotheses, {}));
    mayRefit_ = false;
    for (const Scored& one : scored) {
      if (one.score.outside == 0) hypotheses.push_back(one.hypothesis);
    }
    if (round == 0) first = scored;
  }
  return first;
}

std::vector<Hypothesis> Jury::shortlist(std::vector<Hypothesis> hypotheses) {
  // Each kind of number gets places, since a rough fit does more justice to some.
  constexpr int kKeptOfEach = 3;
  std::erase_if(hypotheses, [&](const Hypothesis& one) { return !trials_.prepare(one); });
  workers_.run(hypotheses.size(), [&](std::size_t i, std::size_t worker) {
    hypotheses[i] = fitRoughly(std::move(hypotheses[i]), scene_, trials_, worker);
  });
  std::vector<Scored> scored = score(std::exchange(hypotheses, {}), Trials::Extent::Sample);
  std::ranges::stable_sort(scored, {},
                           [](const Scored& one) { return one.score.distance + one.score.misfit; });
  std::map<const Mistake*, int> kept;
  for (Scored& one : scored) {
    if (++kept[one.hypothesis.fits.front().mistake] <= kKeptOfEach)
      hypotheses.push_back(std::move(one.hypothesis));
  }
  return hypotheses;
}

void Jury::judgeSurvivors(std::vector<Scored> scored) {
  std::erase_if(scored, [](const Scored& one) { return one.score.outside > 0; });
  std::ranges::stable_sort(scored, {}, [](const Scored& one) { return one.score.misfit; });
  for (const auto& [hypothesis, score] : scored) {
    if (explanations_.size() == kMostExplanations) return;
    if (std::ranges::count(given_, hypothesis.advice()) > 0) continue;
    const std::optional<Device> device = tightestDevice(hypothesis);
    if (!device) continue;
    // A measured device tells it apart from those that need more latitude.
    if (*device != devices_.back()) {
      devices_.erase(std::ranges::find(devices_, *device) + 1, devices_.end());
      explanations_.clear();
      given_.clear();
    }
    explanations_.push_back({hypothesis.causesIn(scene_), *device, 0});
    given_.push_back(hypothesis.advice());
  }
}

// The sample holds what refuted earlier hypotheses, and that often refutes their like.
bool Jury::fitsSample(const Hypothesis& hypothesis, Device device) {
  trials_.refresh(hypothesis, device);
  return trials_.sampleIsLegal(hypothesis, device, 0);
}

// To make the failing pixels undefined is not to explain them.
bool Jury::reallyExplains(const Verdict& verdict) const {
  std::size_t excused = 0;
  for (std::size_t i = 0; i < verdict.pixels.size() && verdict.unjudged > 0; ++i) {
    if (verdict.pixels[i] == PixelStatus::Unjudged && stated_.pixels[i] == PixelStatus::Outside)
      ++excused;
  }
  return verdict.outcome == Outcome::Pass && 10 * excused <= stated_.outside;
}

std::optional<Device> Jury::tightestDevice(const Hypothesis& hypothesis) {
  for (const Device device : devices_) {
    if (!fitsSample(hypothesis, device)) continue;
    const Verdict verdict = trials_.judge(hypothesis, device, kWitnesses);
    if (reallyExplains(verdict)) return device;
    trials_.suspect(verdict, kWitnesses);
    if (mayRefit_) break;  // Better values may still satisfy this device.
  }
  return std::nullopt;
}

}  // namespace goldrast
