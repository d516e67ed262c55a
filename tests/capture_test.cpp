// Frames in every format.
#include <doctest/doctest.h>
#include <stb/stb_image_write.h>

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

template <typename T>
std::string bytesOf(std::initializer_list<T> numbers) {
  return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(T)};
}

// One row. `header` starts after its size, and `between` holds a palette or masks, and any gap.
std::string bmpOf(const std::string& header, const std::string& between, const std::string& row) {
  const auto headerSize = static_cast<std::uint32_t>(4 + header.size());
  const auto start = static_cast<std::uint32_t>(14 + headerSize + between.size());
  return "BM" + bytesOf<std::uint32_t>({start + 4, 0, start, headerSize}) + header + between + row;
}

// Two grey pixels of 16 bits, in a deflate block that is not compressed.
std::string widePng(std::uint8_t lastByte) {
  const auto bigEndian = [](std::size_t value) {
    return bytesOf({__builtin_bswap32(static_cast<std::uint32_t>(value))});
  };
  const auto chunk = [&](const std::string& body) {
    std::uint32_t crc = ~0U;
    for (const char c : body) {
      crc ^= static_cast<unsigned char>(c);
      for (int bit = 0; bit < 8; ++bit) crc = crc >> 1U ^ (crc & 1U) * 0xEDB88320U;
    }
    return bigEndian(body.size() - 4) + body + bigEndian(~crc);
  };
  const std::string row = "\0\x80\x80\x03"s + static_cast<char>(lastByte);
  std::size_t sum = 1;
  std::size_t sums = 0;
  for (const char c : row) sums += sum += static_cast<unsigned char>(c);
  return "\x89PNG\r\n\x1A\n" + chunk("IHDR" + bigEndian(2) + bigEndian(1) + "\x10\0\0\0\0"s) +
         chunk("IDAT\x78\x01\x01\x05\0\xFA\xFF"s + row + bigEndian(sums << 16U | sum)) +
         chunk("IEND");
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

TEST_CASE("PFM keeps its floats") {
  const std::vector<float> values{0.25F, 0.5F, 2, 0.1F, 0, 1};
  const std::string pfm =
      "PF\n1 2\n-1.0\n" + std::string(reinterpret_cast<const char*>(values.data()), 24);
  CHECK(load("a.pfm", pfm).floats == std::vector<glm::vec4>{{0.1F, 0, 1, 1}, {0.25, 0.5, 2, 1}});
  checkEveryCutIsRefused("a.pfm", pfm);
}

TEST_CASE("a BMP may have a gap before its pixels, whatever its header") {
  const auto info = [](std::uint32_t bits, std::uint32_t compression) {
    return bytesOf<std::uint32_t>({1, 1, bits << 16U | 1U, compression, 0, 0, 0, 0, 0});
  };
  const auto core = [](std::uint16_t bits) { return bytesOf<std::uint16_t>({1, 1, 1, bits}); };
  const std::string masks = bytesOf<std::uint32_t>({0xFF, 0xFF00, 0xFF0000});
  for (const std::size_t size : {0U, 2U, 12U, 5000U}) {
    const std::string gap(size, 'x');
    for (const std::string& bmp :
         {bmpOf(info(24, 0), gap, "\3\2\1\0"s), bmpOf(core(24), gap, "\3\2\1\0"s),
          bmpOf(info(32, 3), masks + gap, "\1\2\3\0"s),
          bmpOf(info(32, 3) + masks + std::string(4, '\0'), gap, "\1\2\3\0"s),
          bmpOf(info(32, 3) + masks + std::string(72, '\0'), gap, "\1\2\3\0"s),
          bmpOf(info(8, 0), "\0\0\0\0\3\2\1\0"s + gap, "\1\0\0\0"s),
          bmpOf(core(1), "\0\0\0\3\2\1"s + gap, "\x80\0\0\0"s)}) {
      INFO("a gap of ", size, " in ", bmp.size(), " bytes");
      CHECK(load("a.bmp", bmp).image.at(0, 0) == Rgba8{1, 2, 3, 255});
      checkMentions(errorOf([&] { load("a.bmp", bmp.substr(0, bmp.size() - 4)); }), {"cut short"});
    }
  }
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

TEST_CASE("compare keeps 16 bits") {
  const Capture png = load("a.png", widePng(0xE8));
  const Difference difference = compare(png, load("a.png", widePng(0xE9)));
  CHECK(difference.differing == 1);
  CHECK(difference.largestError == doctest::Approx(1.0 / 257));
  CHECK(compare(png, load("a.pgm", "P2 2 1 65535 32896 1000\n")).differing == 0);
  CHECK(compare(png, load("a.pgm", "P5 2 1 65535\n\x80\x80\x03\xE9")).differing == 1);
  CHECK(compare(png, load("a.pgm", "P2 2 1 255 128 4\n")).errors[0] == 0);
  CHECK(png.valueAt(1) == glm::vec4(4, 4, 4, 255));
}

TEST_CASE("compare takes a frame with no alpha for opaque") {
  const Capture plain{{1, 1, false, {{0, 0, 0, 255}}}};
  CHECK(compare(plain, {{1, 1, true, {{0, 0, 0, 0}}}}).largestError == 255);
  CHECK(compare({{1, 1, true, {{0, 0, 0, 254}}}}, plain).largestError == 1);
  CHECK(compare(plain, {{1, 1, true, {{0, 0, 0, 255}}}}).differing == 0);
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
