#include <fmt/core.h>

#include "io/image/formats.hpp"
#include "picture/buffer.hpp"
#include "picture/check.hpp"

namespace goldrast {
namespace {

Capture readCapture(const InputFile& input) {
  const std::string_view bytes = input.bytes;
  if (isJpeg(input))
    failIn(input.path,
           "it is a JPEG, whose lossy compression changes pixels; save the frame as PNG");
  if (bytes.starts_with("v/1\x01")) return readExr(input);
  if (hasStbSignature(input) || extensionOf(input.path) == ".tga")
    return readWithStb(input, WideValues::Kept);
  if (bytes.size() > 1 && bytes[0] == 'P' &&
      std::string_view("2356Ff").find(bytes[1]) != std::string_view::npos)
    return readNetpbm(input);
  failIn(input.path,
         "expected a PNG, BMP, TGA, PPM, EXR or PFM file; a raw dump needs its format named");
}

}  // namespace

void checkFrameSize(const InputFile& file, ImageSize size) {
  blaming(file.path, [&] { checkSize(size); });
}

void checkRoom(const InputFile& file, ImageSize size, double leastBitsOfAPixel) {
  if (leastBitsOfAPixel * size.width * size.height <= 8 * static_cast<double>(file.bytes.size()))
    return;
  failIn(file.path, fmt::format("cut short: its {} bytes cannot hold {}x{} pixels",
                                file.bytes.size(), size.width, size.height));
}

Capture loadRawCapture(const std::filesystem::path& file, const RawLayout& layout) {
  return withinMemory(file, [&] {
    const InputFile input(file);
    blaming(file, [&] { checkLayout(input.bytes.size(), layout, Surplus::Refused); });
    return captureFromBuffer(std::as_bytes(std::span(input.bytes)), layout);
  });
}

Capture loadCapture(const std::filesystem::path& file) {
  return withinMemory(file, [&] { return readCapture(InputFile(file)); });
}

}  // namespace goldrast
