#include <algorithm>
#include <array>

#include "goldrast/error.hpp"
#include "goldrast/files.hpp"
#include "io/mesh_formats.hpp"

namespace goldrast {
namespace {

struct Format {
  std::string_view extension;
  MeshArrays (*read)(const InputFile&);
  MissingNormals missing = MissingNormals::Smooth;
};

constexpr std::array<Format, 8> kFormats{{{".obj", readObj},
                                          {".ply", readPly},
                                          {".stl", readStl, MissingNormals::Flat},
                                          {".gltf", readWithAssimp},
                                          {".glb", readWithAssimp},
                                          {".fbx", readWithAssimp},
                                          {".x", readWithAssimp},
                                          {".dae", readWithAssimp}}};

const Format* formatOf(const std::filesystem::path& file) {
  const auto* format = std::ranges::find(kFormats, extensionOf(file), &Format::extension);
  return format == kFormats.end() ? nullptr : format;
}

}  // namespace

bool isMeshFile(const std::filesystem::path& file) { return formatOf(file) != nullptr; }

std::string meshExtensions() {
  std::string list;
  for (const Format& format : kFormats) (list += list.empty() ? "" : ", ") += format.extension;
  return list;
}

Mesh loadMesh(const std::filesystem::path& file) {
  const Format* const format = formatOf(file);
  if (format == nullptr) failIn(file, "expected a mesh file: " + meshExtensions());
  MeshArrays arrays = format->read(InputFile(file));
  if (arrays.indices.empty()) failIn(file, "it holds no triangles; points and lines are not drawn");
  try {
    return adopt(std::move(arrays), format->missing);
  } catch (const Error& error) {
    failIn(file, error.what());
  }
}

}  // namespace goldrast
