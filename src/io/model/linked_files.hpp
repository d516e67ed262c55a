// The files that a model names, and which of them it may read.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/model/readable_folders.hpp"

namespace goldrast {

/// What a name in a model leads to. Never a device or a pipe.
struct Link {
  std::optional<std::filesystem::path> file;  ///< If there is one that the model may read.
  std::optional<std::string> refusal;         ///< Or else why it may not, if there is one at all.
};

class LinkedFiles {
 public:
  LinkedFiles(std::filesystem::path model, std::span<const std::filesystem::path> allowedFolders);

  [[nodiscard]] const std::filesystem::path& model() const { return model_; }

  /// `name` may have been written on another machine. `namedIn` is the model or its material file.
  Link find(std::string_view name, const std::filesystem::path& namedIn);

  /// For a file that may never be read, so that no output replaces it.
  void noteName(std::string_view name, const std::filesystem::path& namedIn);

  /// The model, and each file that a name has led to, whether it may be read or not.
  std::vector<std::filesystem::path> all();

 private:
  std::filesystem::path model_;
  ReadableFolders readable_;
  std::vector<std::filesystem::path> found_;
  std::set<std::pair<std::string, std::filesystem::path>> noted_;
};

}  // namespace goldrast
