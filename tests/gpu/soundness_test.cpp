// No pixel that a real driver draws may be outside its legal values. CI runs a few dozen scenes on
// Mesa. docs/validation.md shows how to run more, on other drivers.
#include <fmt/format.h>

#include "gpu/mesa.hpp"
#include "support/random_scene.hpp"

namespace goldrast::test {
namespace {

// What GOLDRAST_DEVICE names.
struct Driver {
  std::string name;
  std::string command;
  std::vector<Device> devices;  // Each must admit its frames. The first is the tightest.
};

Driver driverNamed(const std::string& name) {
  if (name == "softpipe") {
    return {name,
            "GALLIUM_DRIVER=softpipe MESA_GL_VERSION_OVERRIDE=4.5 MESA_GLSL_VERSION_OVERRIDE=450 "
            "goldrast-gpu --adapter softpipe",
            {Device::Spec}};
  }
  const std::string command = "goldrast-gpu --adapter " + (name == "mesa" ? "llvmpipe" : name);
  if (name == "swiftshader") return {name, command, {Device::SwiftShader, Device::Spec}};
  REQUIRE((name == "mesa" || name == "nvidia"));
  return {name,
          command,
          {name == "mesa" ? Device::Mesa : Device::Nvidia, Device::Desktop, Device::Spec}};
}

int samplesOn(const Driver& driver, int wanted) {
  if (driver.name == "softpipe") return 1;
  return driver.name == "nvidia" || wanted == 1 ? wanted : 4;
}

// GOLDRAST_FRAMES names a folder that keeps the frames, so that they can be judged again.
Capture frameOf(const Driver& driver, const TempFolder& folder, const std::string& name,
                unsigned seed) {
  const std::string kept = fromEnvironment("GOLDRAST_FRAMES", "");
  const fs::path file = kept.empty() ? folder / "frame.png" : fs::absolute(kept) / (name + ".png");
  if (!fs::exists(file)) {
    const auto outcome = folder.run(fmt::format("{} scene.json -o {} --language {}", driver.command,
                                                quote(file), seed % 2 == 0 ? "glsl" : "hlsl"));
    REQUIRE_MESSAGE(outcome.exitCode == 0, outcome.err);
  }
  return loadCapture(file);
}

void checkRandomScenes(const Driver& driver, Api api, Scene (*makeScene)(unsigned)) {
  const auto first = static_cast<unsigned>(std::stoul(fromEnvironment("GOLDRAST_FIRST_SEED", "0")));
  const auto count = static_cast<unsigned>(
      std::stoul(fromEnvironment("GOLDRAST_SCENES", makeScene == paintedScene ? "16" : "24")));
  std::size_t covered = 0;
  std::size_t unjudged = 0;
  std::size_t loose = 0;
  for (unsigned seed = first; seed < first + count; ++seed) {
    Scene made = makeScene(seed);
    made.api = api;
    made.image.samples = samplesOn(driver, made.image.samples);
    const std::string name = fmt::format("{}-{}-{}-{}", driver.name, nameOf(api),
                                         makeScene == paintedScene ? "painted" : "harsh", seed);
    const TempFolder folder;
    exportScene(made, folder / "");
    const Scene scene = loadScene(folder / "scene.json");
    const Capture frame = frameOf(driver, folder, name, seed);
    for (const Device device : driver.devices) {
      const Verdict verdict = validate(scene, frame, {.device = device});
      CHECK_MESSAGE(verdict.outside == 0, name, " as ", nameOf(device), ": ", verdict.outside);
      if (const std::string keep = fromEnvironment("GOLDRAST_KEEP_MISSES", "");
          !keep.empty() && verdict.outside > 0) {
        writePng(frame.image, folder / "frame.png");
        fs::copy(folder / "", fs::path(keep) / name,
                 fs::copy_options::overwrite_existing | fs::copy_options::recursive);
      }
      if (device != driver.devices.front()) continue;
      covered += verdict.covered;
      unjudged += verdict.unjudged;
      loose += verdict.loose;
    }
  }
  MESSAGE(count, " scenes, ", covered, " covered pixels, ", unjudged, " unjudged, ", loose,
          " loose");
  CHECK(covered > std::size_t{2000} * count);
  // With 4 subpixel bits, huge floors really may have any colour (docs/validation.md).
  if (driver.name == "mesa" || driver.name == "nvidia") CHECK(unjudged < covered / 1000);
}

void checkRandomScenes(Api api, Scene (*makeScene)(unsigned)) {
  checkRandomScenes(driverNamed(fromEnvironment("GOLDRAST_DEVICE", "mesa")), api, makeScene);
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

TEST_CASE("softpipe, which no limit was measured on, fails no random scene") {
  checkRandomScenes(driverNamed("softpipe"), Api::OpenGL, harshScene);
  checkRandomScenes(driverNamed("softpipe"), Api::OpenGL, paintedScene);
}

}  // namespace goldrast::test
