// The readers of frames and textures. Each refuses a file that is cut short.
#pragma once

#include <optional>

#include "goldrast/capture.hpp"
#include "io/file.hpp"

namespace goldrast {

/// True for PNG and BMP. TGA has no signature.
bool hasStbSignature(const InputFile& file);
/// Whether a file of more than 8 bits also fills Capture::floats.
enum class WideValues { Rounded, Kept };
/// PNG, BMP and TGA.
Capture readWithStb(const InputFile& file, WideValues wideValues);
/// The same picture, laid out as stb needs it. Nothing if it already is.
std::optional<InputFile> tidiedBmp(const InputFile& file);
bool isJpeg(const InputFile& file);
Image readJpeg(const InputFile& file);
/// PPM, PGM and PFM.
Capture readNetpbm(const InputFile& file);
Capture readExr(const InputFile& file);

/// Throws Error unless both sides are from 1 to kMaxImageSide.
void checkFrameSize(const InputFile& file, ImageSize size);

/// Throws Error if the file is too small for that many pixels. A decoder would first fill a
/// gigabyte.
void checkRoom(const InputFile& file, ImageSize size, double leastBitsOfAPixel);

/// In codes, with its fraction.
constexpr float toFineCode(unsigned value, unsigned greatest) {
  return static_cast<float>(255.0 * value / greatest);
}

/// To the nearest of 256 codes.
constexpr std::uint8_t toCode(unsigned value, unsigned greatest) {
  return static_cast<std::uint8_t>((value * 255 + greatest / 2) / greatest);
}

}  // namespace goldrast
