// Frames in the forms that OpenEXR's own writer gives them.
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfMultiPartOutputFile.h>
#include <ImfOutputPart.h>
#include <ImfPartType.h>
#include <ImfTiledOutputPart.h>
#include <doctest/doctest.h>

#include <deque>

#include "goldrast/goldrast.hpp"
#include "support/files.hpp"

namespace goldrast::test {
namespace {

// Several blocks of rows under any compression.
constexpr int kWidth = 5;
constexpr int kHeight = 70;

// Exact as a half. Each channel is told apart by the last letter and the length of its name.
float valueOf(std::string_view channel, int pixel) {
  return static_cast<float>(pixel + channel.back() + 8 * std::ssize(channel)) / 256;
}

Imf::Header headerWith(std::initializer_list<const char*> channels,
                       Imf::PixelType type = Imf::FLOAT) {
  Imf::Header header(kWidth, kHeight);
  header.setType(Imf::SCANLINEIMAGE);
  for (const char* const name : channels) header.channels().insert(name, Imf::Channel(type));
  return header;
}

void writePart(Imf::MultiPartOutputFile& file, int index) {
  const Imf::Header& header = file.header(index);
  std::deque<std::vector<float>> floats;
  std::deque<std::vector<Imath::half>> halves;
  Imf::FrameBuffer buffer;
  for (auto each = header.channels().begin(); each != header.channels().end(); ++each) {
    std::vector<float>& values = floats.emplace_back();
    for (int i = 0; i < kWidth * kHeight; ++i) values.push_back(valueOf(each.name(), i));
    const Imf::PixelType type = each.channel().type;
    const void* first = values.data();
    if (type == Imf::HALF) first = halves.emplace_back(values.begin(), values.end()).data();
    buffer.insert(each.name(), Imf::Slice::Make(type, first, header.dataWindow()));
  }
  if (header.hasTileDescription()) {
    Imf::TiledOutputPart part(file, index);
    part.setFrameBuffer(buffer);
    part.writeTiles(0, part.numXTiles() - 1, 0, part.numYTiles() - 1);
  } else {
    Imf::OutputPart part(file, index);
    part.setFrameBuffer(buffer);
    part.writePixels(kHeight);
  }
}

Capture saveAndLoad(const std::vector<Imf::Header>& parts) {
  const TempFolder folder;
  {
    Imf::MultiPartOutputFile file((folder / "a.exr").c_str(), parts.data(),
                                  static_cast<int>(parts.size()));
    for (int i = 0; i < file.parts(); ++i) writePart(file, i);
  }
  return loadCapture(folder / "a.exr");
}

std::vector<glm::vec4> colorsOf(const std::string& layer, bool hasAlpha = false) {
  std::vector<glm::vec4> colors;
  colors.reserve(std::size_t{kWidth} * kHeight);
  for (int i = 0; i < kWidth * kHeight; ++i) {
    colors.emplace_back(valueOf(layer + "R", i), valueOf(layer + "G", i), valueOf(layer + "B", i),
                        hasAlpha ? valueOf(layer + "A", i) : 1);
  }
  return colors;
}

}  // namespace

TEST_CASE("an EXR is the same in any order, in tiles, anywhere, and under any lossless packing") {
  for (const Imf::Compression packing :
       {Imf::NO_COMPRESSION, Imf::RLE_COMPRESSION, Imf::ZIPS_COMPRESSION, Imf::ZIP_COMPRESSION,
        Imf::PIZ_COMPRESSION, Imf::PXR24_COMPRESSION}) {
    for (unsigned form = 0; form < 16; ++form) {
      INFO("compression ", packing, ", form ", form);
      const bool isHalf = (form & 1U) != 0 || packing == Imf::PXR24_COMPRESSION;
      Imf::Header header = headerWith({"R", "G", "B", "A"}, isHalf ? Imf::HALF : Imf::FLOAT);
      header.compression() = packing;
      if ((form & 2U) != 0) header.lineOrder() = Imf::DECREASING_Y;
      if ((form & 4U) != 0)
        header.dataWindow() = header.displayWindow() = {{-3, 9}, {kWidth - 4, kHeight + 8}};
      if ((form & 8U) != 0) {
        header.setType(Imf::TILEDIMAGE);
        header.setTileDescription({4, 16});
      }
      const Capture frame = saveAndLoad({header});
      CHECK(frame.floats == colorsOf("", true));
      CHECK(frame.precision == (isHalf ? Precision::Half : Precision::Float));
    }
  }
}

TEST_CASE("an EXR whose packing changes values is refused") {
  for (const auto& [packing, type] : {std::pair(Imf::PXR24_COMPRESSION, Imf::FLOAT),
                                      {Imf::B44_COMPRESSION, Imf::HALF},
                                      {Imf::DWAA_COMPRESSION, Imf::HALF}}) {
    Imf::Header header = headerWith({"R", "G", "B"}, type);
    header.compression() = packing;
    checkMentions(errorOf([&] { saveAndLoad({header}); }), {"a.exr", "lossy"});
  }
}

TEST_CASE("the frame is an EXR's plain channels, its only colour layer, or its final one") {
  CHECK(saveAndLoad({headerWith({"R", "G", "B", "a.R", "a.G", "a.B", "Z"})}).floats ==
        colorsOf(""));
  CHECK(saveAndLoad({headerWith({"a.R", "a.G", "a.B", "a.A", "depth.Z"})}).floats ==
        colorsOf("a.", true));
  CHECK(saveAndLoad({headerWith({"V.AO.R", "V.AO.G", "V.AO.B", "V.Combined.R", "V.Combined.G",
                                 "V.Combined.B"})})
            .floats == colorsOf("V.Combined."));
  CHECK(saveAndLoad({headerWith({"Y"})}).floats[1] == glm::vec4(glm::vec3(valueOf("Y", 1)), 1));
  std::vector parts{headerWith({"Z"}), headerWith({"R", "G", "B"})};
  parts[0].setName("depth");
  parts[1].setName("picture");
  CHECK(saveAndLoad(parts).floats == colorsOf(""));
  checkMentions(
      errorOf([] { saveAndLoad({headerWith({"a.R", "a.G", "a.B", "b.R", "b.G", "b.B"})}); }),
      {"a.exr", R"("a", "b")"});
  checkMentions(errorOf([] { saveAndLoad({headerWith({"U", "V"})}); }), {"a.exr", "U, V"});
}

TEST_CASE("the frame is an EXR's display window") {
  Imf::Header header = headerWith({"R", "G", "B"});
  header.displayWindow() = {{-1, 2}, {1, 2}};
  const std::vector<glm::vec4> stored = colorsOf("");
  CHECK(saveAndLoad({header}).floats == std::vector{glm::vec4(0, 0, 0, 1), stored[10], stored[11]});
}

TEST_CASE("our own EXR reads back, unless it is cut short") {
  const FloatImage image{1, 2, true, {{0.25F, 0.5F, 2, 1}, {0.1F, 0, -1, 0.5F}}};
  const std::string bytes = encodeExr(image);
  const TempFolder folder;
  CHECK(loadCapture(folder.write("a.exr", bytes)).floats == image.pixels);
  for (std::size_t size = 0; size < bytes.size(); ++size)
    checkMentions(errorOf([&] { loadCapture(folder.write("a.exr", bytes.substr(0, size))); }),
                  {"a.exr"});
}

}  // namespace goldrast::test
