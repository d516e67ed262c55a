// A second renderer, as plain as can be: doubles, 64-bit edges, one triangle and one sample at a
// time, straight from the docs. It shares the public scene types with the product, and no code.
#pragma once

#include <glm/glm.hpp>

#include "goldrast/image.hpp"
#include "goldrast/scene.hpp"

namespace goldrast::naive {

Image render(const Scene& scene);

struct Varyings {
  glm::dvec3 position, normal, toEye;
  glm::dvec4 color;
};

Varyings shadeVertex(const Scene& scene, const Object& object, glm::dvec3 eye, glm::dvec3 position,
                     glm::dvec3 normal);

glm::dvec4 shadePixel(const Scene& scene, const Material& material, glm::dvec3 eye,
                      const Varyings& in);

}  // namespace goldrast::naive
