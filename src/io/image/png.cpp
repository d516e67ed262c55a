// ISA-L does the deflate and the checksums. Rows go through it a strip at a time, which keeps them
// in the cache and needs no second copy of the picture.
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <memory>
#include <utility>
#include <vector>

#include "goldrast/error.hpp"
#include "goldrast/files.hpp"
#include "picture/check.hpp"

namespace goldrast {
namespace {

using Bytes = std::vector<std::uint8_t>;

constexpr std::size_t kStripBytes = std::size_t{128} << 10U;

void appendBigEndian(Bytes& bytes, std::size_t value) {
  for (const unsigned shift : {24U, 16U, 8U, 0U})
    bytes.push_back(static_cast<std::uint8_t>(value >> shift));
}

void appendChunk(Bytes& png, std::string_view type, std::span<const std::uint8_t> data) {
  appendBigEndian(png, data.size());
  const std::size_t start = png.size();
  png.insert(png.end(), type.begin(), type.end());
  png.insert(png.end(), data.begin(), data.end());
  appendBigEndian(png, crc32_gzip_refl(0, &png[start], png.size() - start));
}

Bytes headerOf(const Image& image) {
  constexpr std::uint8_t kRgb = 2;
  constexpr std::uint8_t kRgba = 6;
  Bytes header;
  appendBigEndian(header, static_cast<std::size_t>(image.width));
  appendBigEndian(header, static_cast<std::size_t>(image.height));
  // Bits a channel, colour type, and the defaults for compression, filters and interlacing.
  for (const std::uint8_t field : std::array<std::uint8_t, 5>{8, image.hasAlpha ? kRgba : kRgb})
    header.push_back(field);
  return header;
}

// Every row uses the Up filter: trying all five would take longer than the rest. Each pixel writes
// four bytes, and the next one overwrites the alpha if there is to be none.
void filterRow(std::span<const Rgba8> row, const Rgba8* above, std::size_t channels,
               std::uint8_t* out) {
  constexpr std::uint8_t kUpFilter = 2;
  using Four [[gnu::vector_size(4)]] = std::uint8_t;
  *out++ = kUpFilter;
  for (std::size_t x = 0; x < row.size(); ++x) {
    const Four difference = std::bit_cast<Four>(row[x]) - std::bit_cast<Four>(above[x]);
    std::memcpy(out + x * channels, &difference, sizeof difference);
  }
}

// One zlib stream, spread over IDAT chunks.
class PixelStream {
 public:
  explicit PixelStream(Bytes& png) : png_(png) {
    isal_deflate_init(stream_.get());
    stream_->gzip_flag = IGZIP_ZLIB;
    stream_->level = 1;
    stream_->level_buf = scratch_.data();
    stream_->level_buf_size = static_cast<std::uint32_t>(scratch_.size());
  }

  [[nodiscard]] bool write(std::span<std::uint8_t> bytes, bool last) {
    stream_->next_in = bytes.data();
    stream_->avail_in = static_cast<std::uint32_t>(bytes.size());
    stream_->end_of_stream = last ? 1 : 0;
    while (stream_->avail_in > 0 || (last && stream_->internal_state.state != ZSTATE_END)) {
      stream_->next_out = out_.data();
      stream_->avail_out = static_cast<std::uint32_t>(out_.size());
      if (isal_deflate(stream_.get()) != COMP_OK) return false;
      if (stream_->next_out != out_.data())
        appendChunk(png_, "IDAT", {out_.data(), stream_->next_out});
    }
    return true;
  }

 private:
  Bytes& png_;
  std::unique_ptr<isal_zstream> stream_ = std::make_unique<isal_zstream>();
  Bytes scratch_ = Bytes(ISAL_DEF_LVL1_DEFAULT);
  Bytes out_ = Bytes(kStripBytes / 2);
};

}  // namespace

std::string encodePng(const Image& image) {
  checkPixels(image);
  Bytes png{0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
  appendChunk(png, "IHDR", headerOf(image));

  const auto width = static_cast<std::size_t>(image.width);
  const std::size_t channels = image.hasAlpha ? 4 : 3;
  const std::vector<Rgba8> zeros(width);
  const Rgba8* above = zeros.data();
  Bytes strip(kStripBytes + 1 + 4 * width);
  std::size_t filled = 0;
  PixelStream stream(png);
  for (std::span<const Rgba8> rest = image.pixels; !rest.empty();) {
    filterRow(rest.first(width), above, channels, &strip[filled]);
    filled += 1 + channels * width;
    above = rest.data();
    rest = rest.subspan(width);
    if (filled < kStripBytes && !rest.empty()) continue;
    if (!stream.write(std::span(strip).first(std::exchange(filled, 0)), rest.empty()))
      throw Error("cannot compress the image");
  }
  appendChunk(png, "IEND", {});
  return {png.begin(), png.end()};
}

void writePng(const Image& image, const std::filesystem::path& file,
              std::span<const std::filesystem::path> inputs) {
  writeFile(file, encodePng(image), inputs);
}

}  // namespace goldrast
