// Against frames that real drivers drew, and files that real tools wrote.
#include <doctest/doctest.h>

#include "support/files.hpp"
#include "support/pictures.hpp"

namespace goldrast::test {
namespace {

Image corpusFrame(std::string_view driver, const fs::path& scene) {
  return readPng((sharedFolder() / "corpus/frames" / driver / scene.stem()).concat(".png"));
}

}  // namespace

TEST_CASE("at most 8 pixels are more than a code off the H100's") {
  NEEDS_SHARED_FILES();
  for (const fs::path& file : filesIn(sharedFolder() / "corpus/scenes")) {
    for (const Api api : {Api::Vulkan, Api::OpenGL}) {
      const std::string driver = "h100-" + std::string(nameOf(api));
      INFO(file.string(), " on ", driver);
      const Scene scene = loadScene(file, {.api = api, .size = {}});
      CHECK(pixelsApart(render(scene), corpusFrame(driver, file), 1) <= 8);
      CHECK(pixelsApart(render(scene, {.device = Device::Nvidia}), corpusFrame(driver, file), 1) <=
            8);
    }
  }
}

TEST_CASE("as NVIDIA, 99.97% of linear, single-sample pixels equal the H100's") {
  NEEDS_SHARED_FILES();
  for (const fs::path& file : filesIn(sharedFolder() / "corpus/scenes")) {
    INFO(file.string());
    const Scene scene = loadScene(file, {.api = Api::Vulkan, .size = {}});
    if (scene.image.samples != 1 || scene.image.encoding != Encoding::Linear) continue;
    const Image image = render(scene, {.device = Device::Nvidia});
    CHECK(pixelsApart(image, corpusFrame("h100-vulkan", file), 0) <=
          image.pixels.size() * 3 / 10'000);
  }
}

TEST_CASE("the Mesa and SwiftShader rows follow their drivers") {
  NEEDS_SHARED_FILES();
  const fs::path nearClip = sharedFolder() / "corpus/scenes/near-clip.json";
  const Image asMesa = render(loadScene(nearClip), {.device = Device::Mesa});
  CHECK(pixelsApart(asMesa, corpusFrame("lavapipe26-vulkan", nearClip), 1) <= 8);

  const fs::path slivers = sharedFolder() / "corpus/scenes/slivers.json";
  const Image fourBits = corpusFrame("swiftshader-vulkan", slivers);
  CHECK(pixelsApart(render(loadScene(slivers), {.device = Device::SwiftShader}), fourBits, 1) <= 8);
  CHECK(pixelsApart(render(loadScene(slivers)), fourBits, 1) > 100);
}

TEST_CASE("one box, as many tools save it, gives one picture") {
  NEEDS_SHARED_FILES();
  const auto culled = [](const fs::path& file) {
    Scene scene = loadScene(file);
    scene.objects[0].cull = Cull::Back;
    return render(scene);
  };
  const Image expected = culled(sharedFolder() / "inputs/meshes/clean.obj");
  CHECK(pixelsCovered(expected) > 100'000);
  for (const fs::path& file : filesIn(sharedFolder() / "inputs/meshes")) {
    INFO(file.string());
    CHECK(pixelsApart(culled(file), expected, 1) == 0);
  }
}

}  // namespace goldrast::test
