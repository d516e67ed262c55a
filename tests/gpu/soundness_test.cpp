// No pixel that a real driver draws may be outside its legal values. CI runs a few dozen scenes on
// Mesa. docs/validation.md shows how to run more, on other drivers.
#include <fmt/format.h>

#include <cstdlib>

#include "gpu/mesa.hpp"
#include "support/random_scene.hpp"

namespace goldrast::test {
namespace {

std::string setting(const char* name, const char* fallback) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : fallback;
}

void checkRandomScenes(Api api, Scene (*makeScene)(unsigned)) {
  const auto first = static_cast<unsigned>(std::stoul(setting("GOLDRAST_FIRST_SEED", "0")));
  const auto count = static_cast<unsigned>(
      std::stoul(setting("GOLDRAST_SCENES", makeScene == paintedScene ? "16" : "24")));
  const std::string name = setting("GOLDRAST_DEVICE", "mesa");
  const auto* const named = std::ranges::find(kNames<Device>, name, &Named<Device>::name);
  REQUIRE(named != kNames<Device>.end());
  std::size_t covered = 0;
  std::size_t unjudged = 0;
  for (unsigned seed = first; seed < first + count; ++seed) {
    Scene made = makeScene(seed);
    made.api = api;
    if (named->value != Device::Nvidia && made.image.samples > 1) made.image.samples = 4;
    const TempFolder folder;
    exportScene(made, folder / "");
    const auto outcome = folder.run("goldrast-gpu scene.json -o frame.png --language " +
                                    std::string(seed % 2 == 0 ? "glsl" : "hlsl") + " --adapter " +
                                    (name == "mesa" ? "llvmpipe" : name));
    REQUIRE_MESSAGE(outcome.exitCode == 0, outcome.err);
    const Capture frame = loadCapture(folder / "frame.png");
    for (const Device device : {named->value, Device::Spec}) {
      const Verdict verdict = validate(loadScene(folder / "scene.json"), frame, {.device = device});
      CHECK_MESSAGE(verdict.outside == 0, "seed ", seed, " as ", nameOf(device), ": ",
                    verdict.outside);
      if (const char* const keep = std::getenv("GOLDRAST_KEEP_MISSES");
          keep != nullptr && verdict.outside > 0) {
        fs::copy(folder / "", fs::path(keep) / fmt::format("{}-{}-{}", name, nameOf(api), seed),
                 fs::copy_options::overwrite_existing | fs::copy_options::recursive);
      }
      covered += device == Device::Spec ? 0 : verdict.covered;
      unjudged += device == Device::Spec ? 0 : verdict.unjudged;
    }
  }
  MESSAGE(count, " scenes, ", covered, " covered pixels, ", unjudged, " unjudged");
  CHECK(covered > std::size_t{2000} * count);
  // SwiftShader's huge floors really may have any colour (docs/validation.md).
  if (named->value != Device::SwiftShader) CHECK(unjudged < covered / 1000);
}

}  // namespace

TEST_CASE("a driver's OpenGL frames of harsh random scenes are legal") {
  checkRandomScenes(Api::OpenGL, harshScene);
}
TEST_CASE("a driver's Vulkan frames of harsh random scenes are legal") {
  checkRandomScenes(Api::Vulkan, harshScene);
}
TEST_CASE("a driver's OpenGL frames of painted random scenes are legal") {
  checkRandomScenes(Api::OpenGL, paintedScene);
}
TEST_CASE("a driver's Vulkan frames of painted random scenes are legal") {
  checkRandomScenes(Api::Vulkan, paintedScene);
}

}  // namespace goldrast::test
