#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfOutputFile.h>

#include "goldrast/files.hpp"
#include "picture/check.hpp"

namespace goldrast {
namespace {

class MemoryOutput final : public Imf::OStream {
 public:
  explicit MemoryOutput(std::string& bytes) : OStream("EXR"), bytes_(bytes) {}

  void write(const char* from, int count) override {
    const auto size = static_cast<std::size_t>(count);
    bytes_.replace(next_, size, from, size);
    next_ += size;
  }

  std::uint64_t tellp() override { return next_; }
  void seekp(std::uint64_t position) override { next_ = position; }

 private:
  std::string& bytes_;
  std::uint64_t next_ = 0;
};

void write(const FloatImage& image, std::string& bytes) {
  Imf::Header header(image.width, image.height);
  header.compression() =
      Imf::NO_COMPRESSION;  // ZIP would take longer than drawing, many times over.
  Imf::FrameBuffer buffer;
  for (int c = 0; c < (image.hasAlpha ? 4 : 3); ++c) {
    const std::string name(1, "RGBA"[c]);
    header.channels().insert(name, Imf::Channel(Imf::FLOAT));
    buffer.insert(name, Imf::Slice::Make(Imf::FLOAT, &image.pixels[0][c], header.dataWindow(),
                                         sizeof(glm::vec4)));
  }
  MemoryOutput output(bytes);
  Imf::OutputFile file(output, header, /*numThreads=*/0);  // Its destructor ends the file.
  file.setFrameBuffer(buffer);
  file.writePixels(image.height);
}

}  // namespace

std::string encodeExr(const FloatImage& image) {
  checkPixels(image);
  constexpr std::size_t kRoomForHeader = 1024;
  std::string bytes;
  // Each row also has its offset, its number and its size.
  bytes.reserve(kRoomForHeader +
                sizeof(glm::vec4) * (image.pixels.size() + static_cast<std::size_t>(image.height)));
  write(image, bytes);
  return bytes;
}

}  // namespace goldrast
