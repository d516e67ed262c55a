// The levels of detail that a device may pick at a pixel.
#pragma once

#include "validate/surface_bounds.hpp"

namespace goldrast {

/// Levels of detail, from 0.
struct LevelRange {
  double finest = 0, coarsest = 0;
};

/// `paint` is from paintInput(), and `gradient` from Footprint::gradient().
LevelRange levelsAllowed(const Uniforms& u, const CornerBounds& paint, const WeightRange& gradient,
                         const TextureLatitude& latitude);

/// The one that the renderer takes.
LevelRange levelByRule(const Uniforms& u, const CornerBounds& paint, const WeightRange& gradient,
                       LevelRule rule);

}  // namespace goldrast
