// stb refuses a BMP with a gap before its pixels or with its masks in a short header, and drops the
// last four colours of an OS/2 palette.
#include <algorithm>
#include <cstring>

#include "io/image/formats.hpp"

namespace goldrast {
namespace {

// Where the fields are.
constexpr std::size_t kPixelsStart = 10;
constexpr std::size_t kHeader = 14;  // It starts with its size.
constexpr std::size_t kCoreBits = 24;
constexpr std::size_t kBits = 28;
constexpr std::size_t kCompression = 30;

// The headers' sizes.
constexpr std::size_t kCore = 12;
constexpr std::size_t kInfo = 40;
constexpr std::size_t kWithMasks = 52;
constexpr std::size_t kWithAlphaMask = 56;
constexpr std::size_t kVersion4 = 108;

template <typename Number>
std::size_t numberAt(const InputFile& file, std::size_t offset) {
  Number number = 0;
  if (file.bytes.size() < offset + sizeof number) failIn(file.path, "the file is cut short");
  std::memcpy(&number, &file.bytes[offset], sizeof number);
  return number;
}

void setNumber(std::string& bytes, std::size_t offset, std::size_t value) {
  const auto number = static_cast<std::uint32_t>(value);
  std::memcpy(&bytes[offset], &number, sizeof number);
}

// Of the palette at its largest, or of the masks that follow the header.
std::size_t tableSizeOf(const InputFile& file, std::size_t header) {
  const std::size_t bits = numberAt<std::uint16_t>(file, header == kCore ? kCoreBits : kBits);
  if (bits <= 8) return (header == kCore ? std::size_t{3} : std::size_t{4}) << bits;
  constexpr std::size_t kBitFields = 3;
  return header == kInfo && numberAt<std::uint32_t>(file, kCompression) == kBitFields ? 12 : 0;
}

}  // namespace

std::optional<InputFile> tidiedBmp(const InputFile& file) {
  const std::size_t start = numberAt<std::uint32_t>(file, kPixelsStart);
  const std::size_t header = numberAt<std::uint32_t>(file, kHeader);
  if (header < kCore || start < kHeader + header) return std::nullopt;  // stb refuses it.
  if (start > file.bytes.size()) failIn(file.path, "the file is cut short");
  const std::size_t table = std::min(tableSizeOf(file, header), start - kHeader - header);
  const bool isShort = header == kWithMasks || header == kWithAlphaMask;
  const bool hasCorePalette = header == kCore && table != 0;
  if (start == kHeader + header + table && !isShort && !hasCorePalette) return std::nullopt;

  std::string bytes = file.bytes.substr(0, kHeader + header);
  if (isShort) bytes.resize(kHeader + kVersion4);
  setNumber(bytes, kHeader, bytes.size() - kHeader);
  bytes.append(file.bytes, kHeader + header, table);
  if (hasCorePalette) bytes.append(12, '\0');
  setNumber(bytes, kPixelsStart, bytes.size());
  bytes.append(file.bytes, start);
  return InputFile(file.path, std::move(bytes));
}

}  // namespace goldrast
