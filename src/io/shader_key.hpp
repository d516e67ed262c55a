#pragma once

#include "goldrast/shader.hpp"
#include "io/json.hpp"

namespace goldrast {

/// Reads a scene's `shader` key. The files that it names are not opened.
ShaderSettings readShaderKey(const Json& json, const std::filesystem::path& folder);

}  // namespace goldrast
