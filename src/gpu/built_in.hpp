// The shaders that goldrast-gpu ships, and how a scene is bound to them.
#pragma once

#include <optional>
#include <string_view>

#include "goldrast/scene.hpp"
#include "gpu/shader_source.hpp"

namespace goldrast::gpu {

/// The text of a file in shaders/, which the build copies into the program.
std::optional<std::string_view> builtInFile(std::string_view name);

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

ShaderSource builtInSource(const Scene& scene, const Variant& variant, ShaderLanguage language,
                           Stage stage);

/// The bindings that a user would write for those shaders.
ShaderSettings builtInSettings(const Scene& scene);

}  // namespace goldrast::gpu
