// Tries hypotheses on a few of a frame's pixels.
#pragma once

#include "diagnose/costs.hpp"
#include "diagnose/evidence.hpp"

namespace goldrast {

struct Score {
  Evidence evidence;
  double distance = 0;  ///< Grows with the pixels that are not legal, and slowly with their errors.
  double misfit = 0;    ///< From the middles of the ranges. It ranks hypotheses that are all legal.
};

/// One channel of a pixel, in linear light.
struct Residual {
  double error;
  double allowed;  ///< Infinite if the pixel tells a fit nothing.
};

/// What may show in some pixels, under one geometry and on one device.
struct Sample {
  std::vector<glm::ivec2> pixels;
  FragmentList fragments;
  Work cost;  ///< Of one score.
};

struct Target {
  Storage stored;
  Storage exact;       ///< One that would not round.
  Storage unresolved;  ///< One without MSAA, whose resolves may err more one way than the other.
};

/// Made by Trials for one hypothesis, and good for any that differs only in its shading. It must
/// not outlive them. Each worker may make one call at a time.
struct Scorer {
  [[nodiscard]] Score score(const Hypothesis& hypothesis, std::size_t worker) const;
  [[nodiscard]] std::vector<Residual> residuals(const Hypothesis& hypothesis,
                                                std::size_t worker) const;
  [[nodiscard]] Work cost() const { return sample->cost; }

  Device device;
  const Stated* stated;
  Backend backend;
  std::shared_ptr<const Sample> sample;
  const Target* target;
  Examiner examiner;
  std::span<Colorer> colorers;  ///< By worker.
};

/// How far a device's limits can be trusted to tell hypotheses apart.
enum class Tightness { Measured, Desktop, Coarse, Spec };

constexpr Tightness tightnessOf(Device device) {
  switch (device) {
    case Device::Nvidia:
    case Device::Mesa: return Tightness::Measured;
    case Device::Desktop: return Tightness::Desktop;
    case Device::SwiftShader: return Tightness::Coarse;
    case Device::Spec: break;
  }
  return Tightness::Spec;
}

constexpr bool isLoose(Device device) { return tightnessOf(device) > Tightness::Desktop; }

}  // namespace goldrast
