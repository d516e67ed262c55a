#pragma once

#include <span>

#include "raster/stages.hpp"

namespace goldrast {

/// Works out depth and normals in double precision from the triangles as they were before snapping,
/// which on a slanting face would move a depth by more than a float's rounding.
void fillMaps(Maps& maps, const Pass& pass, std::span<const Hit> hits, Workers& workers);

}  // namespace goldrast
