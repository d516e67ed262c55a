#include <algorithm>
#include <cmath>

#include "naive/naive.hpp"

namespace goldrast::naive {
namespace {

using glm::dvec3;
using glm::dvec4;

dvec4 phong(const Scene& scene, const Material& m, dvec3 eye, dvec3 P, dvec3 N) {
  dvec3 color = dvec3(m.emissive) + dvec3(m.ambient) * dvec3(scene.ambient);
  const dvec3 V = normalize(eye - P);
  for (const Light& light : scene.lights) {
    dvec3 L;
    dvec3 arriving;
    if (const auto* lamp = std::get_if<PointLight>(&light)) {
      const double d = distance(dvec3(lamp->position), P);
      L = (dvec3(lamp->position) - P) / d;
      arriving = dvec3(lamp->color) / dot(dvec3(lamp->attenuation), dvec3(1, d, d * d));
    } else {
      L = normalize(dvec3(std::get<DirectionalLight>(light).toLight));
      arriving = std::get<DirectionalLight>(light).color;
    }
    if (dot(N, L) <= 0) continue;
    const double cosine =
        m.model == LightingModel::Phong ? dot(reflect(-L, N), V) : dot(N, normalize(L + V));
    color += arriving * (dvec3(m.diffuse) * dot(N, L) +
                         dvec3(m.specular) * std::pow(std::max(cosine, 0.0), m.shininess));
  }
  return {color, m.diffuse.a};
}

dvec4 xna(const Scene& scene, const Material& m, dvec3 N, dvec3 V) {
  const auto& light = std::get<DirectionalLight>(scene.lights[0]);
  const dvec3 L = normalize(dvec4(light.toLight));
  const double d = std::clamp(dot(N, L), 0.0, 1.0);
  const double s = std::pow(std::clamp(dot(normalize(2 * d * N - L), V), 0.0, 1.0), m.shininess);
  return dvec4(m.ambient) * dvec4(scene.ambient) +
         dvec4(light.color) * (dvec4(m.diffuse) * d + dvec4(m.specular) * s);
}

dvec4 light(const Scene& scene, const Material& m, dvec3 eye, const Varyings& in) {
  if (m.model == LightingModel::XnaSpecular) return xna(scene, m, in.normal, in.toEye);
  return phong(scene, m, eye, in.position, normalize(in.normal));
}

}  // namespace

Varyings shadeVertex(const Scene& scene, const Object& object, dvec3 eye, dvec3 position,
                     dvec3 normal) {
  const Material& m = object.material;
  const glm::dmat4 world(object.world);
  const bool quirk = m.model == LightingModel::XnaSpecular && m.shading != Shading::Flat;
  Varyings out{};
  out.position = world * dvec4(position, 1);
  out.normal =
      normalize((quirk ? glm::dmat3(world) : transpose(inverse(glm::dmat3(world)))) * normal);
  out.toEye = normalize(dvec4(eye, 0) - dvec4(out.position, 1));
  out.color = light(scene, m, eye, out);
  return out;
}

dvec4 shadePixel(const Scene& scene, const Material& material, dvec3 eye, const Varyings& in) {
  return material.shading == Shading::Vertex ? in.color : light(scene, material, eye, in);
}

}  // namespace goldrast::naive
