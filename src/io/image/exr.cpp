// Reads OpenEXR: scan lines or tiles in any order, layers, and parts.
#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "io/image/formats.hpp"
#include "picture/buffer.hpp"

namespace goldrast::io {
namespace {

class MemoryInput final : public Imf::IStream {
 public:
  explicit MemoryInput(std::string_view bytes) : IStream("EXR"), bytes_(bytes) {}

  bool read(char* to, int count) override {
    const auto size = static_cast<std::size_t>(count);
    if (next_ > bytes_.size() || size > bytes_.size() - next_)
      throw Iex::InputExc("It ends too soon.");
    next_ += bytes_.copy(to, size, next_);
    return next_ < bytes_.size();
  }

  std::uint64_t tellg() override { return next_; }
  void seekg(std::uint64_t position) override { next_ = position; }

 private:
  std::string_view bytes_;
  std::uint64_t next_ = 0;
};

// OpenEXR fills an attribute's memory, up to 2 GB, before it sees that the file is shorter.
void checkAttributeSizes(const InputFile& file) {
  std::string_view rest = file.bytes;
  const auto take = [&](std::size_t size) {
    if (size > rest.size()) failIn(file.path, "its header is broken or cut short");
    return std::exchange(rest, rest.substr(size)).substr(0, size);
  };
  const auto takeWord = [&] { return take(std::min(rest.find('\0'), rest.size()) + 1); };
  const bool hasParts = (take(8)[5] & 0x10) != 0;
  do {
    while (takeWord().size() > 1) {  // Its name. An empty one ends a part's header.
      takeWord();
      std::uint32_t size = 0;
      std::memcpy(&size, take(sizeof size).data(), sizeof size);
      take(size);
    }
  } while (hasParts && !rest.starts_with('\0'));
}

// Channels that make a picture.
struct Layer {
  int part;
  std::string name;                 // With its part's.
  std::vector<std::string> colors;  // Red, green and blue, or one grey.
  std::string alpha;                // The part may not have it.
};

void addColorLayers(const Imf::Header& header, int part, std::vector<Layer>& layers) {
  const Imf::ChannelList& channels = header.channels();
  for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
    const std::string name = channel.name();
    const std::string prefix = name.substr(0, name.rfind('.') + 1);
    const std::string_view last = std::string_view(name).substr(prefix.size());
    if (last != "R" && last != "r") continue;
    const auto sibling = [&](std::size_t c) { return prefix + (last == "R" ? "RGBA" : "rgba")[c]; };
    if (channels.findChannel(sibling(1)) == nullptr || channels.findChannel(sibling(2)) == nullptr)
      continue;
    const std::string layer = !prefix.empty()    ? prefix.substr(0, prefix.size() - 1)
                              : header.hasName() ? header.name()
                                                 : "";
    layers.push_back({part, layer, {name, sibling(1), sibling(2)}, sibling(3)});
  }
}

bool isPlain(const Layer& layer) { return layer.colors.front() == "R"; }

// What renderers call the finished picture, among its passes.
bool isFinalPicture(const Layer& layer) {
  constexpr auto kUsual =
      std::to_array<std::string_view>({"combined", "beauty", "rgba", "rgb", "finalimage"});
  return std::ranges::count(kUsual, lowerCase(layer.name.substr(layer.name.rfind('.') + 1))) != 0;
}

Layer greyLayerOf(const InputFile& file, const Imf::ChannelList& channels) {
  std::vector<std::string> names;
  for (auto channel = channels.begin(); channel != channels.end(); ++channel)
    names.emplace_back(channel.name());
  if (names.size() == 1) return {0, "", names, ""};
  if (names == std::vector<std::string>{"A", "Y"}) return {0, "", {"Y"}, "A"};
  failIn(file.path, fmt::format("expected channels R, G and B, or a single one, but it has {}",
                                printable(fmt::to_string(fmt::join(names, ", ")))));
}

Layer chooseLayer(const InputFile& file, const Imf::MultiPartInputFile& exr) {
  std::vector<Layer> layers;
  for (int part = 0; part < exr.parts(); ++part) addColorLayers(exr.header(part), part, layers);
  if (layers.empty()) return greyLayerOf(file, exr.header(0).channels());
  if (layers.size() == 1) return layers.front();
  for (const auto suits : {isPlain, isFinalPicture}) {
    if (std::ranges::count_if(layers, suits) == 1) return *std::ranges::find_if(layers, suits);
  }
  std::vector<std::string> names(layers.size());
  std::ranges::transform(layers, names.begin(),
                         [](const Layer& layer) { return inQuotes(layer.name); });
  failIn(file.path, fmt::format("any of its layers {} may be the frame; save that one alone",
                                fmt::join(names, ", ")));
}

bool changesValues(Imf::Compression compression, Imf::PixelType type) {
  if (compression == Imf::PXR24_COMPRESSION) return type == Imf::FLOAT;
  if (compression == Imf::B44_COMPRESSION || compression == Imf::B44A_COMPRESSION)
    return type == Imf::HALF;
  return compression == Imf::DWAA_COMPRESSION || compression == Imf::DWAB_COMPRESSION;
}

ImageSize checkedWindowSize(const InputFile& file, const Imath::Box2i& window) {
  const auto side = [](std::int64_t first, std::int64_t last) {
    return static_cast<int>(std::clamp<std::int64_t>(last - first + 1, 0, 1 << 30));
  };
  const ImageSize size{side(window.min.x, window.max.x), side(window.min.y, window.max.y)};
  checkFrameSize(file, size);
  return size;
}

// The picture is the display window. Where the file stores no pixel, it is black and clear.
std::vector<glm::vec4> displayed(const std::vector<glm::vec4>& stored, const Imath::Box2i& data,
                                 const Imath::Box2i& display, glm::vec4 blank) {
  std::vector<glm::vec4> floats;
  for (int y = display.min.y; y <= display.max.y; ++y) {
    for (int x = display.min.x; x <= display.max.x; ++x) {
      const auto at = [&] { return (y - data.min.y) * (data.size().x + 1) + (x - data.min.x); };
      floats.push_back(data.intersects(Imath::V2i(x, y)) ? stored[static_cast<unsigned>(at())]
                                                         : blank);
    }
  }
  return floats;
}

Capture readLayer(const InputFile& file, Imf::MultiPartInputFile& exr, const Layer& layer) {
  const Imf::Header& header = exr.header(layer.part);
  const Imath::Box2i data = header.dataWindow();
  const ImageSize storedSize = checkedWindowSize(file, data);
  const ImageSize size = checkedWindowSize(file, header.displayWindow());
  if (!exr.partComplete(layer.part)) failIn(file.path, "the file is cut short");
  checkRoom(file, storedSize, 1.0 / 128);  // Deflate leaves a half at least 1/65 of a bit.

  const bool hasAlpha = header.channels().findChannel(layer.alpha) != nullptr;
  const glm::vec4 blank(0, 0, 0, hasAlpha ? 0 : 1);
  std::vector<glm::vec4> floats(static_cast<unsigned>(storedSize.width * storedSize.height), blank);
  Imf::FrameBuffer buffer;
  Precision precision = Precision::Float;
  const auto want = [&](const std::string& name, int c) {
    const Imf::PixelType type = header.channels()[name].type;
    if (changesValues(header.compression(), type))
      failIn(file.path, "its lossy compression changes pixels; save the frame with ZIP or PIZ");
    if (type == Imf::HALF) precision = Precision::Half;
    buffer.insert(name, Imf::Slice::Make(Imf::FLOAT, &floats[0][c], data, sizeof(glm::vec4)));
  };
  for (int c = 0; const std::string& name : layer.colors) want(name, c++);
  if (hasAlpha) want(layer.alpha, 3);
  Imf::InputPart part(exr, layer.part);
  part.setFrameBuffer(buffer);
  part.readPixels(data.min.y, data.max.y);

  for (glm::vec4& pixel : std::span(floats).first(layer.colors.size() == 1 ? floats.size() : 0))
    pixel.g = pixel.b = pixel.r;
  if (size.width != storedSize.width || size.height != storedSize.height)
    floats = displayed(floats, data, header.displayWindow(), blank);
  return captureOfFloats(size, std::move(floats), precision, hasAlpha);
}

}  // namespace

Capture readExr(const InputFile& file) {
  checkAttributeSizes(file);
  try {
    MemoryInput input(file.bytes);
    Imf::MultiPartInputFile exr(input, /*numThreads=*/0, /*reconstructChunkOffsetTable=*/false);
    return readLayer(file, exr, chooseLayer(file, exr));
  } catch (const Iex::BaseExc& error) {
    failIn(file.path, "it is broken or cut short: " + printable(error.what()));
  } catch (
      const std::logic_error& error) {  // OpenEXR passes a wild count on to the standard library.
    failIn(file.path, "it is broken: " + printable(error.what()));
  }
}

}  // namespace goldrast::io
