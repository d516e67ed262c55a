// The base colours that a GPU may find at a pixel: its filtered texel times its vertex colour.
#pragma once

#include <optional>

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
LevelRange idealLevel(const Uniforms& u, const CornerBounds& paint, const WeightRange& gradient);

/// `paint` is interpolated.
BaseBounds boundBaseColor(const Uniforms& u, const Bounds& paint, const LevelRange& levels,
                          const TextureLatitude& latitude);

}  // namespace goldrast
