#include "io/model/linked_files.hpp"

#include <algorithm>
#include <charconv>
#include <span>
#include <string>
#include <vector>

#include "io/file.hpp"

namespace goldrast {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t kLongestName = 4096;

std::string withoutPercentEscapes(std::string_view uri) {
  std::string plain;
  for (; !uri.empty(); uri.remove_prefix(1)) {
    unsigned char code = 0;
    const bool escaped = uri.size() >= 3 && uri[0] == '%' &&
                         std::from_chars(&uri[1], uri.data() + 3, code, 16).ptr == uri.data() + 3;
    plain += escaped ? static_cast<char>(code) : uri[0];
    if (escaped) uri.remove_prefix(2);
  }
  return plain;
}

// Of several matches it takes the first by name, since a folder lists them in no fixed order.
std::optional<fs::path> entryInAnyCase(const fs::path& folder, const fs::path& name) {
  std::error_code error;
  if (fs::exists(folder / name, error)) return folder / name;
  const std::string wanted = lowerCase(name.string());
  std::optional<fs::path> match;
  for (fs::directory_iterator entry(folder / ".", error); !error && entry != end(entry);
       entry.increment(error)) {
    const fs::path found = entry->path().filename();
    if (lowerCase(found.string()) == wanted && (!match || folder / found < *match))
      match = folder / found;
  }
  return match;
}

std::optional<fs::path> follow(const fs::path& folder, std::span<const fs::path> steps) {
  std::optional<fs::path> reached = folder;
  for (const fs::path& step : steps) {
    if (reached) reached = entryInAnyCase(*reached, step);
  }
  std::error_code error;
  return reached && fs::is_regular_file(*reached, error) ? reached : std::nullopt;
}

// Tries the whole path, then ever shorter ends of it, then the usual folder for textures.
std::optional<fs::path> search(const fs::path& folder, const fs::path& path) {
  std::vector<fs::path> steps(path.begin(), path.end());
  std::erase(steps, ".");
  for (std::span<const fs::path> rest = steps; !rest.empty(); rest = rest.subspan(1)) {
    if (auto found = follow(folder, rest)) return found;
  }
  return follow(folder, std::vector<fs::path>{"textures", path.filename()});
}

}  // namespace

std::optional<fs::path> findLinkedFile(std::string_view name, const fs::path& namedIn) {
  if (name.size() > kLongestName) return std::nullopt;
  if (name.size() > 2 && name.starts_with('"') && name.ends_with('"'))
    name = name.substr(1, name.size() - 2);
  if (constexpr std::string_view kScheme = "file://"; name.starts_with(kScheme))
    name.remove_prefix(kScheme.size());
  std::string path(name);
  std::ranges::replace(path, '\\', '/');
  if (auto found = search(namedIn.parent_path(), path)) return found;
  const std::string plain = withoutPercentEscapes(path);
  return plain == path ? std::nullopt : search(namedIn.parent_path(), plain);
}

}  // namespace goldrast
