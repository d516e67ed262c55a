#pragma once

#include "validate/bounded_shading.hpp"
#include "validate/exact_scene.hpp"
#include "validate/latitude.hpp"

namespace goldrast {

/// Fills in all but the legal values.
Explanation explainPixel(const ExactScene& scene, const Latitude& latitude,
                         const PlainShading& shading, glm::ivec2 pixel);

}  // namespace goldrast
