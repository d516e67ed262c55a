#include <algorithm>
#include <array>

#include "goldrast/files.hpp"
#include "io/model/formats.hpp"
#include "io/model/model_builder.hpp"

namespace goldrast {
namespace {

struct Format {
  std::string_view extension;
  void (*read)(InputFile&, ModelBuilder&);
};

constexpr std::array<Format, 8> kFormats{{{".obj", readObj},
                                          {".ply", readPly},
                                          {".stl", readStl},
                                          {".gltf", readGltf},
                                          {".glb", readGltf},
                                          {".fbx", readFbx},
                                          {".x", readX},
                                          {".dae", readCollada}}};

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

Model loadModel(const std::filesystem::path& file) { return loadModelAllowing(file, {}); }

Model loadModelAllowing(const std::filesystem::path& file,
                        std::span<const std::filesystem::path> folders) {
  LinkedFiles links(file, folders);
  return readModel(links);
}

Model readModel(LinkedFiles& links) {
  const std::filesystem::path& file = links.model();
  const Format* const format = formatOf(file);
  if (format == nullptr) failIn(file, "expected a mesh file: " + meshExtensions());
  return withinMemory(file, [&] {
    InputFile input(file);
    ModelBuilder builder(links);
    format->read(input, builder);
    return std::move(builder).finish();
  });
}

}  // namespace goldrast
