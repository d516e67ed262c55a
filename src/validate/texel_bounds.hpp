// The base colours that a GPU may find at a pixel: its filtered texel times its vertex colour.
#pragma once

#include "validate/mip_levels.hpp"

namespace goldrast {

/// `paint` is interpolated.
BaseBounds boundBaseColor(const Uniforms& u, const Bounds& paint, const LevelRange& levels,
                          const TextureLatitude& latitude);

}  // namespace goldrast
