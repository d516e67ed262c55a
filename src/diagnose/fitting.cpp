// Least squares, on errors over what each pixel allows.
#include "diagnose/fitting.hpp"

#include <cmath>
#include <functional>
#include <utility>

#include "diagnose/least_squares.hpp"

namespace goldrast {
namespace {

double worst(const Vector& errors) {
  return std::abs(*std::ranges::max_element(errors, {}, [](double e) { return std::abs(e); }));
}

// How far a light must move to matter: its distance from the objects, or its direction's length.
double reachOf(const Light& light, const Scene& scene) {
  const auto* const lamp = std::get_if<PointLight>(&light);
  if (lamp == nullptr) return glm::length(glm::vec3(std::get<DirectionalLight>(light).toLight));
  constexpr std::size_t kEnough = 64;
  Vector distances;
  for (const Object& object : scene.objects) {
    if (object.mesh.triangleCount() == 0 || distances.size() == kEnough) continue;
    const glm::dvec3 corner = object.world * glm::vec4(object.mesh.positions().front(), 1);
    distances.push_back(glm::distance(corner, glm::dvec3(lamp->position)));
  }
  std::ranges::sort(distances);
  return distances.empty() ? 0 : distances[(distances.size() - 1) / 2];
}

class Fitter {
 public:
  Fitter(Fitting& fitting, const Scene& scene, Work allowance, std::size_t worker)
      : fitting_(fitting), guide_(&fitting.scorers.back()), allowance_(allowance), worker_(worker) {
    for (const Claim& claim : fitting.hypothesis.claims) {
      if (claim.values.empty()) continue;
      const Numbers& numbers = claim.numbers();
      const std::size_t owner = claim.owners.empty() ? 0 : claim.owners.front();
      const bool isPlace = numbers.kind == Numbers::Kind::Place;
      const bool isFitted = numbers.method == Numbers::Method::LeastSquares;
      const double size = isPlace && isFitted ? reachOf(scene.lights[owner], scene) : 0;
      const bool scalesOneNumber = claim.scope == Claim::Scope::Shared && numbers.fitted == 1;
      const double unit = scalesOneNumber ? statedValues(numbers, scene, owner)[0] : 0;
      const Claim stated = Claim::asStated(*claim.mistake, claim.scope, scene, claim.owners);
      const bool isFew = claim.values.size() > 1 && claim.values.size() <= 3;
      for (std::size_t i = 0; i < claim.values.size(); ++i) {
        if (isFitted && isFew && numbers.kind != Numbers::Kind::Color)
          apart_.push_back(values_.size());
        values_.push_back(claim.values[i]);
        unchanged_.push_back(stated.values[i]);
        isHeld_.push_back(!isFitted);
        isPlace_.push_back(isPlace);
        scales_.push_back({size > 0 ? size : 1, unit > 0 ? unit : 1});
      }
    }
  }

  Vector fit() {
    Vector errors = converge();
    if (meanSquare(errors) > 1 && startElsewhere()) errors = converge();
    // It is no explanation, but may be the nearest guess.
    if (meanSquare(errors) > 1 || !hasWorkLeft()) return rounded(values_, 2, false);
    if (std::optional<Vector> sharper = sharpen()) errors = std::move(*sharper);
    const Vector general = tidyValues(errors);
    return withFewerChanged(meanSquare(errors)).value_or(general);
  }

  Vector fitRoughly() {
    for (int i = 0; i < 4 && hasWorkLeft() && improve(); ++i) {
    }
    return rounded(values_, 3, false);
  }

 private:
  struct Scale {
    double size;  // Of a place.
    double unit;  // A factor may be less round than its product with this.
  };

  [[nodiscard]] bool hasWorkLeft() const { return fitting_.spent < allowance_; }

  [[nodiscard]] double sizeOf(std::size_t i) const {
    return isPlace_[i] ? scales_[i].size : std::max(values_[i], 0.1);
  }

  Score scoreAt(const Vector& values, const Scorer& scorer) {
    fitting_.spent += scorer.cost();
    return scorer.score(fitting_.hypothesis.withValues(values), worker_);
  }

  std::vector<Residual> residualsAt(const Vector& values) {
    fitting_.spent += guide_->cost();
    return guide_->residuals(fitting_.hypothesis.withValues(values), worker_);
  }

  Vector errorsAt(const Vector& values) {
    Vector errors;
    for (const Residual& residual : residualsAt(values))
      errors.push_back(residual.error / allowed_[errors.size()]);
    return errors;
  }

  // The weights stay fixed within a step, or widening the ranges would count as fitting better.
  Vector reweigh() {
    allowed_.clear();
    Vector errors;
    for (const auto [error, allowed] : residualsAt(values_)) {
      allowed_.push_back(allowed);
      errors.push_back(error / allowed);
    }
    return errors;
  }

  Columns slopesAt(const Vector& errors) {
    Columns slopes(values_.size(), Vector(errors.size()));
    for (std::size_t i = 0; i < values_.size(); ++i) {
      if (isHeld_[i]) continue;
      const auto errorsAfter = [&](double nudge) {
        Vector nudged = values_;
        nudged[i] += nudge;
        return errorsAt(nudged);
      };
      // A direction's length changes nothing, and only a nudge to both sides shows that exactly.
      const double up = 1e-3 * sizeOf(i);
      const double down = isPlace_[i] ? up : 0;
      std::ranges::transform(
          errorsAfter(up), isPlace_[i] ? errorsAfter(-down) : errors, slopes[i].begin(),
          [&](double above, double below) { return (above - below) / (up + down); });
    }
    return slopes;
  }

  [[nodiscard]] Vector after(const Vector& step) const {
    Vector values = values_;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const double reach = 8 * sizeOf(i);
      values[i] += std::clamp(step[i], isPlace_[i] ? -reach : -values[i] * 0.6, reach);
    }
    return values;
  }

  // Where a value cannot go as far as the best step would take it, the others make up for that.
  [[nodiscard]] Vector stepped(Columns slopes, Vector errors, double damping) const {
    const Vector weights(errors.size(), 1);
    const Vector best = bestStep(slopes, errors, weights, damping, isPlace_);
    Vector reached = after(best);
    Vector step(best.size());
    for (std::size_t i = 0; i < best.size(); ++i) {
      if (reached[i] == values_[i] + best[i]) continue;
      step[i] = reached[i] - values_[i];
      for (std::size_t k = 0; k < errors.size(); ++k)
        errors[k] += std::exchange(slopes[i][k], 0) * step[i];
    }
    if (step == Vector(best.size())) return reached;
    std::ranges::transform(step, bestStep(slopes, errors, weights, damping, isPlace_), step.begin(),
                           std::plus());
    return after(step);
  }

  Vector converge() {
    constexpr int kMostSteps = 16;
    for (int i = 0; i < kMostSteps && hasWorkLeft() && improve(); ++i) {
    }
    return reweigh();
  }

  // The middle of a loose range, as of a texture's levels, may lie well off the true colour. Keeps
  // to tight limits from here on if they suit the frame, and then returns their errors.
  std::optional<Vector> sharpen() {
    const auto tight = std::ranges::find(fitting_.scorers, Device::Desktop, &Scorer::device);
    if (tight == fitting_.scorers.end() || &*tight == guide_) return std::nullopt;
    const Vector before = values_;
    guide_ = &*tight;
    if (Vector errors = converge(); meanSquare(errors) < 1) return errors;
    guide_ = &fitting_.scorers.back();
    values_ = before;
    return reweigh();
  }

  // Where a spot's cone misses the pixels, or a light has faded, no slope leads to the values.
  bool startElsewhere() {
    const std::vector<Claim>& claims = fitting_.hypothesis.claims;
    if (claims.size() > 1 || claims[0].numbers().kind != Numbers::Kind::Amount || !hasWorkLeft())
      return false;
    const Vector stuck = values_;
    double nearest = scoreAt(stuck, fitting_.scorers.back()).distance;
    // The stated values in the wrong order, with one of them used for all, or scaled.
    std::vector<Vector> starts{{unchanged_.rbegin(), unchanged_.rend()},
                               Vector(stuck.size(), unchanged_.front()),
                               Vector(stuck.size(), unchanged_.back())};
    for (const double factor : {0.25, 0.5, 0.7, 1.4, 2.0, 3.0}) {
      for (double& value : starts.emplace_back(unchanged_)) value *= factor;
    }
    for (const Vector& start : starts) {
      const double distance = scoreAt(start, fitting_.scorers.back()).distance;
      if (distance >= nearest) continue;
      nearest = distance;
      values_ = start;
    }
    return values_ != stuck;
  }

  // A place, or a light's terms, are likeliest to be off in one number or in the last two, and the
  // fewer that changed, the better the frame tells them.
  std::optional<Vector> withFewerChanged(double bestCost) {
    std::vector<std::span<const std::size_t>> choices;
    choices.reserve(apart_.size() + 1);
    for (const std::size_t& one : apart_) choices.emplace_back(&one, 1);
    if (apart_.size() == 3) choices.emplace_back(std::span(apart_).last(2));
    const Vector best = values_;
    for (const std::span<const std::size_t> free : choices) {
      if (!hasWorkLeft()) break;
      values_ = best;
      for (const std::size_t i : apart_) {
        isHeld_[i] = std::ranges::count(free, i) == 0;
        if (isHeld_[i]) values_[i] = unchanged_[i];
      }
      if (const Vector errors = converge(); meanSquare(errors) < 1.1 * bestCost) {
        Vector values = tidyValues(errors);
        if (scoreAt(values, fitting_.scorers.back()).evidence.outside == 0) return values;
      }
    }
    return std::nullopt;
  }

  // Returns false once a step gains next to nothing.
  bool improve() {
    const Vector errors = reweigh();
    const Columns slopes = slopesAt(errors);
    for (const double damping : {1e-4, 0.3, 5.0, 100.0}) {
      const Vector values = stepped(slopes, errors, damping);
      const double cost = meanSquare(errorsAt(values));
      if (cost < meanSquare(errors)) {
        values_ = values;
        return cost < 0.98 * meanSquare(errors);
      }
    }
    return false;
  }

  [[nodiscard]] Vector rounded(Vector values, int digits, bool inUnits) const {
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (isHeld_[i]) continue;
      const double unit = inUnits ? scales_[i].unit : 1;
      const double scale = std::pow(10, digits - std::floor(std::log10(sizeOf(i) * unit)));
      values[i] = std::round(values[i] * unit * scale) / scale / unit;
    }
    return values;
  }

  // People type round numbers, and only the true ones satisfy a measured device's narrow limits.
  Vector tidyValues(const Vector& errors) {
    constexpr int kMostDigits = 4;
    std::vector<Vector> candidates;
    for (int digits = 0; digits <= kMostDigits; ++digits) {
      for (const bool inUnits : {false, true})
        candidates.push_back(rounded(values_, digits, inUnits));
    }
    candidates.erase(std::ranges::unique(candidates).begin(), candidates.end());
    candidates.push_back(rounded(leastWorst(errors), kMostDigits + 1, false));
    for (const Tightness tightness : {Tightness::Measured, Tightness::Desktop, Tightness::Coarse}) {
      for (const Vector& values : candidates) {
        for (const Scorer& scorer : fitting_.scorers) {
          if (tightnessOf(scorer.device) != tightness || !hasWorkLeft()) continue;
          // A loose device admits values that are plainly not the best.
          if (scoreAt(values, scorer).evidence.outside == 0 &&
              (!isLoose(scorer.device) || meanSquare(errorsAt(values)) < 1.03 * meanSquare(errors)))
            return values;
        }
      }
    }
    return candidates.back();
  }

  // Newton's method on the sum of a high power of the errors, which the worst ones rule.
  Vector leastWorst(Vector errors) {
    constexpr int kPower = 16;
    const Columns slopes = slopesAt(errors);
    Vector total(values_.size());
    Vector weights(errors.size());
    for (int round = 0; round < kPower; ++round) {
      const double largest = worst(errors) + 1e-9;
      std::ranges::transform(errors, weights.begin(),
                             [&](double error) { return std::pow(error / largest, kPower - 2); });
      const Vector step = bestStep(slopes, errors, weights, 1e-4, isPlace_);
      for (std::size_t i = 0; i < step.size(); ++i) {
        total[i] += step[i] / (kPower - 1);
        for (std::size_t k = 0; k < errors.size(); ++k)
          errors[k] += slopes[i][k] * step[i] / (kPower - 1);
      }
    }
    return after(total);
  }

  Fitting& fitting_;
  const Scorer* guide_;  // Whose errors are fitted.
  Work allowance_;
  std::size_t worker_;
  Vector values_, unchanged_;
  std::vector<bool> isPlace_, isHeld_;
  std::vector<std::size_t> apart_;  // Those of the values that may be wrong without the others.
  std::vector<Scale> scales_;
  Vector allowed_;
};

}  // namespace

void fitValues(Fitting& fitting, const Scene& scene, Work allowance, std::size_t worker) {
  fitting.hypothesis =
      fitting.hypothesis.withValues(Fitter(fitting, scene, allowance, worker).fit());
}

void fitRoughly(Fitting& fitting, const Scene& scene, Work allowance, std::size_t worker) {
  fitting.hypothesis =
      fitting.hypothesis.withValues(Fitter(fitting, scene, allowance, worker).fitRoughly());
}

}  // namespace goldrast
