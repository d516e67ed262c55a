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
  // With either of these, the objects are framed even if the file has a camera. See Framing.
  std::optional<glm::vec3> viewFrom{};
  std::optional<glm::vec3> up{};
  bool forTurntable = false;
  /// Its models may also read below these. See loadModelAllowing.
  std::vector<std::filesystem::path> allowedFolders{};
};

/// Reads a scene file, or a bare model, which it frames and lights.
Scene loadScene(const std::filesystem::path& file, const SceneOverrides& overrides = {});

/// The triangles of one node that share a material.
struct ModelPart {
  Object object;  ///< Instances share one Mesh.
  /// If false, the file gives it none. It has the default one, in white if it has vertex colours.
  bool hasMaterial = false;
};

struct Model {
  std::vector<ModelPart> parts;                ///< In the file's drawing order.
  std::vector<std::filesystem::path> sources;  ///< It, and every file that it names, drawn or not.
  /// A message for each texture or material file that could not be found or read, or may not be.
  std::vector<std::string> missing;
  std::vector<std::string> notDrawn;  ///< A message for each kind of thing that is left out.
};

/// Reads an OBJ, PLY, STL, glTF, GLB, FBX, X or Collada file, as docs/models.md describes.
/// It reads only below the model's folder and the usual ones beside that, such as ../textures.
/// Some formats are read in a child process. Several threads may call it at once.
Model loadModel(const std::filesystem::path& file);

/// loadModel, for a model that may also read below `folders`.
Model loadModelAllowing(const std::filesystem::path& file,
                        std::span<const std::filesystem::path> folders);

/// Reads a PNG, JPEG, BMP or TGA file. Refuses one that is cut short or over kMaxTextureSide.
Texture loadTexture(const std::filesystem::path& file, Encoding encoding = Encoding::Srgb);

/// Writes a PNG whole or not at all, and makes its folder if need be.
/// Refuses to replace any of `inputs`, such as Scene::sources.
void writePng(const Image& image, const std::filesystem::path& file,
              std::span<const std::filesystem::path> inputs = {});

/// The bytes of a PNG file.
std::string encodePng(const Image& image);

/// The bytes of an OpenEXR file of 32-bit floats.
std::string encodeExr(const FloatImage& image);

/// The bytes of a NumPy file: float32 of shape (height, width) or (height, width, 3), or int32.
std::string encodeNpy(const Maps& maps, MapKind kind);

/// Writes any file as writePng does.
void writeFile(const std::filesystem::path& file, std::string_view bytes,
               std::span<const std::filesystem::path> inputs);

/// Writes the meshes as OBJ, the textures as PNG, a scene.json that gives every matrix and
/// constant, and a derived.json with what follows from those. Returns the files.
/// It replaces an earlier export, but throws Error rather than touch a file that no export wrote or
/// that was edited since. A scene whose files are missing is refused.
std::vector<std::filesystem::path> exportScene(const Scene& scene,
                                               const std::filesystem::path& folder);

}  // namespace goldrast
