#pragma once

#include <mutex>
#include <set>

#include "goldrast/files.hpp"

namespace goldrast::cli {

/// One input's picture may have the name of another's texture, and only reading that one tells.
class ProtectedFiles {
 public:
  /// Adds the scene or model, and every file that it names. Several threads may call it at once.
  void add(const std::filesystem::path& input, const SceneOverrides& overrides);

  /// writeFile, which refuses to replace these files or those of `scene`.
  void write(const std::filesystem::path& file, std::string_view bytes, const Scene& scene) const;

 private:
  std::mutex mutex_;
  std::set<std::filesystem::path> files_;  // Canonical.
};

}  // namespace goldrast::cli
