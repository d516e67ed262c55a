#pragma once

#include "goldrast/files.hpp"

namespace goldrast::cli {

/// loadScene. Assimp crashes on a few damaged files, and then this names the file and exits with 2.
Scene loadInput(const std::filesystem::path& file, const SceneOverrides& overrides);

}  // namespace goldrast::cli
