#pragma once

#include "goldrast/scene.hpp"

namespace goldrast::test {

/// A small scene that draws on every API, model, shading rate, camera, sample count and clip plane.
Scene randomScene(unsigned seed);

/// A random scene with slivers, coplanar faces, shininess up to 1000, and a huge or tiny scale.
Scene harshScene(unsigned seed);

/// A random scene with textures, vertex colours, two-sided faces and spot lights.
Scene paintedScene(unsigned seed);

/// An object of one colour, whatever the lights, with both sides drawn.
Object glowing(const Mesh& mesh, glm::vec3 color);

/// A black, unlit scene in which world x and y are pixels from the top left corner, and z runs
/// from -1 (far) to 1 (near). With sides that are powers of two, the transform is exact.
Scene pixelGrid(Api api, ImageSize size, int samples = 1);

}  // namespace goldrast::test
