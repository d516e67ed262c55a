// What the formats that Assimp reads have in common.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "io/assimp/protocol.hpp"
#include "io/file.hpp"
#include "io/model/model_builder.hpp"

namespace goldrast {

struct AssimpInput {
  AssimpFormat format;
  std::string_view extension;  ///< Assimp picks its reader by this.
  /// Bytes that Assimp is given when it asks for a file of that name.
  std::map<std::string, std::string> extraFiles{};
  /// If set, a mesh with any other number of triangles has lost some.
  std::optional<std::set<std::size_t>> triangleCounts{};
};

/// Takes the file's bytes.
void readWithAssimp(InputFile& file, AssimpInput input, ModelBuilder& builder);

/// The bytes of a file without which the model cannot be drawn, if there is one of that name.
/// Throws Error if the model may not read it.
std::optional<std::string> readBuffer(std::string_view name, LinkedFiles& links);

}  // namespace goldrast
