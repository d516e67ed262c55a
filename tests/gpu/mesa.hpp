#pragma once

#include <doctest/doctest.h>

#include <cstdlib>

#include "goldrast/goldrast.hpp"
#include "support/files.hpp"
#include "support/pictures.hpp"

namespace goldrast::test {

inline constexpr std::array kGpuApis{Api::OpenGL, Api::Vulkan};

inline std::string fromEnvironment(const char* name, const char* fallback) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : fallback;
}

/// Runs goldrast-gpu on Mesa's software driver, whatever else the machine has, into frame.png.
inline CommandResult runOnMesa(const TempFolder& folder, const fs::path& scene, Api api,
                               const std::string& flags = "", const std::string& environment = "") {
  return folder.run(environment + " goldrast-gpu " + quote(scene) +
                    " --adapter llvmpipe -o frame.png --api " + std::string(nameOf(api)) + " " +
                    flags);
}

inline Image drawOnMesa(const fs::path& scene, Api api, const std::string& flags = "") {
  const TempFolder folder;
  const CommandResult outcome = runOnMesa(folder, scene, api, flags);
  REQUIRE_MESSAGE(outcome.exitCode == 0, outcome.err);
  return readPng(folder / "frame.png");
}

inline Capture drawOnMesa(const Scene& scene) {
  const TempFolder folder;
  exportScene(scene, folder / "");
  return {drawOnMesa(folder / "scene.json", scene.api)};
}

inline Image referenceFor(const fs::path& scene, Api api) {
  return render(loadScene(scene, {api, {}}), {.device = Device::Mesa});
}

}  // namespace goldrast::test
