// Levenberg and Marquardt's least squares, on errors over what each pixel allows.
#include "diagnose/fitting.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace goldrast {
namespace {

using Vector = std::vector<double>;
using Columns = std::vector<Vector>;

double meanSquare(const Vector& errors) {
  return std::inner_product(errors.begin(), errors.end(), errors.begin(), 0.0) /
         static_cast<double>(errors.size());
}

double worst(const Vector& errors) {
  return std::abs(*std::ranges::max_element(errors, {}, [](double e) { return std::abs(e); }));
}

// The step that best cancels the weighted errors. Damping keeps the equations positive definite,
// so elimination needs no pivots. Values that are `alike` are damped by one amount, which keeps a
// direction from drifting in length.
Vector bestStep(const Columns& slopes, const Vector& errors, const Vector& weights, double damping,
                const std::vector<bool>& alike) {
  const std::size_t n = slopes.size();
  Columns rows(n, Vector(n + 1));
  double shared = 0;
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j <= n; ++j) {
      const Vector& other = j < n ? slopes[j] : errors;
      for (std::size_t k = 0; k < errors.size(); ++k)
        rows[i][j] += weights[k] * slopes[i][k] * other[k];
    }
    if (alike[i]) shared = std::max(shared, rows[i][i]);
  }
  for (std::size_t i = 0; i < n; ++i)
    rows[i][i] += damping * (alike[i] ? shared : rows[i][i]) + 1e-12;
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t other = 0; other < n; ++other) {
      const double share = other == i ? 0 : rows[other][i] / rows[i][i];
      for (std::size_t j = 0; j <= n; ++j) rows[other][j] -= share * rows[i][j];
    }
  }
  Vector step(n);
  for (std::size_t i = 0; i < n; ++i) step[i] = -rows[i][n] / rows[i][i];
  return step;
}

class Fitter {
 public:
  Fitter(Hypothesis hypothesis, const Scene& scene, const Trials& trials, std::size_t worker)
      : hypothesis_(std::move(hypothesis)), trials_(trials), worker_(worker) {
    for (const Fit& fit : hypothesis_.fits) {
      const std::vector<float> first =
          statedValues(fit.numbers(), scene, fit.owners.empty() ? 0 : fit.owners.front());
      const bool isPlace = fit.numbers().change == Numbers::Change::Offset;
      const double length =
          std::sqrt(std::inner_product(first.begin(), first.end(), first.begin(), 0.0));
      const bool scalesOneNumber = fit.scope == Fit::Scope::Shared && first.size() == 1;
      for (const double value : Fit(*fit.mistake, fit.scope, scene, fit.owners).values)
        unchanged_.push_back(value);
      for (const double value : fit.values) {
        values_.push_back(value);
        isHeld_.push_back(false);
        isPlace_.push_back(isPlace);
        scales_.push_back(
            {isPlace && length > 0 ? length : 1, scalesOneNumber && length > 0 ? length : 1});
      }
    }
  }

  Hypothesis fit() && {
    const Vector errors = converge();
    if (meanSquare(errors) > 1) {  // It is no explanation, but may be the nearest guess.
      set(rounded(values_, 2, false));
    } else {
      const Vector general = tidyValues(errors);
      set(alongOneAxis(meanSquare(errors)).value_or(general));
    }
    return std::move(hypothesis_);
  }

  Hypothesis fitRoughly() && {
    extent_ = Trials::Extent::Screen;
    for (int i = 0; i < 4 && improve(); ++i) {
    }
    set(rounded(values_, 3, false));
    return std::move(hypothesis_);
  }

 private:
  struct Scale {
    double size;  // Of a place.
    double unit;  // A factor may be less round than its product with this.
  };

  void set(const Vector& values) {
    auto next = values.begin();
    for (Fit& fit : hypothesis_.fits) {
      for (double& value : fit.values) value = *next++;
    }
  }

  [[nodiscard]] double sizeOf(std::size_t i) const {
    return isPlace_[i] ? scales_[i].size : std::max(values_[i], 0.1);
  }

  Vector errorsAt(const Vector& values) {
    set(values);
    Vector errors;
    for (const Residual& residual : trials_.residuals(hypothesis_, extent_, worker_))
      errors.push_back(residual.error / allowed_[errors.size()]);
    return errors;
  }

  // The weights stay fixed within a step, or widening the ranges would count as fitting better.
  Vector reweigh() {
    set(values_);
    allowed_.clear();
    Vector errors;
    for (const auto [error, allowed] : trials_.residuals(hypothesis_, extent_, worker_)) {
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

  Vector converge() {
    constexpr int kMostSteps = 16;
    for (int i = 0; i < kMostSteps && improve(); ++i) {
    }
    return reweigh();
  }

  // A light is likeliest to be off in one coordinate, and that is the easiest to act on.
  std::optional<Vector> alongOneAxis(double bestCost) {
    const Vector best = values_;
    for (std::size_t axis = 0; axis < best.size(); ++axis) {
      if (!isPlace_[axis]) continue;
      for (std::size_t i = 0; i < best.size(); ++i) {
        isHeld_[i] = isPlace_[i] && i != axis;
        values_[i] = isHeld_[i] ? unchanged_[i] : best[i];
      }
      if (const Vector errors = converge(); meanSquare(errors) < 1.1 * bestCost) {
        Vector values = tidyValues(errors);
        set(values);
        if (trials_.sampleIsLegal(hypothesis_, trials_.devices().back(), worker_)) return values;
      }
    }
    return std::nullopt;
  }

  // Returns false once a step gains next to nothing.
  bool improve() {
    const Vector errors = reweigh();
    const Columns slopes = slopesAt(errors);
    for (const double damping : {1e-4, 0.3, 5.0, 100.0}) {
      const Vector values =
          after(bestStep(slopes, errors, Vector(errors.size(), 1), damping, isPlace_));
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
    for (const Device device : trials_.devices()) {
      for (const Vector& values : candidates) {
        set(values);
        // A loose device admits values that are plainly not the best.
        const bool loose = device == Device::SwiftShader || device == Device::Spec;
        if (trials_.sampleIsLegal(hypothesis_, device, worker_) &&
            (!loose || meanSquare(errorsAt(values)) < 1.03 * meanSquare(errors)))
          return values;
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

  Hypothesis hypothesis_;
  const Trials& trials_;
  std::size_t worker_;
  Vector values_, unchanged_;
  std::vector<bool> isPlace_, isHeld_;
  std::vector<Scale> scales_;
  Vector allowed_;
  Trials::Extent extent_ = Trials::Extent::Sample;
};

}  // namespace

Hypothesis fitValues(Hypothesis hypothesis, const Scene& scene, const Trials& trials,
                     std::size_t worker) {
  return Fitter(std::move(hypothesis), scene, trials, worker).fit();
}

Hypothesis fitRoughly(Hypothesis hypothesis, const Scene& scene, const Trials& trials,
                      std::size_t worker) {
  return Fitter(std::move(hypothesis), scene, trials, worker).fitRoughly();
}

}  // namespace goldrast
