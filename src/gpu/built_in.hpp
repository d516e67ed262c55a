// The shaders that goldrast-gpu ships, and how a scene is bound to them.
#pragma once

#include "compile/shader_source.hpp"
#include "goldrast/scene.hpp"

namespace goldrast::gpu {

/// What the shaders are specialised to, besides the scene's lights and conventions.
struct Variant {
  LightingModel model{};
  Shading shading{};
  bool textured = false;
  bool colored = false;
  bool twoSided = false;

  auto operator<=>(const Variant&) const = default;
};

Variant variantFor(const Object& object);

shader::ShaderSource builtInSource(const Scene& scene, const Variant& variant,
                                   ShaderLanguage language, shader::Stage stage);

/// The bindings that a user would write for those shaders.
ShaderSettings builtInSettings(const Scene& scene);

}  // namespace goldrast::gpu
