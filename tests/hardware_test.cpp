// The reference against the frames in frames/, which a real GPU drew.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include "support/files.hpp"
#include "support/pictures.hpp"

namespace goldrast::test {

TEST_CASE("the project's scenes match an NVIDIA GPU through both APIs") {
  for (const fs::path& file : filesIn(sourceFolder() / "scenes", ".json")) {
    for (const Api api : {Api::OpenGL, Api::Vulkan}) {
      const std::string name = fmt::format("{}.{}.png", file.stem().string(), nameOf(api));
      CAPTURE(name);
      const Image frame = readPng(sourceFolder() / "tests/frames/nvidia" / name);
      const Scene scene = loadScene(file, {api, ImageSize{frame.width, frame.height}});
      const Image ours = render(scene, {.device = Device::Nvidia});
      CHECK(pixelsApart(ours, frame, 1) <= 8);
      if (scene.image.samples == 1 && scene.image.encoding == Encoding::Linear) {
        CHECK(pixelsApart(ours, frame, 0) <= frame.pixels.size() * 3 / 10'000);
      }
    }
  }
}

TEST_CASE("an NVIDIA GPU's frames of textures under a spot light are legal") {
  for (const Api api : {Api::OpenGL, Api::Vulkan}) {
    const Capture frame = loadCapture(
        sourceFolder() / fmt::format("tests/frames/nvidia-probes/texture.{}.png", nameOf(api)));
    const Scene scene =
        loadScene(sourceFolder() / "scenes/probes/texture.json", {api, ImageSize{240, 180}});
    CHECK(validate(scene, frame, {.device = Device::Nvidia}).outcome == Outcome::Pass);
  }
}

}  // namespace goldrast::test
