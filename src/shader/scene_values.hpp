// The values of a scene that a uniform can be bound to by name.
#pragma once

#include <functional>
#include <glm/mat4x4.hpp>
#include <string>

#include "goldrast/scene.hpp"

namespace goldrast::shader {

enum class ValueShape { Scalar, Vector, Matrix };

struct SceneValue {
  ValueShape shape;
  /// A scalar is at [0][0] and a vector at [0], with w = 1 if it is a position.
  std::function<glm::mat4(const Object&)> of;
};

/// Throws Error, which starts with `place`, if the scene has no such value.
SceneValue findSceneValue(const Scene& scene, const std::string& name, const std::string& place);

}  // namespace goldrast::shader
