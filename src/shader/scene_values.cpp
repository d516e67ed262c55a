#include "shader/scene_values.hpp"

#include <fmt/format.h>

#include <charconv>
#include <glm/matrix.hpp>
#include <map>

#include "goldrast/error.hpp"
#include "io/file.hpp"
#include "io/text.hpp"
#include "scene/normal_matrix.hpp"

namespace goldrast::shader {
namespace {

using Table = std::map<std::string, SceneValue, std::less<>>;

glm::mat4 inFirstColumn(const glm::vec4& vector) {
  return {vector, glm::vec4(0), glm::vec4(0), glm::vec4(0)};
}

SceneValue constant(ValueShape shape, const glm::mat4& value) {
  return {shape, [value](const Object&) { return value; }};
}

SceneValue vector(const glm::vec4& value) {
  return constant(ValueShape::Vector, inFirstColumn(value));
}

SceneValue afterWorld(const glm::dmat4& matrix) {
  return {ValueShape::Matrix,
          [matrix](const Object& object) { return glm::mat4(matrix * glm::dmat4(object.world)); }};
}

// True to scale, for shaders that do not normalise, wherever an inverse exists.
SceneValue normalMatrixAfter(const glm::dmat4& matrix) {
  return {ValueShape::Matrix, [matrix](const Object& object) {
            const glm::dmat3 linear(matrix * glm::dmat4(object.world));
            if (glm::determinant(linear) == 0) return glm::mat4(normalMatrixOf(glm::dmat4(linear)));
            return glm::mat4(glm::mat3(glm::transpose(glm::inverse(linear))));
          }};
}

SceneValue materialColor(Color Material::* field) {
  return {ValueShape::Vector,
          [field](const Object& object) { return inFirstColumn(object.material.*field); }};
}

Table valuesOf(const Scene& scene) {
  const CameraMatrices camera = cameraMatrices(scene);
  return {{"world", afterWorld(glm::dmat4(1))},
          {"view", constant(ValueShape::Matrix, camera.view)},
          {"projection", constant(ValueShape::Matrix, camera.projection)},
          {"world_view", afterWorld(camera.view)},
          {"view_projection", constant(ValueShape::Matrix, camera.projection * camera.view)},
          {"world_view_projection", afterWorld(camera.projection * camera.view)},
          {"normal_matrix", normalMatrixAfter(glm::dmat4(1))},
          {"view_normal_matrix", normalMatrixAfter(camera.view)},
          {"eye", vector({camera.eye, 1})},
          {"ambient", vector(scene.ambient)},
          {"light_count",
           constant(ValueShape::Scalar, glm::mat4(static_cast<float>(scene.lights.size())))},
          {"material.emissive", materialColor(&Material::emissive)},
          {"material.ambient", materialColor(&Material::ambient)},
          {"material.diffuse", materialColor(&Material::diffuse)},
          {"material.specular", materialColor(&Material::specular)},
          {"material.shininess", {ValueShape::Scalar, [](const Object& object) {
                                    return glm::mat4(object.material.shininess);
                                  }}}};
}

void addLight(Table& table, const std::string& prefix, const Light& light) {
  if (const auto* point = std::get_if<PointLight>(&light)) {
    table[prefix + "position"] = vector({point->position, 1});
    table[prefix + "attenuation"] = vector({point->attenuation, 0});
    table[prefix + "color"] = vector(point->color);
    const Cone cone = point->cone.value_or(Cone{{0, 0, -1}, -2, -2});
    table[prefix + "direction"] = vector({cone.direction, 0});
    table[prefix + "cone"] = vector({cone.cosInner, cone.cosOuter, 0, 0});
    table[prefix + "cos_inner"] = constant(ValueShape::Scalar, glm::mat4(cone.cosInner));
    table[prefix + "cos_outer"] = constant(ValueShape::Scalar, glm::mat4(cone.cosOuter));
    return;
  }
  const auto& sun = std::get<DirectionalLight>(light);
  table[prefix + "to_light"] = vector(sun.toLight);
  table[prefix + "direction"] = vector(-sun.toLight);
  table[prefix + "color"] = vector(sun.color);
}

}  // namespace

SceneValue findSceneValue(const Scene& scene, const std::string& name, const std::string& place) {
  Table table = valuesOf(scene);
  constexpr std::string_view kLights = "lights[";
  std::size_t light = 0;
  if (name.starts_with(kLights)) std::from_chars(&name[kLights.size()], &name[name.size()], light);
  if (light < scene.lights.size())
    addLight(table, fmt::format("lights[{}].", light), scene.lights[light]);
  if (const auto found = table.find(name); found != table.end()) return found->second;

  std::vector<std::string_view> known;
  for (const auto& entry : table) known.push_back(entry.first);
  throw Error(fmt::format(
      "{}: the scene, with its {} lights, has no value {}{} (expected numbers, or one of: {})",
      place, scene.lights.size(), io::inQuotes(name), io::suggestion(name, known),
      fmt::join(known, ", ")));
}

}  // namespace goldrast::shader
