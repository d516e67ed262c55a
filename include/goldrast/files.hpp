// Reading and writing files. Each function throws Error, with the file's name and the place in it.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "goldrast/image.hpp"
#include "goldrast/mesh.hpp"
#include "goldrast/scene.hpp"

namespace goldrast {

/// Values that replace the file's, before the camera is framed and the scene is checked.
struct SceneOverrides {
  std::optional<Api> api;
  std::optional<ImageSize> size;
};

/// Reads a scene file, or a bare mesh, which it frames and lights.
Scene loadScene(const std::filesystem::path& file, const SceneOverrides& overrides = {});

/// Reads all the triangles of an OBJ, PLY, STL, glTF, GLB, FBX, X or Collada file.
Mesh loadMesh(const std::filesystem::path& file);

/// Writes a PNG whole or not at all, and makes its folder if need be.
/// Refuses to replace any of `inputs`, such as Scene::sources.
void writePng(const Image& image, const std::filesystem::path& file,
              std::span<const std::filesystem::path> inputs = {});

/// The bytes of a PNG file.
std::string encodePng(const Image& image);

/// Writes any file as writePng does.
void writeFile(const std::filesystem::path& file, std::string_view bytes,
               std::span<const std::filesystem::path> inputs);

/// Writes the meshes as OBJ, a scene.json that gives every matrix and constant, and a derived.json
/// with what follows from those. Returns the files.
std::vector<std::filesystem::path> exportScene(const Scene& scene,
                                               const std::filesystem::path& folder);

}  // namespace goldrast
