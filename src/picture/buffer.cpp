#include "picture/buffer.hpp"

#include <fmt/core.h>

#include <cstring>
#include <glm/gtc/packing.hpp>

#include "goldrast/error.hpp"
#include "picture/check.hpp"

namespace goldrast {
namespace {

std::size_t bytesPerPixel(RawFormat format) {
  switch (format) {
    case RawFormat::Rgb8:
    case RawFormat::Bgr8: return 3;
    case RawFormat::Rgba16f: return 8;
    case RawFormat::Rgba32f: return 16;
    case RawFormat::Rgba8:
    case RawFormat::Bgra8: break;
  }
  return 4;
}

Rgba8 codesAt(const std::byte* bytes, RawFormat format) {
  Rgba8 pixel{0, 0, 0, 255};
  std::memcpy(&pixel, bytes, bytesPerPixel(format));
  if (format == RawFormat::Bgra8 || format == RawFormat::Bgr8) std::swap(pixel.r, pixel.b);
  return pixel;
}

glm::vec4 floatsAt(const std::byte* bytes, RawFormat format) {
  glm::vec4 floats(0);
  std::uint64_t halves = 0;
  std::memcpy(format == RawFormat::Rgba32f ? static_cast<void*>(&floats) : &halves, bytes,
              bytesPerPixel(format));
  return format == RawFormat::Rgba32f ? floats : glm::unpackHalf4x16(halves);
}

std::size_t rowBytesOf(const RawLayout& layout) {
  return bytesPerPixel(layout.format) * static_cast<std::size_t>(layout.size.width);
}

std::size_t pitchOf(const RawLayout& layout) {
  return layout.rowPitch == 0 ? rowBytesOf(layout) : layout.rowPitch;
}

}  // namespace

void checkLayout(std::size_t bytes, const RawLayout& layout, Surplus surplus) {
  checkSize(layout.size);
  const auto height = static_cast<std::size_t>(layout.size.height);
  const std::size_t rowBytes = rowBytesOf(layout);
  const std::size_t pitch = pitchOf(layout);
  if (pitch < rowBytes)
    throw Error(fmt::format("a row has {} bytes, but the row pitch is only {}", rowBytes, pitch));
  if (pitch > (std::size_t{1} << 40U) || bytes < pitch * (height - 1) + rowBytes ||
      (bytes > pitch * height && surplus == Surplus::Refused)) {
    throw Error(
        fmt::format("{}x{} pixels with a row pitch of {} take {} bytes, but the frame has {}",
                    layout.size.width, height, pitch, pitch * height, bytes));
  }
}

Capture captureOfFloats(ImageSize size, std::vector<glm::vec4> floats, Precision precision,
                        bool hasAlpha) {
  Capture capture{{size.width, size.height, hasAlpha, {}}, precision, std::move(floats)};
  const auto code = [](float value) {
    return static_cast<std::uint8_t>(value > 0 ? std::lround(std::min(value, 1.0F) * 255) : 0);
  };
  capture.image.pixels.reserve(capture.floats.size());
  for (const glm::vec4& color : capture.floats)
    capture.image.pixels.push_back({code(color.r), code(color.g), code(color.b), code(color.a)});
  return capture;
}

Capture captureFromBuffer(std::span<const std::byte> bytes, const RawLayout& layout) {
  // Whoever states a pitch has it from an API, and those round their allocations up.
  checkLayout(bytes.size(), layout, layout.rowPitch == 0 ? Surplus::Refused : Surplus::Ignored);
  const auto height = static_cast<std::size_t>(layout.size.height);
  const std::size_t step = bytesPerPixel(layout.format);
  const std::size_t rowBytes = rowBytesOf(layout);
  Capture capture{{layout.size.width, layout.size.height, step != 3, {}}};
  if (step <= 4) capture.image.pixels.reserve(rowBytes / step * height);
  if (step > 4) capture.floats.reserve(rowBytes / step * height);
  for (std::size_t y = 0; y < height; ++y) {
    const std::byte* const row =
        &bytes[pitchOf(layout) * (layout.rows == RowOrder::TopFirst ? y : height - 1 - y)];
    for (std::size_t x = 0; x < rowBytes; x += step) {
      if (step <= 4) capture.image.pixels.push_back(codesAt(row + x, layout.format));
      if (step > 4) capture.floats.push_back(floatsAt(row + x, layout.format));
    }
  }
  if (step <= 4) return capture;
  return captureOfFloats(layout.size, std::move(capture.floats),
                         layout.format == RawFormat::Rgba16f ? Precision::Half : Precision::Float,
                         true);
}

}  // namespace goldrast
