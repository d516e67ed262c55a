// stb lays the file out, and ISA-L does the deflate and the checksums, which are most of the time.
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <cstdlib>
#include <memory>
#include <vector>

#include "goldrast/files.hpp"
#include "io/file.hpp"

namespace {

// stb frees the result.
unsigned char* deflateWithIsal(unsigned char* data, int size, int* deflatedSize, int /*quality*/) {
  const auto inputSize = static_cast<std::uint32_t>(size);
  const std::uint32_t room = inputSize + inputSize / 1000 + 1024;  // Enough for stored blocks.
  std::vector<std::uint8_t> scratch(ISAL_DEF_LVL1_DEFAULT);
  const auto stream = std::make_unique<isal_zstream>();
  auto* const deflated = static_cast<unsigned char*>(std::malloc(room));
  isal_deflate_stateless_init(stream.get());
  stream->gzip_flag = IGZIP_ZLIB;
  stream->level = 1;
  stream->level_buf = scratch.data();
  stream->level_buf_size = static_cast<std::uint32_t>(scratch.size());
  stream->next_in = data;
  stream->avail_in = inputSize;
  stream->next_out = deflated;
  stream->avail_out = room;
  stream->end_of_stream = 1;
  if (deflated == nullptr || isal_deflate_stateless(stream.get()) != COMP_OK) {
    std::free(deflated);
    return nullptr;
  }
  *deflatedSize = static_cast<int>(stream->total_out);
  return deflated;
}

}  // namespace

#define STBIW_ZLIB_COMPRESS deflateWithIsal
#define STBIW_CRC32(data, size) crc32_gzip_refl(0, (data), static_cast<std::uint64_t>(size))
#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

namespace goldrast {

void writePng(const Image& image, const std::filesystem::path& file,
              std::span<const std::filesystem::path> inputs) {
  constexpr int kUpFilter = 2;  // Trying all five on each row would take longer than the rest.
  [[maybe_unused]] static const int kFilter = stbi_write_force_png_filter = kUpFilter;

  if (image.width < 1 || image.height < 1 || image.width > kMaxImageSide ||
      image.height > kMaxImageSide ||
      std::ssize(image.pixels) != std::int64_t{image.width} * image.height) {
    failIn(file, "the image's width and height do not match its pixels");
  }
  const unsigned char* pixels = &image.pixels.front().r;
  std::vector<unsigned char> opaque;
  if (!image.hasAlpha) {
    opaque.resize(3 * image.pixels.size());
    unsigned char* next = opaque.data();
    for (const Rgba8 pixel : image.pixels) {
      *next++ = pixel.r;
      *next++ = pixel.g;
      *next++ = pixel.b;
    }
    pixels = opaque.data();
  }
  int size = 0;
  const std::unique_ptr<unsigned char, decltype(&std::free)> png(
      stbi_write_png_to_mem(pixels, 0, image.width, image.height, image.hasAlpha ? 4 : 3, &size),
      &std::free);
  if (!png) failIn(file, "not enough memory to encode it");
  writeFile(file, {png.get(), static_cast<std::size_t>(size)}, inputs);
}

}  // namespace goldrast
