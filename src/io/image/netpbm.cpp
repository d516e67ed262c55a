// PPM, PGM and PFM. stb misreads 16-bit ones, and accepts any that is cut short.
#include <algorithm>
#include <bit>

#include "io/image/formats.hpp"
#include "io/words.hpp"
#include "picture/buffer.hpp"

namespace goldrast {
namespace {

// One white-space character ends the header, even if the data starts with more, or one CRLF if the
// header's other lines end so.
std::string_view dataAfter(const InputFile& file, const Words& words, std::size_t size) {
  const std::string_view header(file.bytes.data(), words.position());
  const std::string_view rest(words.position(), file.bytes.data() + file.bytes.size());
  const bool crlf = rest.starts_with("\r\n") &&
                    (header.find("\r\n") != std::string_view::npos || rest.size() == size + 2);
  const std::size_t start = crlf ? 2 : 1;
  if (rest.size() < start + size) failIn(file.path, "the file is cut short");
  if (rest.find_first_not_of("\r\n", start + size) != std::string_view::npos)
    failIn(file.path, "it holds more bytes than its header's size and format need");
  return rest.substr(start, size);
}

Capture readFloats(const InputFile& file, Words& words, ImageSize size, std::size_t channels) {
  const bool bigEndian = words.number<float>(words.anywhere()) > 0;
  const auto width = static_cast<std::size_t>(size.width);
  const auto height = static_cast<std::size_t>(size.height);
  const std::string_view data = dataAfter(file, words, 4 * channels * width * height);
  std::vector<glm::vec4> floats(width * height, glm::vec4(1));
  for (std::size_t i = 0; i < floats.size(); ++i) {
    const std::size_t stored =
        (height - 1 - i / width) * width + i % width;  // The bottom row is first.
    for (std::size_t c = 0; c < 3; ++c) {
      std::array<char, 4> bytes{};
      data.copy(bytes.data(), 4, 4 * (stored * channels + c % channels));
      if (bigEndian != (std::endian::native == std::endian::big)) std::ranges::reverse(bytes);
      floats[i][static_cast<int>(c)] = std::bit_cast<float>(bytes);
    }
  }
  return captureOfFloats(size, std::move(floats), Precision::Float, false);
}

Capture readCodes(const InputFile& file, Words& words, ImageSize size, std::size_t channels,
                  bool text) {
  const auto greatest = words.number<unsigned>(words.anywhere());
  if (greatest < 255 || greatest > 65535) words.fail("expected a greatest value from 255 to 65535");
  const std::size_t count = static_cast<unsigned>(size.width * size.height);
  std::string_view data =
      text ? "" : dataAfter(file, words, count * channels * (greatest > 255 ? 2 : 1));
  const auto next = [&] {
    unsigned value = text ? words.number<unsigned>(words.anywhere()) : 0;
    for (unsigned left = text ? 0 : greatest; left > 0; left /= 256) {
      value = 256 * value + static_cast<unsigned char>(data.front());
      data.remove_prefix(1);
    }
    if (value > greatest) failIn(file.path, "a value is over the greatest that its header allows");
    return value;
  };
  Capture capture{{size.width, size.height, false, {}}};
  for (std::size_t i = 0; i < count; ++i) {
    const unsigned red = next();
    const unsigned green = channels == 1 ? red : next();
    const unsigned blue = channels == 1 ? red : next();
    capture.image.pixels.push_back(
        {toCode(red, greatest), toCode(green, greatest), toCode(blue, greatest), 255});
    if (greatest == 255) continue;
    capture.floats.emplace_back(toFineCode(red, greatest), toFineCode(green, greatest),
                                toFineCode(blue, greatest), 255);
  }
  // The last number may have lost digits.
  if (text && words.atEnd() && capture.image.pixels.back().b * 10U <= 255)
    failIn(file.path, "the file may be cut short; if it is whole, end its last line");
  return capture;
}

}  // namespace

Capture readNetpbm(const InputFile& file) {
  Words words(file, file.bytes);
  const char kind = words.anywhere()[1];
  const ImageSize size{words.number<int>(words.anywhere()), words.number<int>(words.anywhere())};
  checkFrameSize(file, size);
  const std::size_t channels = kind == '3' || kind == '6' || kind == 'F' ? 3 : 1;
  if (kind == 'F' || kind == 'f') return readFloats(file, words, size, channels);
  return readCodes(file, words, size, channels, kind <= '3');
}

}  // namespace goldrast
