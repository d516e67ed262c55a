#pragma once

#include "goldrast/render.hpp"

namespace goldrast {

/// One of availableBackends(). Throws Error if the machine lacks the one that is wanted.
Backend chooseBackend(Backend wanted);

}  // namespace goldrast
