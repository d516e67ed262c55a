// Frames that something else drew. Each function throws Error for a frame that is not whole.
#pragma once

#include <cstddef>
#include <filesystem>
#include <glm/vec4.hpp>
#include <span>
#include <vector>

#include "goldrast/image.hpp"
#include "goldrast/scene.hpp"

namespace goldrast {

/// What a frame's render target held.
enum class Precision {
  Codes,  ///< 8 bits a channel, in the scene's encoding.
  Half,   ///< 16-bit floats, linear.
  Float,  ///< 32-bit floats, linear.
};

struct Capture {
  /// For floats too, where it serves only to be looked at.
  Image image;
  Precision precision = Precision::Codes;
  /// If the precision is Codes, it is empty, unless the file had more than 8 bits. It then holds
  /// the codes before they were rounded, which only compare() reads.
  std::vector<glm::vec4> floats{};

  /// The codes, or the floats.
  [[nodiscard]] glm::vec4 valueAt(std::size_t pixel) const {
    if (precision != Precision::Codes) return floats[pixel];
    const Rgba8 codes = image.pixels[pixel];
    return {codes.r, codes.g, codes.b, codes.a};
  }
};

enum class RawFormat { Rgba8, Bgra8, Rgb8, Bgr8, Rgba16f, Rgba32f };

enum class RowOrder {
  TopFirst,
  BottomFirst,  ///< As glReadPixels gives them.
};

struct RawLayout {
  ImageSize size;
  RawFormat format = RawFormat::Rgba8;
  std::size_t rowPitch = 0;  ///< Bytes from one row to the next. 0 means no padding.
  RowOrder rows = RowOrder::TopFirst;
};

/// Copies a buffer that was read back from a GPU. The last row's padding may be missing. If the
/// layout has a row pitch, the buffer may also be longer than its rows.
Capture captureFromBuffer(std::span<const std::byte> bytes, const RawLayout& layout);

inline Capture captureFromBuffer(const void* mapped, std::size_t bytes, const RawLayout& layout) {
  return captureFromBuffer({static_cast<const std::byte*>(mapped), bytes}, layout);
}

Capture loadRawCapture(const std::filesystem::path& file, const RawLayout& layout);

/// Reads PNG, BMP, TGA, PPM, EXR or PFM. Values count as they are stored, whatever a gamma or
/// profile says, and 16-bit ones are judged as the nearest 8-bit codes.
Capture loadCapture(const std::filesystem::path& file);

/// How two frames differ. Errors are in 8-bit codes, with fractions for frames of more bits.
/// Alpha counts if either frame has it: the other is opaque.
struct Difference {
  std::size_t pixels;
  std::size_t differing;
  double largestError;
  double meanError;           ///< Over all pixels and channels.
  double psnr;                ///< In dB. Infinite for equal frames.
  std::vector<float> errors;  ///< The largest of each pixel.
};

/// The frames have one size, and are both codes or both floats.
Difference compare(const Capture& a, const Capture& b);

}  // namespace goldrast
