// The whole public API.
#pragma once

#include "goldrast/camera.hpp"    // IWYU pragma: export
#include "goldrast/capture.hpp"   // IWYU pragma: export
#include "goldrast/describe.hpp"  // IWYU pragma: export
#include "goldrast/diagnose.hpp"  // IWYU pragma: export
#include "goldrast/error.hpp"     // IWYU pragma: export
#include "goldrast/files.hpp"     // IWYU pragma: export
#include "goldrast/image.hpp"     // IWYU pragma: export
#include "goldrast/limits.hpp"    // IWYU pragma: export
#include "goldrast/mesh.hpp"      // IWYU pragma: export
#include "goldrast/names.hpp"     // IWYU pragma: export
#include "goldrast/render.hpp"    // IWYU pragma: export
#include "goldrast/scene.hpp"     // IWYU pragma: export
#include "goldrast/studio.hpp"    // IWYU pragma: export
#include "goldrast/texture.hpp"   // IWYU pragma: export
#include "goldrast/validate.hpp"  // IWYU pragma: export
