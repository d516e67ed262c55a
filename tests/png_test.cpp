#include <doctest/doctest.h>

#include "support/files.hpp"
#include "support/pictures.hpp"
#include "support/random.hpp"

namespace goldrast::test {
namespace {

Image noise(int width, int height, bool alpha) {
  Random random(1);
  const auto byte = [&] { return static_cast<std::uint8_t>(random.whole(0, 255)); };
  Image image{width, height, alpha, std::vector<Rgba8>(static_cast<unsigned>(width * height))};
  for (Rgba8& pixel : image.pixels)
    pixel = {byte(), byte(), byte(), alpha ? byte() : std::uint8_t{255}};
  return image;
}

}  // namespace

TEST_CASE("a PNG holds its pixels exactly, even if they do not compress") {
  const TempFolder folder;
  for (const Image& image : {noise(1, 1, false), noise(701, 403, false), noise(33, 900, true)}) {
    writePng(image, folder / "new/folder/a.png");
    const Image back = readPng(folder / "new/folder/a.png");
    CHECK(back.hasAlpha == image.hasAlpha);
    CHECK(pixelsApart(back, image, 0) == 0);
  }
  CHECK(filesIn(folder / "new/folder").size() == 1);
}

TEST_CASE("BMP and TGA files hold their pixels exactly, and JPEG nearly") {
  const TempFolder folder;
  for (const Image& image : {noise(1, 1, false), noise(71, 43, false), noise(33, 90, true)}) {
    for (const auto& [format, name] :
         {std::pair(ImageFormat::Bmp, "a.bmp"), {ImageFormat::Tga, "a.tga"}}) {
      const Image back = loadCapture(folder.write(name, encodeImage(image, format))).image;
      CHECK(back.hasAlpha == image.hasAlpha);
      CHECK(pixelsApart(back, image, 0) == 0);
    }
  }
  checkMentions(errorOf([] { encodeImage(noise(2, 2, true), ImageFormat::Jpeg); }), {"alpha"});

  folder.write("s.json",
               R"({"image": {"width": 64, "height": 48}, "objects": [{"shape": "sphere"}]})");
  const Image expected = render(loadScene(folder / "s.json"));
  for (const std::string name : {"s.bmp", "s.tga", "s.jpg", "s.JPEG"}) {
    REQUIRE(folder.run("goldrast render s.json -o " + name).exitCode == 0);
    const bool isJpeg = readFile(folder / name).starts_with("\xFF\xD8");
    CHECK(isJpeg == (name != "s.bmp" && name != "s.tga"));
    const Difference difference = compare({loadTexture(folder / name).level(0)}, {expected});
    CHECK(difference.psnr > (isJpeg ? 40 : 1e9));
  }
}

TEST_CASE("a PNG is never written over an input, by any name") {
  const TempFolder folder;
  const std::array inputs{folder.write("scene.json", "{}")};
  fs::create_symlink("scene.json", folder / "soft.png");
  fs::create_hard_link(inputs[0], folder / "hard.png");
  for (const char* name : {"scene.json", "./soft.png", "hard.png", "new/../scene.json"}) {
    checkMentions(errorOf([&] { writePng(noise(1, 1, false), folder / name, inputs); }), {"input"});
  }
  CHECK(readFile(inputs[0]) == "{}");
}

}  // namespace goldrast::test
