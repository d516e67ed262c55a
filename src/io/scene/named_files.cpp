#include "io/scene/named_files.hpp"

#include <algorithm>
#include <set>

#include "io/model/formats.hpp"
#include "io/model/linked_files.hpp"

namespace goldrast {

namespace fs = std::filesystem;

namespace {

// Whoever draws the file reports what is wrong with it.
template <typename Work>
bool succeeds(const Work& work) {
  try {
    work();
    return true;
  } catch (const std::exception&) {
    return false;
  }
}

std::vector<fs::path> namedByModel(const fs::path& model, const SceneOverrides& overrides) {
  LinkedFiles links(model, overrides.allowedFolders);
  succeeds([&] { readModel(links); });
  return links.all();
}

// It may not even be JSON, so any text in quotes counts.
void addNamedByScene(const InputFile& scene, const SceneOverrides& overrides,
                     std::vector<fs::path>& files) {
  const std::vector<std::string_view> texts = quotedTextsIn(scene.bytes);
  for (const std::string_view text : std::set(texts.begin(), texts.end())) {
    std::string name(text);
    std::ranges::replace(name, '\\', '/');
    const fs::path file = scene.path.parent_path() / name;
    if (std::error_code missing; !fs::is_regular_file(file, missing)) continue;
    const std::vector<fs::path> more =
        isMeshFile(file) ? namedByModel(file, overrides) : std::vector{file};
    files.insert(files.end(), more.begin(), more.end());
  }
}

}  // namespace

std::vector<fs::path> filesNamedBy(const fs::path& file, const SceneOverrides& overrides) {
  if (isMeshFile(file)) return namedByModel(file, overrides);
  std::vector<fs::path> files{file};
  if (!succeeds([&] { files = loadScene(file, overrides).sources; }))
    succeeds([&] { addNamedByScene(InputFile(file, kMaxSceneFileBytes), overrides, files); });
  return files;
}

}  // namespace goldrast
