#pragma once

#include <map>
#include <string>

#include "io/model/model_builder.hpp"

namespace goldrast::io {

/// The materials of an OBJ file.
class MaterialLibrary {
 public:
  /// Reads the files of a `mtllib` line. Those that cannot be read are noted as missing.
  void read(std::string_view names, const std::filesystem::path& obj, ModelBuilder& builder);

  /// Null if there is none of that name.
  const Surface* find(std::string_view name, ModelBuilder& builder) const;

 private:
  void readFile(std::string_view name, const std::filesystem::path& obj, ModelBuilder& builder);

  std::map<std::string, Surface, std::less<>> surfaces_;
  bool isComplete_ = true;
};

}  // namespace goldrast::io
