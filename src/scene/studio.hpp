#pragma once

#include "goldrast/scene.hpp"

namespace goldrast {

/// An object of plain clay that shows a mesh about which nothing is known.
Object presentMesh(const Mesh& mesh);

}  // namespace goldrast
