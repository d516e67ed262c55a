#include "validate/mip_levels.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace goldrast {
namespace {

// How u and v change, in texels, for one pixel across and one down.
struct Steps {
  glm::dvec2 across, down;
};

struct DoubtfulSteps {
  Steps exact;
  glm::dvec2 doubt;  // How far a GPU's u and v may be off, in either step.
};

DoubtfulSteps stepsOf(const Uniforms& u, const CornerBounds& paint, const WeightRange& gradient) {
  const glm::dvec2 size(u.texels->levels[0].width, u.texels->levels[0].height);
  const Bounds here = paint.interpolate({gradient.centre, gradient.u, gradient.v, 0, 0});
  const Steps steps{glm::dvec2(here[varying::kU].u, here[varying::kV].u) * size,
                    glm::dvec2(here[varying::kU].v, here[varying::kV].v) * size};
  // A step is the difference between two rounded floats.
  const glm::dvec2 rounding =
      glm::abs(glm::dvec2(here[varying::kU].centre, here[varying::kV].centre)) * size *
      (4 * kPlaneError);
  return {steps, (glm::abs(steps.across) + glm::abs(steps.down)) * gradient.slack + rounding};
}

double octagonLength(const glm::dvec2& step) {
  const glm::dvec2 size = glm::abs(step);
  return std::max(size.x, size.y) + kOctagonShare * std::min(size.x, size.y);
}

double scaleOf(const Steps& steps, LevelRule rule) {
  const auto& [across, down] = steps;
  if (rule != LevelRule::Octagon)
    return std::sqrt(std::max(glm::dot(across, across), glm::dot(down, down)));
  return std::max({octagonLength(across), octagonLength(down),
                   kDiagonalShare * octagonLength(across + down),
                   kDiagonalShare * octagonLength(across - down)});
}

double straightLog2(double x) {
  if (x == 0 || !std::isfinite(x)) return std::log2(x);
  int exponent = 0;
  const double halfToOne = std::frexp(x, &exponent);
  return exponent + 2 * halfToOne - 2;
}

double levelOf(double scale, LevelRule rule) {
  const double square = scale * scale;
  if (rule == LevelRule::StraightLogOfSquare) return straightLog2(square) / 2;
  if (rule == LevelRule::StraightLogOfFourthPower) return straightLog2(square * square) / 4;
  return std::log2(scale);
}

// Each rule's scale is a norm, so an error in the steps moves it by at most that error's own scale.
LevelRange levelsByRule(const DoubtfulSteps& steps, LevelRule rule) {
  const double scale = scaleOf(steps.exact, rule);
  const double doubt = scaleOf({steps.doubt, steps.doubt}, rule);
  return {levelOf(std::max(0.0, scale - doubt), rule), levelOf(scale + doubt, rule)};
}

// The ideal rule and SwiftShader's never pick a finer level than Mesa's does, and SwiftShader's
// never a coarser one than the ideal.
LevelRange levelsByAnyRule(const DoubtfulSteps& steps) {
  const LevelRange octagon = levelsByRule(steps, LevelRule::Octagon);
  return {std::min(octagon.finest, levelsByRule(steps, LevelRule::StraightLogOfSquare).finest),
          std::max(octagon.coarsest, levelsByRule(steps, LevelRule::Ideal).coarsest)};
}

// OpenGL and Vulkan allow any scale from the largest step to the square root of 2 times the sum of
// the largest in u and in v.
LevelRange levelsByApi(const DoubtfulSteps& steps) {
  const glm::dvec2 largest = glm::max(glm::abs(steps.exact.across), glm::abs(steps.exact.down));
  const glm::dvec2 least = largest - steps.doubt;
  const glm::dvec2 most = largest + steps.doubt;
  return {std::log2(std::max({0.0, least.x, least.y})),
          std::log2(std::numbers::sqrt2 * (most.x + most.y))};
}

double lastLevelOf(const Uniforms& u) { return static_cast<double>(u.texels->levels.size() - 1); }

LevelRange withinChain(const Uniforms& u, const LevelRange& levels, double margin) {
  return {std::clamp(levels.finest + u.material.mipBias - margin, 0.0, lastLevelOf(u)),
          std::clamp(levels.coarsest + u.material.mipBias + margin, 0.0, lastLevelOf(u))};
}

}  // namespace

LevelRange levelsAllowed(const Uniforms& u, const CornerBounds& paint, const WeightRange& gradient,
                         const TextureLatitude& latitude) {
  const DoubtfulSteps steps = stepsOf(u, paint, gradient);
  if (!std::isfinite(steps.doubt.x + steps.doubt.y)) return {0, lastLevelOf(u)};
  switch (latitude.choice) {
    case LevelChoice::OwnRule:
      return withinChain(u, levelsByRule(steps, latitude.ownRule), latitude.levels);
    case LevelChoice::AnyMeasuredRule:
      return withinChain(u, levelsByAnyRule(steps), latitude.levels);
    case LevelChoice::AnyTheApiAllows: break;
  }
  return withinChain(u, levelsByApi(steps), latitude.levels);
}

LevelRange levelByRule(const Uniforms& u, const CornerBounds& paint, const WeightRange& gradient,
                       LevelRule rule) {
  const double level = levelOf(scaleOf(stepsOf(u, paint, gradient).exact, rule), rule);
  return std::isnan(level) ? LevelRange{} : withinChain(u, {level, level}, 0);
}

}  // namespace goldrast
