#pragma once

#include <doctest/doctest.h>

#include <filesystem>
#include <functional>
#include <initializer_list>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "support/skip.hpp"

namespace goldrast::test {

namespace fs = std::filesystem;

inline fs::path sourceFolder() { return GOLDRAST_SOURCE_DIR; }
inline fs::path sharedFolder() { return GOLDRAST_SHARED_DIR; }

#define NEEDS_SHARED_FILES() NEEDS(fs::exists(sharedFolder() / "corpus"), "GOLDRAST_SHARED_DIR")

/// In order of name. There must be some.
std::vector<fs::path> filesIn(const fs::path& folder, std::string_view extension = "");

std::string readFile(const fs::path& file);

struct CommandResult {
  int exitCode;
  std::string out, err;
};

/// A new, empty folder that is removed afterwards.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  fs::path operator/(const fs::path& name) const { return path_ / name; }
  fs::path write(const fs::path& name, std::string_view bytes) const;  // NOLINT(*-nodiscard)

  /// Runs a shell command here, with the project's programs on the PATH.
  [[nodiscard]] CommandResult run(const std::string& command) const;

 private:
  fs::path path_;
};

/// For a shell.
std::string quote(const fs::path& path);

/// The message of the goldrast::Error that `action` throws.
std::string errorOf(const std::function<void()>& action);

void checkMentions(const std::string& text, std::initializer_list<std::string_view> parts);

}  // namespace goldrast::test
