#include "cli/protected_files.hpp"

#include "io/scene/named_files.hpp"

namespace goldrast::cli {

namespace fs = std::filesystem;

void ProtectedFiles::add(const fs::path& input, const SceneOverrides& overrides) {
  for (const fs::path& file : filesNamedBy(input, overrides)) {
    std::error_code missing;
    fs::path real = fs::canonical(file, missing);
    const std::scoped_lock lock(mutex_);
    if (!missing) files_.insert(std::move(real));
  }
}

void ProtectedFiles::write(const fs::path& file, std::string_view bytes, const Scene& scene) const {
  std::error_code unknown;
  const bool isProtected =
      !files_.empty() && files_.contains(fs::weakly_canonical(fs::absolute(file), unknown));
  writeFile(file, bytes, isProtected ? std::span(&file, 1) : std::span(scene.sources));
}

}  // namespace goldrast::cli
