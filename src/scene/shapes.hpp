#pragma once

#include "goldrast/mesh.hpp"

namespace goldrast {

enum class Shape { Sphere, Cube, Quad, Torus };

/// Without making them. Throws Error for too few or too many segments.
std::size_t trianglesOf(Shape shape, Segments segments);

Mesh makeShape(Shape shape, Segments segments);

}  // namespace goldrast
