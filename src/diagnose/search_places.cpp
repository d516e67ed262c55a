// The search for a picture or for objects that are not where they should be.
#include "diagnose/estimates.hpp"
#include "diagnose/moves.hpp"
#include "diagnose/search.hpp"

namespace goldrast {
namespace {

// True unless some object's outline has moved far less than another's.
bool haveAllMoved(const Survey& survey) {
  double least = 1;
  double most = 0;
  for (const Survey::Tally& object : survey.objects) {
    if (!object.hasEnoughEdges()) continue;
    const double share = static_cast<double>(object.movedEdges) / static_cast<double>(object.edges);
    least = std::min(least, share);
    most = std::max(most, share);
  }
  return 5 * least >= most;
}

}  // namespace

void Search::tryPlaces() {
  if (jury_.isSettled()) return;
  // Sketches can take all the work that there is, and other causes may still be to come.
  const Work kept = trials_.budget().left() / 3;
  if (!trials_.budget().take(kept)) return;
  tryScissors();
  const std::vector<Owners> groups = mayHaveMoved(survey_);
  const bool isAllOver = haveAllMoved(survey_);
  const auto tryPicture = [&] {
    for (const Method method : {Method::Shift, Method::Aspect, Method::Viewport})
      tryPictureMoves(method);
  };
  if (isAllOver) tryPicture();
  for (const Mistake* mistake : fittedBy(Method::Move)) tryObjectMoves(*mistake, groups);
  if (!isAllOver) tryPicture();
  trials_.budget().giveBack(kept);
}

void Search::tryScissors() {
  for (const Mistake* mistake : fittedBy(Method::Scissor)) {
    for (const Claim& claim : estimateScissor(*mistake, survey_)) jury_.hear({{{claim}}});
  }
}

std::optional<Search::Move> Search::tryMove(std::optional<Alignment> alignment) {
  // What is left of a small move's errors is mostly the difference between two rasterizers.
  constexpr double kLeastGain = 0.4;
  constexpr double kNearlyAll = 0.98;
  constexpr int kTries = 3;
  std::optional<Move> move;
  for (int i = 0; i < kTries && alignment; ++i) {
    const std::optional<Aligned> aligned = align(*alignment, sketcher_);
    if (!aligned || (move && aligned->gain <= move->gain)) break;
    alignment->starts = {aligned->values};
    move = {*alignment, aligned->gain};
    if (aligned->gain < kLeastGain) break;
    for (const Hypothesis& hypothesis : tidied(*alignment, aligned->values, sketcher_)) {
      if (!jury_.isSettledOn(hypothesis) && !looksLikeScaling(hypothesis, scene_))
        jury_.hear({hypothesis});
    }
    if (jury_.isSettled() || aligned->gain < kNearlyAll) break;
    // With few pixels left wrong, the steps may have shrunk too soon.
    alignment->reach = 0.4;
  }
  if (move && (!bestMove_ || move->gain > bestMove_->gain)) bestMove_ = move;
  return move;
}

void Search::tryPictureMoves(Method method) {
  for (const Mistake* mistake : fittedBy(method)) {
    if (!jury_.isSettled()) tryMove(pictureMoved(*mistake, survey_));
  }
}

void Search::tryObjectMoves(const Mistake& mistake, const std::vector<Owners>& groups) {
  constexpr std::size_t kMostMovedAlone = 5;
  // To move the only object may be to shift the picture, and then both are worth naming.
  if (groups.empty() || (jury_.isSettled() && groups.size() > 1)) return;
  std::vector<Move> helping;
  const auto tryAlone = [&](const Owners& objects) {
    if (std::optional<Move> move = tryMove(objectsMoved(mistake, objects, sketcher_)))
      helping.push_back(std::move(*move));
  };
  tryAlone(groups.front());

  Owners mostlyMoved;
  for (const Owners& group : groups) {
    const Survey::Tally tally = survey_.tallyOf(group);
    if (4 * tally.failing > tally.pixels || 2 * tally.movedEdges > tally.edges)
      std::ranges::copy(group, std::back_inserter(mostlyMoved));
  }
  std::ranges::sort(mostlyMoved);
  if (!jury_.isSettled() && !mostlyMoved.empty() && mostlyMoved != groups.front())
    tryMove(objectsMoved(mistake, mostlyMoved, sketcher_));

  for (std::size_t i = 1; i < std::min(groups.size(), kMostMovedAlone); ++i) {
    if (!jury_.isSettled()) tryAlone(groups[i]);
  }
  std::ranges::stable_sort(helping, std::greater{}, &Move::gain);
  for (std::size_t i = 1; i < helping.size() && !jury_.isSettled(); ++i) {
    if (std::optional<Move> both = tryMove(joined(helping[0].alignment, helping[i].alignment)))
      helping[0] = std::move(*both);
  }
}

}  // namespace goldrast
