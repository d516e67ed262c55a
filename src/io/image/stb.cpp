#include <fmt/core.h>
#include <isa-l/crc.h>

#include <algorithm>
#include <climits>
#include <cstring>
#include <memory>

#include "io/image/formats.hpp"

#define STBI_ONLY_PNG
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#ifndef __clang_analyzer__  // Its code is not ours to lint.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb/stb_image.h>

namespace goldrast {
namespace {

// stb takes the missing end of a BMP or TGA for zeros, so this notes when it asks for too much.
struct Source {
  std::string_view rest;
  const char* stbBuffer = nullptr;  // Refilling this may ask for more than is needed.
  bool overran = false;

  static int read(void* user, char* to, int size) {
    Source& source = *static_cast<Source*>(user);
    if (source.stbBuffer == nullptr) source.stbBuffer = to;
    const std::size_t count = source.rest.copy(to, static_cast<std::size_t>(size));
    source.rest.remove_prefix(count);
    source.overran |= to == source.stbBuffer ? count == 0 : count < static_cast<std::size_t>(size);
    return static_cast<int>(count);
  }

  static void skip(void* user, int size) {
    Source& source = *static_cast<Source*>(user);
    source.rest.remove_prefix(std::min(static_cast<std::size_t>(size), source.rest.size()));
  }

  static int atEnd(void* user) { return static_cast<Source*>(user)->rest.empty() ? 1 : 0; }
};

constexpr stbi_io_callbacks kCallbacks{Source::read, Source::skip, Source::atEnd};

bool isPng(const InputFile& file) { return file.bytes.starts_with("\x89PNG"); }

bool isBmp(const InputFile& file) { return file.bytes.starts_with("BM"); }

std::size_t byteAt(const InputFile& file, std::size_t offset) {
  if (offset >= file.bytes.size()) failIn(file.path, "the file is cut short");
  return static_cast<unsigned char>(file.bytes[offset]);
}

std::size_t bigEndianAt(const InputFile& file, std::size_t offset) {
  std::size_t value = 0;
  for (std::size_t i = 0; i < 4; ++i) value = value << 8U | byteAt(file, offset + i);
  return value;
}

double leastBitsOfAPixel(const InputFile& file, int channels) {
  if (isPng(file)) {
    constexpr double kBestDeflate = 1032;
    const bool hasPalette = byteAt(file, 25) == 3;
    return static_cast<double>(byteAt(file, 24)) * (hasPalette ? 1 : channels) / kBestDeflate;
  }
  if (isBmp(file)) return static_cast<double>(byteAt(file, byteAt(file, 14) == 12 ? 24 : 28));
  const auto tgaBits = static_cast<double>(byteAt(file, 16));
  return byteAt(file, 2) >= 8 ? (8 + tgaBits) / 128 : tgaBits;  // A run has up to 128 pixels.
}

// stb reads no checksums, so a damaged file would get a verdict.
void checkPngChunks(const InputFile& file) {
  for (std::size_t start = 8;;) {
    const std::size_t size = bigEndianAt(file, start);
    const std::size_t checksum = bigEndianAt(file, start + 8 + size);
    const std::string_view chunk = std::string_view(file.bytes).substr(start + 4, size + 4);
    if (crc32_gzip_refl(0, reinterpret_cast<const unsigned char*>(chunk.data()), chunk.size()) !=
        checksum)
      failIn(file.path, "the file is damaged: a checksum is wrong");
    if (chunk.starts_with("IEND")) return;
    start += size + 12;
  }
}

ImageSize checkedSizeOf(const InputFile& file) {
  if (isPng(file)) {  // stb gives no size for a huge one.
    const auto side = [&](std::size_t at) {
      return static_cast<int>(bigEndianAt(file, at) & INT_MAX);
    };
    checkFrameSize(file, {side(16), side(20)});
    checkPngChunks(file);
  }
  ImageSize size{0, 0};
  int channels = 0;
  Source header{file.bytes};
  if (stbi_info_from_callbacks(&kCallbacks, &header, &size.width, &size.height, &channels) == 0) {
    if (header.overran || isPng(file)) failIn(file.path, "its header is broken or cut short");
    throw UnreadableFile(file.path, "its header is broken, or of a kind that is not supported");
  }
  // A BMP's is negative if its top row comes first.
  size.height = std::abs(std::max(size.height, -INT_MAX));
  checkFrameSize(file, size);
  checkRoom(file, size, leastBitsOfAPixel(file, channels));
  return size;
}

// stb ignores this bit of a TGA's header.
bool runsRightToLeft(const InputFile& file) {
  return !hasStbSignature(file) && (byteAt(file, 17) & 0x10U) != 0;
}

Capture decode(const InputFile& file, WideValues wideValues) {
  ImageSize size = checkedSizeOf(file);
  const std::size_t count = static_cast<unsigned>(size.width * size.height);
  int channels = 0;
  Source header{file.bytes};
  const bool wide = stbi_is_16_bit_from_callbacks(&kCallbacks, &header) != 0;

  Source source{file.bytes};
  const std::unique_ptr<void, void (*)(void*)> pixels(
      wide
          ? static_cast<void*>(stbi_load_16_from_callbacks(&kCallbacks, &source, &size.width,
                                                           &size.height, &channels, 4))
          : stbi_load_from_callbacks(&kCallbacks, &source, &size.width, &size.height, &channels, 4),
      stbi_image_free);
  if (source.overran) failIn(file.path, "the file is cut short");
  if (!pixels) {
    const char* const reason = stbi_failure_reason();
    failIn(file.path, fmt::format("cannot decode it: {}", reason != nullptr ? reason : "broken"));
  }

  Capture capture{{size.width, size.height, channels % 2 == 0, std::vector<Rgba8>(count)}};
  if (!wide) std::memcpy(capture.image.pixels.data(), pixels.get(), count * sizeof(Rgba8));
  if (wide && wideValues == WideValues::Kept) capture.floats.resize(count);
  for (std::size_t i = 0; wide && i < count; ++i) {
    const stbi_us* const values = static_cast<const stbi_us*>(pixels.get()) + 4 * i;
    const auto code = [&](int c) { return toCode(values[c], 65535); };
    capture.image.pixels[i] = {code(0), code(1), code(2), code(3)};
    for (int c = 0; c < 4 && !capture.floats.empty(); ++c)
      capture.floats[i][c] = toFineCode(values[c], 65535);
  }
  const auto width = static_cast<std::size_t>(size.width);
  for (std::size_t row = 0; row < count && runsRightToLeft(file); row += width)
    std::ranges::reverse(std::span(capture.image.pixels).subspan(row, width));
  return capture;
}

}  // namespace

bool hasStbSignature(const InputFile& file) { return isPng(file) || isBmp(file); }

Capture readWithStb(const InputFile& file, WideValues wideValues) {
  const std::optional<InputFile> tidied = isBmp(file) ? tidiedBmp(file) : std::nullopt;
  return decode(tidied ? *tidied : file, wideValues);
}

}  // namespace goldrast
