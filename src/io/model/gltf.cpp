// Mends or refuses the glTF files that Assimp 5.2.5 gets wrong, and passes the rest on to it.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <nlohmann/json.hpp>

#include "io/model/assimp.hpp"
#include "io/model/formats.hpp"
#include "io/model/gltf_number.hpp"
#include "io/model/gltf_quantized.hpp"

namespace goldrast {
namespace {

using Document = nlohmann::json;

// Both versions of GLB put the JSON's length at byte 12, and the JSON at byte 20.
struct GlbHeader {
  std::array<char, 4> magic;
  std::uint32_t version, fileSize, jsonSize, jsonType;
};

struct Container {
  std::string_view json;
  std::optional<std::string_view> afterJson{};  // Set for GLB.
  GlbHeader header{};
};

Container containerOf(const InputFile& file) {
  const std::string_view bytes = file.bytes;
  if (!bytes.starts_with("glTF")) return {file.text()};
  GlbHeader header{};
  if (bytes.size() < sizeof header) failIn(file.path, "the file is cut short");
  std::memcpy(&header, bytes.data(), sizeof header);
  const std::size_t jsonEnd = sizeof header + header.jsonSize;
  if (const std::size_t needed = std::max<std::size_t>(header.fileSize, jsonEnd);
      bytes.size() < needed) {
    failIn(file.path, fmt::format("cut short: its header counts {} bytes, but it has {}", needed,
                                  bytes.size()));
  }
  return {bytes.substr(sizeof header, header.jsonSize), bytes.substr(jsonEnd), header};
}

// Notes every file that it names. Copying or writing JSON recurses, so its depth is bounded too.
void survey(const InputFile& file, const Document& document, LinkedFiles& links) {
  constexpr int kDeepest = 200;
  std::vector<std::pair<const Document*, int>> pending{{&document, 0}};
  while (!pending.empty()) {
    const auto [value, depth] = pending.back();
    pending.pop_back();
    if (depth > kDeepest) failIn(file.path, "its JSON is nested too deeply");
    if (const auto uri = value->find("uri"); uri != value->end() && uri->is_string()) {
      const auto& name = uri->get_ref<const std::string&>();
      if (!name.starts_with("data:")) links.noteName(name, file.path);
    }
    for (const Document& child : *value) {
      if (child.is_structured()) pending.emplace_back(&child, depth + 1);
    }
  }
}

// Null if it is absent.
const Document& member(const Document& object, const char* key) {
  static const Document absent;
  const auto found = object.find(key);
  return found == object.end() ? absent : *found;
}

// Assimp would read the packed bytes as if they were plain.
void refuseCompression(const InputFile& file, const Document& document) {
  for (const Document& extension : member(document, "extensionsRequired")) {
    if (extension == "EXT_meshopt_compression" || extension == "KHR_meshopt_compression") {
      failIn(file.path, fmt::format("it needs {}, which is not supported; export it uncompressed",
                                    extension.get<std::string>()));
    }
  }
}

std::size_t triangleCountOf(const InputFile& file, const Document& document,
                            const Document& primitive) {
  // Points and lines come before it, and strips and fans after.
  constexpr std::size_t kTriangleList = 4;
  const std::size_t mode = wholeNumber(primitive, "mode", kTriangleList);
  const Document& positions = member(member(primitive, "attributes"), "POSITION");
  if (positions.is_null()) failIn(file.path, "a primitive has no POSITION");
  const Document& indices = member(primitive, "indices");
  const auto accessor = wholeNumber(indices.is_null() ? positions : indices);
  const auto corners = wholeNumber(document.at("accessors").at(accessor).at("count"));
  if (corners < (mode > kTriangleList ? 3U : 1U))
    failIn(file.path, fmt::format("accessor {} has too few corners for its primitive", accessor));
  return mode < kTriangleList ? 0 : mode == kTriangleList ? corners / 3 : corners - 2;
}

// Assimp drops a triangle whose index is out of range, and draws the rest.
std::set<std::size_t> triangleCountsOf(const InputFile& file, const Document& document) {
  std::set<std::size_t> counts;
  for (const Document& mesh : member(document, "meshes")) {
    const Document& primitives = member(mesh, "primitives");
    if (!primitives.is_array()) failIn(file.path, "expected a list of primitives in each mesh");
    for (const Document& primitive : primitives)
      counts.insert(triangleCountOf(file, document, primitive));
  }
  if (!counts.empty() && *counts.rbegin() > kMaxTriangles)
    failIn(file.path, fmt::format("a mesh is over the limit of {} triangles", kMaxTriangles));
  return counts;
}

// The file's bytes, with other JSON in them.
std::string repack(const Container& container, std::string json) {
  if (!container.afterJson) return json;
  json.resize((json.size() + 3) / 4 * 4, ' ');
  GlbHeader header = container.header;
  header.jsonSize = static_cast<std::uint32_t>(json.size());
  header.fileSize =
      static_cast<std::uint32_t>(sizeof header + json.size() + container.afterJson->size());
  return std::string(reinterpret_cast<const char*>(&header), sizeof header)
      .append(json)
      .append(*container.afterJson);
}

AssimpInput prepareVersion2(InputFile& file, const Container& container, Document& document,
                            ModelBuilder& builder) {
  refuseCompression(file, document);
  AssimpInput input{.format = AssimpFormat::Gltf2,
                    .extension = container.afterJson ? ".glb" : ".gltf",
                    .triangleCounts = triangleCountsOf(file, document)};
  constexpr std::size_t kChunkHeaderSize = 8;
  std::string_view glbBuffer = container.afterJson.value_or("");
  glbBuffer.remove_prefix(std::min(kChunkHeaderSize, glbBuffer.size()));
  if (std::string floats = dequantize(document, glbBuffer, file.path, builder); !floats.empty())
    input.extraFiles.emplace(kFloatBufferName, std::move(floats));
  if (!input.extraFiles.empty()) file.bytes = repack(container, document.dump());
  return input;
}

// Assimp does not recognise a GLB of version 1, so it is given the two halves as separate files.
AssimpInput prepareVersion1(InputFile& file, const Container& container, Document& document) {
  AssimpInput input{AssimpFormat::Gltf1, ".gltf"};
  if (!container.afterJson) return input;
  constexpr const char* kBody = "body.bin";
  input.extraFiles.emplace(kBody, *container.afterJson);
  document["buffers"]["binary_glTF"] = {{"uri", kBody},
                                        {"byteLength", container.afterJson->size()}};
  file.bytes = document.dump();
  return input;
}

AssimpInput prepare(InputFile& file, ModelBuilder& builder) {
  const Container container = containerOf(file);
  try {
    Document document = Document::parse(container.json);
    survey(file, document, builder.links());
    // Version 1 keeps its meshes by name, and version 2 in a list.
    return member(document, "meshes").is_object()
               ? prepareVersion1(file, container, document)
               : prepareVersion2(file, container, document, builder);
  } catch (const Document::exception& error) {
    for (const std::string_view text : quotedTextsIn(container.json)) {
      if (text.find('.') != text.npos) builder.links().noteName(text, file.path);
    }
    std::string_view reason = error.what();
    reason.remove_prefix(reason.find(' ') + 1);  // The library's number for the error.
    failIn(file.path, fmt::format("it is broken or cut short: {:.200}", reason));
  }
}

}  // namespace

void readGltf(InputFile& file, ModelBuilder& builder) {
  readWithAssimp(file, prepare(file, builder), builder);
}

}  // namespace goldrast
