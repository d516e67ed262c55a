#pragma once

#include <filesystem>
#include <span>
#include <vector>

namespace goldrast {

/// Where a model may read: below its own folder, the usual ones beside that, and those allowed.
class ReadableFolders {
 public:
  ReadableFolders(const std::filesystem::path& model,
                  std::span<const std::filesystem::path> allowed);

  /// `file` is canonical, so that no link leads out.
  [[nodiscard]] bool hold(const std::filesystem::path& file) const;

 private:
  std::vector<std::filesystem::path> own_;  // Two, if the model is itself a link.
  std::vector<std::filesystem::path> allowed_;
};

}  // namespace goldrast
