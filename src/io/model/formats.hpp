// The model readers. OBJ, PLY and STL are read here rather than by Assimp, which names no line in
// its errors, accepts some files that are cut short, and is several times slower.
#pragma once

#include <filesystem>
#include <string>

#include "io/file.hpp"

namespace goldrast {

class LinkedFiles;
class ModelBuilder;
struct Model;

bool isMeshFile(const std::filesystem::path& file);

/// For messages: ".obj, .ply" and so on.
std::string meshExtensions();

/// Reads links.model(). If it throws, `links` still knows the names that were met.
Model readModel(LinkedFiles& links);

// Each may rewrite the file's bytes into a form that it can read.
void readObj(InputFile& file, ModelBuilder& builder);
void readPly(InputFile& file, ModelBuilder& builder);
void readStl(InputFile& file, ModelBuilder& builder);
void readGltf(InputFile& file, ModelBuilder& builder);
void readFbx(InputFile& file, ModelBuilder& builder);
void readX(InputFile& file, ModelBuilder& builder);
void readCollada(InputFile& file, ModelBuilder& builder);

}  // namespace goldrast
