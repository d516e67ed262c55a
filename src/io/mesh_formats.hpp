// The mesh readers. OBJ, PLY and STL are read here rather than by Assimp, which names no line in
// its errors, accepts some files that are cut short, and is several times slower.
#pragma once

#include <filesystem>
#include <string>

#include "io/file.hpp"
#include "scene/mesh_arrays.hpp"

namespace goldrast {

bool isMeshFile(const std::filesystem::path& file);

/// For messages: ".obj, .ply" and so on.
std::string meshExtensions();

// Each gives every position a normal, which is zero if the file has none.
MeshArrays readObj(const InputFile& file);
MeshArrays readPly(const InputFile& file);
MeshArrays readStl(const InputFile& file);
MeshArrays readWithAssimp(const InputFile& file);

}  // namespace goldrast
