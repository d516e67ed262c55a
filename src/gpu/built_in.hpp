// The shaders that goldrast-gpu ships, and how a scene is bound to them.
#pragma once

#include <optional>
#include <string_view>

#include "goldrast/scene.hpp"
#include "gpu/shader_source.hpp"

namespace goldrast::gpu {

/// The text of a file in shaders/, which the build copies into the program.
std::optional<std::string_view> builtInFile(std::string_view name);

/// Specialised to the material's model and shading rate, and to the scene's lights.
ShaderSource builtInSource(const Scene& scene, const Material& material, ShaderLanguage language,
                           Stage stage);

/// The bindings that a user would write for those shaders.
ShaderSettings builtInSettings(const Scene& scene);

}  // namespace goldrast::gpu
