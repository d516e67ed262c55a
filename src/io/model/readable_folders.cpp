#include "io/model/readable_folders.hpp"

#include <algorithm>
#include <array>

#include "io/text.hpp"

namespace goldrast {

namespace fs = std::filesystem;

namespace {

constexpr auto kUsualNeighbours = std::to_array<std::string_view>(
    {"textures", "texture", "tex", "images", "image", "img", "sourceimages", "maps", "materials",
     "material", "mtl", "buffers"});

// The entry of `folder` that leads to `file`. Empty if none does.
std::string stepTowards(const fs::path& file, const fs::path& folder) {
  const auto [inFolder, inFile] = std::ranges::mismatch(folder, file);
  return !folder.empty() && inFolder == folder.end() && inFile != file.end() ? inFile->string()
                                                                             : "";
}

}  // namespace

ReadableFolders::ReadableFolders(const fs::path& model, std::span<const fs::path> allowed) {
  std::error_code missing;  // The path is then empty, and holds nothing.
  own_ = {fs::canonical(model.parent_path() / ".", missing),
          fs::canonical(model, missing).parent_path()};
  for (const fs::path& folder : allowed) allowed_.push_back(fs::canonical(folder, missing));
}

bool ReadableFolders::hold(const fs::path& file) const {
  const auto isBelow = [&](const fs::path& folder) { return !stepTowards(file, folder).empty(); };
  const auto isBeside = [&](const fs::path& folder) {
    const fs::path parent = folder.parent_path();
    return file.parent_path() != parent &&
           std::ranges::count(kUsualNeighbours, lowerCase(stepTowards(file, parent))) != 0;
  };
  return std::ranges::any_of(own_, isBelow) || std::ranges::any_of(own_, isBeside) ||
         std::ranges::any_of(allowed_, isBelow);
}

}  // namespace goldrast
