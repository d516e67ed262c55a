#pragma once

#include "goldrast/files.hpp"

namespace goldrast {

/// A scene with no camera and no lights, that shows a model about which nothing else is known.
Scene sceneAroundModel(const std::filesystem::path& file,
                       std::span<const std::filesystem::path> allowedFolders);

}  // namespace goldrast
