// Both functions work on the current OpenGL context.
#pragma once

#include "gpu/runner.hpp"

namespace goldrast::gpu {

Adapter currentOpenGlAdapter();

/// Its objects last as long as the context.
std::unique_ptr<Runner> makeOpenGlRunner(const DrawList& list);

}  // namespace goldrast::gpu
