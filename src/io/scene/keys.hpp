// The parts of a scene file that have readers of their own.
#pragma once

#include "goldrast/files.hpp"
#include "goldrast/studio.hpp"
#include "io/json.hpp"

namespace goldrast {

/// A camera, or how to place one once the objects are known.
struct CameraKey {
  Camera camera;
  std::optional<Framing> framing;
};

CameraKey readCameraKey(const Json& json);

/// Adds the objects, and the files that they come from, to the scene. Throws SceneError if they
/// are past the limits.
void readObjectsKey(const Json& list, const std::filesystem::path& folder,
                    std::span<const std::filesystem::path> allowedFolders, Scene& scene);

ShaderSettings readShaderKey(const Json& json, const std::filesystem::path& folder);

/// Passes on the model's files and messages.
void noteModel(const Model& model, Scene& scene);

}  // namespace goldrast
