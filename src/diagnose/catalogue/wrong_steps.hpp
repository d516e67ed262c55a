// Changes to the steps of the equations, behind a border that hides the back end.
#pragma once

#include <memory>
#include <span>

#include "validate/bounded_shading.hpp"

namespace goldrast {

/// wrong_steps.cpp has the arithmetic of each.
enum class WrongStep {
  NormalAsInterpolated,
  NormalAsInterpolatedButUnitReflection,
  VertexNormalUnnormalized,
  NormalAsPoint,
  NormalAsPointUnnormalized,
  NormalReversed,
  DiffuseUnclamped,
  HighlightTimesNdotL,
  CosineRoundedTo10Bits,
  CosineRoundedTo11Bits,
  CosineCutTo11Bits,
  DirectionsPerVertex,
  DirectionsPerVertexUnnormalized,
  LightUnnormalized,
  DirectionalLightUnnormalized,
  PointLightUnnormalized,
  LightDirectionFromOrigin,
  LightFromOrigin,
  PointLightReversed,
  ViewUnnormalized,
  ViewReversed,
  ReflectionReversed,
  HalfVectorAsMean,
  HalfVectorAsSum,
  OutputAsSrgb,
  OutputAsBgr,
};

/// The equations with these changes, in order. `backend` is one of availableBackends().
std::unique_ptr<BoundedShading> makeMistakenShading(Backend backend,
                                                    std::span<const WrongStep> steps);

}  // namespace goldrast
