#pragma once

#include "goldrast/files.hpp"

namespace goldrast {

/// Scene::sources. For a scene or model that cannot be loaded, the files that it seems to name:
/// its owner will mend it, and needs them then.
std::vector<std::filesystem::path> filesNamedBy(const std::filesystem::path& file,
                                                const SceneOverrides& overrides);

}  // namespace goldrast
