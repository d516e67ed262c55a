#include "diagnose/scorer.hpp"

#include <cmath>

#include "diagnose/mistaken_draws.hpp"

namespace goldrast {
namespace {

LegalTile color(const Scorer& scorer, const Hypothesis& hypothesis, const Storage& storage,
                std::size_t worker) {
  const MistakenShaderModel shaders(*scorer.stated, hypothesis, scorer.backend);
  LegalTile legal(storage.precision(), scorer.sample->pixels.size());
  scorer.colorers[worker].begin(scorer.sample->fragments, shaders);
  scorer.colorers[worker].addPixels(storage, legal);
  return legal;
}

}  // namespace

Score Scorer::score(const Hypothesis& hypothesis, std::size_t worker) const {
  const LegalTile legal = color(*this, hypothesis, target->stored, worker);
  const float toCodes = examiner.codesPerUnit();
  Score score;
  for (std::size_t i = 0; i < sample->pixels.size(); ++i) {
    const glm::ivec2 pixel = sample->pixels[i];
    const ColorRange range =
        legal.hullOf(i).value_or(ColorRange{glm::vec4(0), glm::vec4(255 / toCodes)});
    const float apart = glm::length(glm::vec3(examiner.valueAt(pixel) - middleOf(range))) * toCodes;
    const float error = std::isnan(apart) ? 255 : apart;
    if (examiner.examine(pixel, legal, i, score.evidence) != Examiner::Result::Legal)
      score.distance += std::log(2 + error);
    score.misfit += std::min(error, 2.0F);
  }
  const auto count = static_cast<double>(sample->pixels.size());
  return {score.evidence, score.distance / count, score.misfit / count};
}

std::vector<Residual> Scorer::residuals(const Hypothesis& hypothesis, std::size_t worker) const {
  // A range that spans two surfaces has a middle that is no one's colour.
  constexpr double kWidestOfSeveral = 4;
  constexpr double kWidestOfOne = 64;
  const std::vector<std::size_t>& ends = sample->fragments.pixelEnds;
  const LegalTile colors = color(*this, hypothesis, target->exact, worker);
  std::vector<Residual> residuals;
  residuals.reserve(3 * sample->pixels.size());
  for (std::size_t i = 0; const glm::ivec2 pixel : sample->pixels) {
    const glm::vec4 value = examiner.valueAt(pixel);
    const ColorRange sources = target->stored.sourcesOf(value);
    const double widest =
        ends[i] - (i == 0 ? 0 : ends[i - 1]) == 1 ? kWidestOfOne : kWidestOfSeveral;
    const ColorRange range = colors.hullOf(i++).value_or(ColorRange{glm::vec4(0), glm::vec4(1)});
    const glm::vec4 errors = middleOf(target->unresolved.sourcesOf(value)) - middleOf(range);
    for (int c = 0; c < 3; ++c) {
      const double rounding = (sources.high[c] - sources.low[c]) / 2;
      const double spread = (range.high[c] - range.low[c]) / 2;
      const bool tells = spread < widest * std::max(rounding, 0.5 / 255) && !std::isnan(errors[c]);
      residuals.push_back(tells ? Residual{errors[c], rounding + spread}
                                : Residual{std::isnan(errors[c]) ? 0 : errors[c],
                                           std::numeric_limits<double>::infinity()});
    }
  }
  return residuals;
}

}  // namespace goldrast
