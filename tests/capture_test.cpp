// Frames in every format.
#include <doctest/doctest.h>
#include <stb/stb_image_write.h>
#include <tinyexr.h>

#include <glm/gtc/packing.hpp>

#include "support/files.hpp"
#include "support/pictures.hpp"

namespace goldrast::test {
namespace {

using namespace std::string_literals;

// Its first bytes are white space, which has misled PPM readers.
Image sample() {
  return {
      2, 2, false, {{10, 32, 13, 255}, {255, 0, 0, 255}, {0, 0, 255, 255}, {141, 81, 200, 255}}};
}

Image stripes() {
  Image image{48, 8, true, {}};
  for (int i = 0; i < 48 * 8; ++i)
    image.pixels.push_back(
        {static_cast<std::uint8_t>(i), static_cast<std::uint8_t>(i / 3), 7, 255});
  return image;
}

Capture load(const fs::path& name, std::string_view bytes) {
  const TempFolder folder;
  return loadCapture(folder.write(name, bytes));
}

void checkEveryCutIsRefused(const fs::path& name, const std::string& bytes) {
  for (std::size_t size = 0; size < bytes.size(); size += size + 200 < bytes.size() ? 7U : 1U) {
    CAPTURE(size);
    checkMentions(errorOf([&] { load(name, bytes.substr(0, size)); }), {name.native()});
  }
}

}  // namespace

TEST_CASE("PPM in bytes, in 16 bits and as text") {
  const std::string bytes = "P6\n# comment\n2 2\n255\n\n \r\xFF\0\0\0\0\xFF\x8D\x51\xC8"s;
  std::string wide = "P6 2 2 65535\n";
  for (const char c : bytes.substr(bytes.size() - 12)) wide += {c, static_cast<char>(c ^ 0x11)};
  for (const std::string& file :
       {bytes, wide, "P3\r\n2 2\r\n255\r\n10 32 13 255 0 0\r\n0 0 255 141 81 200\r\n"s}) {
    CHECK(pixelsApart(load("a.ppm", file).image, sample(), 0) == 0);
  }
  checkEveryCutIsRefused("a.ppm", bytes);
  checkEveryCutIsRefused("a.ppm", wide);
  checkEveryCutIsRefused("a.ppm", "P6\r\n2 2\r\n255\r\n" + bytes.substr(bytes.size() - 12));
  checkMentions(errorOf([&] { load("a.ppm", bytes + "rest"); }), {"more bytes"});
}

TEST_CASE("PNG, BMP and TGA are read whole or refused") {
  const TempFolder folder;
  const Image image = stripes();
  writePng(image, folder / "a.png");
  stbi_write_bmp((folder / "a.bmp").c_str(), image.width, image.height, 4, image.pixels.data());
  for (const int packed : {0, 1}) {
    stbi_write_tga_with_rle = packed;
    stbi_write_tga((folder / (packed == 1 ? "b.tga" : "a.tga")).c_str(), image.width, image.height,
                   4, image.pixels.data());
  }
  for (const fs::path& file : filesIn(folder / "")) {
    CHECK(pixelsApart(loadCapture(file).image, image, 0) == 0);
    checkEveryCutIsRefused(file.filename(), readFile(file));
  }
  std::string png = readFile(folder / "a.png");
  png[png.size() - 18] ^= 1;
  checkMentions(errorOf([&] { load("a.png", png); }), {"checksum"});
  std::string tga = readFile(folder / "a.tga");
  tga[17] |= 0x10;
  CHECK(load("a.tga", tga).image.at(0, 0) == image.at(47, 0));
}

TEST_CASE("EXR and PFM keep their floats") {
  const std::vector<float> values{0.25F, 0.5F, 2, 0.1F, 0, 1};
  const TempFolder folder;
  for (const int half : {0, 1}) {
    REQUIRE(SaveEXR(values.data(), 1, 2, 3, half, (folder / "a.exr").c_str(), nullptr) ==
            TINYEXR_SUCCESS);
    const Capture exr = loadCapture(folder / "a.exr");
    CHECK(exr.precision == (half == 1 ? Precision::Half : Precision::Float));
    CHECK(exr.floats[0] == glm::vec4(0.25, 0.5, 2, 1));
    checkEveryCutIsRefused("a.exr", readFile(folder / "a.exr"));
  }
  const std::string pfm =
      "PF\n1 2\n-1.0\n" + std::string(reinterpret_cast<const char*>(values.data()), 24);
  CHECK(load("a.pfm", pfm).floats == std::vector<glm::vec4>{{0.1F, 0, 1, 1}, {0.25, 0.5, 2, 1}});
  checkEveryCutIsRefused("a.pfm", pfm);
}

TEST_CASE("raw buffers") {
  const auto from = [](const std::string& bytes, const RawLayout& layout) {
    return captureFromBuffer(std::as_bytes(std::span(bytes)), layout);
  };
  const std::string bgr = "\xFF\0\0\xC8\x51\x8Dxx\r \n\0\0\xFF"s;
  CHECK(pixelsApart(from(bgr, {{2, 2}, RawFormat::Bgr8, 8, RowOrder::BottomFirst}).image, sample(),
                    0) == 0);
  CHECK(from("\0\x38\0\x3C\0\0\0\x3C"s, {{1, 1}, RawFormat::Rgba16f}).floats[0] ==
        glm::vec4(0.5, 1, 0, 1));
  checkMentions(errorOf([&] { from(bgr, {{2, 2}, RawFormat::Bgr8}); }), {"12 bytes", "14"});
  checkMentions(errorOf([&] { from(bgr, {{2, 2}, RawFormat::Rgba8, 7}); }), {"pitch"});
}

TEST_CASE("a JPEG is refused, whatever its name") {
  checkMentions(errorOf([] { load("a.png", "\xFF\xD8\xFF\xE0...."); }), {"a.png", "JPEG"});
}

TEST_CASE("compare measures the difference") {
  Capture changed{sample()};
  changed.image.pixels[3].g += 6;
  const Difference difference = compare({sample()}, changed);
  CHECK(std::tuple(difference.differing, difference.largestError, difference.meanError) ==
        std::tuple(std::size_t{1}, 6.0, 0.5));
  CHECK(difference.psnr == doctest::Approx(43.3596));
  checkMentions(errorOf([] { compare({sample()}, {stripes()}); }), {"2x2", "48x8"});
}

}  // namespace goldrast::test
