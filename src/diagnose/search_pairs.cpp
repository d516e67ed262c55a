// The search for two causes, among those that the search for one has scored.
#include "diagnose/search.hpp"

namespace goldrast {
namespace {

const Claim& claimOf(const Scored& single) { return single.hypothesis.claims.front(); }

// With nothing drawn, no other mistake can show.
bool mayBePaired(const Scored& single) {
  return !claimOf(single).mistake->change.dropsObjects || !claimOf(single).owners.empty();
}

// Each kind of number gets places, since a rough fit does more justice to some.
std::vector<Hypothesis> shortlist(const std::vector<Scored>& ranked) {
  constexpr int kKeptOfEach = 3;
  std::map<const Mistake*, int> kept;
  std::vector<Hypothesis> nearest;
  for (const auto& [pair, score] : ranked) {
    if (++kept[std::ranges::find_if(pair.claims, &Claim::fitsLighting)->mistake] <= kKeptOfEach)
      nearest.push_back(pair);
  }
  return nearest;
}

}  // namespace

void Search::tryTwoCauses() {
  std::erase_if(singles_, std::not_fn(mayBePaired));
  const auto isOpen = [&] { return !jury_.hasExplanation(); };
  if (isOpen()) jury_.hearBriefly(namedPairs());
  if (isOpen()) focusOnWhatIsLeft();
  if (isOpen()) jury_.hearFits(shortlist(jury_.rankFits(mistakesWithFits())));
  if (isOpen()) jury_.hearFits(nearestFitsWithMistakes());
  if (isOpen()) jury_.hearFits(fitPairs());
}

// Each new geometry costs a pass over the triangles, so a pair that both move them is tried only if
// one helps alone.
Search::Hypotheses Search::namedPairs() const {
  Hypotheses pairs;
  for (auto first = singles_.begin(); first != singles_.end(); ++first) {
    const Mistake& one = *claimOf(*first).mistake;
    for (auto second = first + 1; second != singles_.end(); ++second) {
      const Mistake& other = *claimOf(*second).mistake;
      const bool bothMove = one.movesTriangles() && other.movesTriangles();
      if (one.advice != other.advice && (!bothMove || helps(*first)))
        pairs.push_back(first->hypothesis.with(claimOf(*second)));
    }
  }
  return pairs;
}

// A glaring mistake fills the sample with pixels that say little about a subtle one beside it.
void Search::focusOnWhatIsLeft() {
  constexpr std::size_t kSuspects = 144;
  if (singles_.empty() || !helps(singles_.front())) return;
  const std::optional<Trials::Judgement> left =
      trials_.judge(singles_.front().hypothesis, trials_.devices().back(), 32 * kSuspects);
  if (left) trials_.suspect(left->outside, kSuspects);
}

Search::Hypotheses Search::mistakesWithFits() const {
  Hypotheses all;
  for (const Scored& single : singles_) {
    // One that changes no pixel of the sample would only repeat the fit.
    if (single.score.distance == statedScore_.distance &&
        single.score.misfit == statedScore_.misfit)
      continue;
    for (const Scored& fit : sharedFits_)
      all.push_back(single.hypothesis.with(simplestFit(*claimOf(fit).mistake, scene_)));
  }
  return all;
}

// A rough fit is too rough to show a subtle mistake beside it.
Search::Hypotheses Search::nearestFitsWithMistakes() {
  constexpr std::size_t kFits = 2;
  constexpr std::size_t kMistakesForEach = 3;
  Hypotheses all;
  for (const Scored& fit : std::span(sharedFits_).first(std::min(sharedFits_.size(), kFits))) {
    Hypotheses withEach;
    for (const Scored& single : singles_) withEach.push_back(fit.hypothesis.with(claimOf(single)));
    std::vector<Scored> pairs = jury_.hear(withEach);
    pairs.resize(std::min(pairs.size(), kMistakesForEach));
    for (const Scored& pair : pairs) all.push_back(pair.hypothesis);
  }
  return all;
}

Search::Hypotheses Search::fitPairs() const {
  Hypotheses pairs;
  for (auto first = sharedFits_.begin(); first != sharedFits_.end(); ++first) {
    for (auto second = first + 1; second != sharedFits_.end() && helps(*first); ++second)
      pairs.push_back(first->hypothesis.with(simplestFit(*claimOf(*second).mistake, scene_)));
  }
  return pairs;
}

}  // namespace goldrast
