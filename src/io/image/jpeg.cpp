// stb's JPEG decoder writes out of bounds on damaged tables, and paints over missing data.
#include <fmt/core.h>
#include <turbojpeg.h>

#include <algorithm>
#include <array>
#include <memory>

#include "io/image/formats.hpp"

namespace goldrast::io {
namespace {

// Any other warning means that some pixels were made up.
bool isHarmless(std::string_view warning) {
  return std::ranges::any_of(std::array{"extraneous bytes", "JFIF revision", "SOS parameters"},
                             [&](const char* part) { return warning.find(part) != warning.npos; });
}

}  // namespace

bool isJpeg(const InputFile& file) { return file.bytes.starts_with("\xFF\xD8\xFF"); }

Image readJpeg(const InputFile& file) {
  const std::unique_ptr<void, int (*)(tjhandle)> decoder(tjInitDecompress(), tjDestroy);
  if (!decoder) throw std::bad_alloc();
  const auto check = [&](int status) {
    if (status == 0) return;
    const std::string_view reason = tjGetErrorStr2(decoder.get());
    if (tjGetErrorCode(decoder.get()) == TJERR_WARNING && isHarmless(reason)) {
      // Only the first warning is reported, so this one may hide a missing end marker.
      if (file.bytes.find("\xFF\xD9", file.bytes.rfind("\xFF\xDA")) != std::string::npos) return;
    }
    if (reason.starts_with("Unsupported")) throw UnreadableFile(file.path, reason);
    failIn(file.path, fmt::format("it is broken or cut short: {}", reason));
  };
  const auto* const bytes = reinterpret_cast<const unsigned char*>(file.bytes.data());
  ImageSize size{0, 0};
  int subsampling = 0;
  int space = 0;
  check(tjDecompressHeader3(decoder.get(), bytes, file.bytes.size(), &size.width, &size.height,
                            &subsampling, &space));
  checkFrameSize(file, size);
  checkRoom(file, size, 1.0 / 64);  // Each block has at least one code.

  const bool hasInks = space == TJCS_CMYK || space == TJCS_YCCK;
  Image image{size.width, size.height, false,
              std::vector<Rgba8>(static_cast<unsigned>(size.width * size.height))};
  check(tjDecompress2(decoder.get(), bytes, file.bytes.size(),
                      reinterpret_cast<unsigned char*>(image.pixels.data()), size.width, 0,
                      size.height, hasInks ? TJPF_CMYK : TJPF_RGBA,
                      TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS));
  for (Rgba8& pixel : std::span(image.pixels).first(hasInks ? image.pixels.size() : 0)) {
    // Adobe stores what each ink leaves of the light, with black last.
    const auto left = [&](unsigned ink) { return toCode(ink * pixel.a, 255 * 255); };
    pixel = {left(pixel.r), left(pixel.g), left(pixel.b), 255};
  }
  return image;
}

}  // namespace goldrast::io
