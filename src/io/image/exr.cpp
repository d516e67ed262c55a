#include <tinyexr.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "goldrast/error.hpp"
#include "goldrast/files.hpp"
#include "io/image/formats.hpp"
#include "picture/buffer.hpp"
#include "picture/check.hpp"

namespace goldrast {
namespace {

void check(const InputFile& file, int status, const char* message) {
  const std::string reason = message != nullptr ? message : "unknown error";
  if (message != nullptr) FreeEXRErrorMessage(message);
  if (status != TINYEXR_SUCCESS)
    failIn(file.path, "it is broken, cut short or lossily compressed: " + inQuotes(reason));
}

}  // namespace

Capture readExr(const InputFile& file) {
  const auto* const bytes = reinterpret_cast<const unsigned char*>(file.bytes.data());
  EXRVersion version{};
  check(file, ParseEXRVersionFromMemory(&version, bytes, file.bytes.size()), nullptr);
  EXRHeader header;
  InitEXRHeader(&header);
  const std::unique_ptr<EXRHeader, int (*)(EXRHeader*)> freeHeader(&header, FreeEXRHeader);
  const char* message = nullptr;
  int status = ParseEXRHeaderFromMemory(&header, &version, bytes, file.bytes.size(), &message);
  check(file, status, message);
  const auto side = [](std::int64_t first, std::int64_t last) {
    return static_cast<int>(std::clamp<std::int64_t>(last - first + 1, 0, 1 << 30));
  };
  ImageSize size{side(header.data_window.min_x, header.data_window.max_x),
                 side(header.data_window.min_y, header.data_window.max_y)};
  checkFrameSize(file, size);

  bool half = false;
  bool hasAlpha = false;
  for (const EXRChannelInfo& channel :
       std::span(header.channels, static_cast<std::size_t>(header.num_channels))) {
    const std::string_view name = channel.name;
    hasAlpha |= name == "A";
    half |= name.size() == 1 && channel.pixel_type == TINYEXR_PIXELTYPE_HALF;
  }
  float* values = nullptr;
  message = nullptr;
  status =
      LoadEXRFromMemory(&values, &size.width, &size.height, bytes, file.bytes.size(), &message);
  const std::unique_ptr<float, void (*)(void*)> freeValues(values, std::free);
  check(file, status, message);
  std::vector<glm::vec4> floats(static_cast<unsigned>(size.width * size.height));
  for (std::size_t i = 0; i < floats.size(); ++i)
    floats[i] = {values[4 * i], values[4 * i + 1], values[4 * i + 2], values[4 * i + 3]};
  return captureOfFloats(size, std::move(floats), half ? Precision::Half : Precision::Float,
                         hasAlpha);
}

std::string encodeExr(const FloatImage& image) {
  checkPixels(image);
  // EXR lists channels in alphabetical order.
  const std::string_view names = image.hasAlpha ? "ABGR" : "BGR";
  std::vector<EXRChannelInfo> channels(names.size());
  std::vector<std::vector<float>> planes(names.size());
  std::vector<unsigned char*> starts;
  for (std::size_t c = 0; c < names.size(); ++c) {
    channels[c].name[0] = names[c];
    planes[c].reserve(image.pixels.size());
    for (const glm::vec4& pixel : image.pixels)
      planes[c].push_back(pixel[static_cast<int>(names.size() - 1 - c)]);
    starts.push_back(reinterpret_cast<unsigned char*>(planes[c].data()));
  }
  std::vector<int> types(names.size(), TINYEXR_PIXELTYPE_FLOAT);
  EXRHeader header;
  InitEXRHeader(&header);
  header.num_channels = static_cast<int>(names.size());
  header.channels = channels.data();
  header.pixel_types = header.requested_pixel_types = types.data();
  header.compression_type =
      TINYEXR_COMPRESSIONTYPE_NONE;  // ZIP would take longer than drawing, many times over.
  EXRImage exr;
  InitEXRImage(&exr);
  exr.num_channels = header.num_channels;
  exr.images = starts.data();
  exr.width = image.width;
  exr.height = image.height;
  unsigned char* bytes = nullptr;
  const std::size_t size = SaveEXRImageToMemory(&exr, &header, &bytes, nullptr);
  const std::unique_ptr<unsigned char, void (*)(void*)> freeBytes(bytes, std::free);
  if (size == 0) throw Error("cannot encode the image as EXR");
  return {reinterpret_cast<const char*>(bytes), size};
}

}  // namespace goldrast
