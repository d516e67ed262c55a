#include "io/model/linked_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "io/file.hpp"

namespace goldrast {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t kLongestName = 4096;

using Steps = std::vector<fs::path>;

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

std::optional<fs::path> follow(const fs::path& folder, const Steps& steps) {
  std::optional<fs::path> reached = folder;
  for (const fs::path& step : steps) {
    if (reached) reached = entryInAnyCase(*reached, step);
  }
  std::error_code error;
  return reached && fs::is_regular_file(*reached, error) ? reached : std::nullopt;
}

// The whole path, then ever shorter ends of it, then the usual folder for textures.
void addRoutes(const fs::path& path, std::vector<Steps>& routes) {
  Steps steps(path.begin(), path.end());
  std::erase(steps, ".");
  for (auto first = steps.begin(); first != steps.end(); ++first)
    routes.emplace_back(first, steps.end());
  routes.push_back({"textures", path.filename()});
}

std::vector<Steps> routesTo(std::string_view name) {
  std::vector<Steps> routes;
  if (name.size() > kLongestName) return routes;
  if (name.size() > 2 && name.starts_with('"') && name.ends_with('"'))
    name = name.substr(1, name.size() - 2);
  if (constexpr std::string_view kScheme = "file://"; name.starts_with(kScheme))
    name.remove_prefix(kScheme.size());
  std::string path(name);
  std::ranges::replace(path, '\\', '/');
  addRoutes(path, routes);
  if (const std::string plain = withoutPercentEscapes(path); plain != path)
    addRoutes(plain, routes);
  return routes;
}

}  // namespace

LinkedFiles::LinkedFiles(fs::path model, std::span<const fs::path> allowedFolders)
    : model_(std::move(model)), readable_(model_, allowedFolders), found_{model_} {}

Link LinkedFiles::find(std::string_view name, const fs::path& namedIn) {
  std::vector<fs::path> starts{namedIn.parent_path()};
  if (starts.front() != model_.parent_path()) starts.push_back(model_.parent_path());
  const std::vector<Steps> routes = routesTo(name);
  Link link;
  for (const fs::path& start : starts) {
    for (const Steps& route : routes) {
      const std::optional<fs::path> file = follow(start, route);
      if (!file) continue;
      if (std::ranges::count(found_, *file) == 0) found_.push_back(*file);
      std::error_code unknown;
      const fs::path real = fs::canonical(*file, unknown);
      if (readable_.hold(real)) return {file, std::nullopt};
      if (link.refusal) continue;
      link.refusal = fmt::format("it lies outside the model's folder; --allow-folder {} allows it",
                                 printable(real.parent_path().string()));
    }
  }
  return link;
}

void LinkedFiles::noteName(std::string_view name, const fs::path& namedIn) {
  if (!name.empty() && name.size() <= kLongestName) noted_.emplace(name, namedIn);
}

std::vector<fs::path> LinkedFiles::all() {
  for (const auto& [name, namedIn] : noted_) find(name, namedIn);
  return found_;
}

}  // namespace goldrast
