// What an export may replace.
#include <doctest/doctest.h>

#include <future>
#include <map>

#include "goldrast/goldrast.hpp"
#include "support/files.hpp"

namespace goldrast::test {
namespace {

Scene sceneOf(std::initializer_list<Mesh> meshes) {
  Scene scene;
  for (const Mesh& mesh : meshes) scene.objects.push_back({mesh});
  return scene;
}

Scene smallScene() { return sceneOf({makeQuad()}); }
Scene largeScene() { return sceneOf({makeCube(), makeSphere({6, 3})}); }

std::map<std::string, std::string> contentsOf(const fs::path& folder) {
  std::map<std::string, std::string> contents;
  for (const fs::path& file : filesIn(folder)) contents[file.filename()] = readFile(file);
  return contents;
}

std::map<std::string, std::string> exportOf(const Scene& scene) {
  const TempFolder folder;
  exportScene(scene, folder / "");
  return contentsOf(folder / "");
}

void checkRefused(const Scene& scene, const TempFolder& folder,
                  std::initializer_list<std::string_view> parts) {
  const auto before = contentsOf(folder / "");
  checkMentions(errorOf([&] { exportScene(scene, folder / ""); }), parts);
  CHECK(contentsOf(folder / "") == before);
}

}  // namespace

TEST_CASE("an export replaces an earlier one whole, and leaves other files alone") {
  const TempFolder folder;
  exportScene(largeScene(), folder / "");
  folder.write("mesh-7.obj", "mine");
  exportScene(smallScene(), folder / "");
  auto expected = exportOf(smallScene());
  expected["mesh-7.obj"] = "mine";
  CHECK(contentsOf(folder / "") == expected);
}

TEST_CASE("an export replaces no file that it did not write") {
  for (const char* const name : {"mesh-0.obj", "scene.json", "derived.json", ".goldrast-export"}) {
    for (const char* const bytes : {"mine", ""}) {
      const TempFolder folder;
      folder.write(name, bytes);
      checkRefused(smallScene(), folder, {name, "another folder"});
    }
  }
  const TempFolder folder;
  fs::create_symlink("elsewhere", folder / "mesh-0.obj");
  checkRefused(smallScene(), folder, {"mesh-0.obj"});
}

TEST_CASE("an export neither replaces nor removes a file that was edited, or is its input") {
  for (const char* const name : {"mesh-0.obj", "mesh-1.obj", "scene.json", "derived.json"}) {
    const TempFolder folder;
    exportScene(largeScene(), folder / "");
    Scene user = smallScene();
    user.sources = {folder / name};
    checkRefused(user, folder, {name, "input"});
    std::string bytes = readFile(folder / name);
    bytes.back() = ' ';
    folder.write(name, bytes);
    checkRefused(smallScene(), folder, {name, "edited"});
  }
}

TEST_CASE("an export with no record is taken over only if it would not change") {
  const TempFolder folder;
  exportScene(largeScene(), folder / "");
  fs::remove(folder / ".goldrast-export");
  checkRefused(smallScene(), folder, {"record"});
  exportScene(largeScene(), folder / "");
  CHECK(contentsOf(folder / "") == exportOf(largeScene()));
}

TEST_CASE("two exports at once do not mix") {
  const std::array wholes{exportOf(smallScene()), exportOf(largeScene())};
  for (int round = 0; round < 50; ++round) {
    const TempFolder folder;
    auto other = std::async(std::launch::async, exportScene, largeScene(), folder / "new");
    exportScene(smallScene(), folder / "new");
    other.get();
    CHECK(std::ranges::count(wholes, contentsOf(folder / "new")) == 1);
  }
}

TEST_CASE("a scene whose texture is missing is not exported") {
  const TempFolder folder;
  const fs::path file = folder.write(
      "a.json", R"({"objects": [{"shape": "cube", "material": {"texture": "gone.png"}}]})");
  checkRefused(loadScene(file), folder, {"a.json", "gone.png"});
}

}  // namespace goldrast::test
