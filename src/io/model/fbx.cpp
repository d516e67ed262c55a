// Refuses the FBX files that Assimp 5.2.5 crashes on or fills up with zeros.
#include <isa-l/igzip_lib.h>

#include <cstring>
#include <memory>

#include "io/model/formats.hpp"
#include "io/model/nesting.hpp"

namespace goldrast {
namespace {

class BinaryChecker {
 public:
  explicit BinaryChecker(const InputFile& file) : file_(file), rest_(file.bytes) {}

  void checkRecords() {
    take(23);
    const std::size_t wordSize = number(4) >= 7500 ? 8 : 4;
    for (std::size_t depth = 0;;) {
      const std::size_t end = number(wordSize);
      const std::size_t properties = number(wordSize);
      take(wordSize);
      take(number(1));  // Its name.
      // A record of zeros ends each list of records.
      if (end == 0 && depth-- == 0) return;
      for (std::size_t i = 0; i < properties; ++i) checkProperty();
      if (end > file_.bytes.size() - rest_.size()) checkDepth(file_, ++depth);
      if (rest_.empty()) return;
    }
  }

 private:
  std::string_view take(std::size_t size) {
    if (size > rest_.size()) failIn(file_.path, "the file is broken or cut short");
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  std::size_t number(std::size_t size) {
    std::uint64_t value = 0;
    std::memcpy(&value, take(size).data(), size);
    return value;
  }

  // A capital letter is one value, and a small one an array of them.
  void checkProperty() {
    const std::string_view type = take(1);
    const auto isOneOf = [&](std::string_view types) { return types.find(type) != types.npos; };
    const std::size_t size = isOneOf("DLdl") ? 8 : isOneOf("FIfi") ? 4 : isOneOf("Y") ? 2 : 1;
    if (!isOneOf("bcdfil")) {
      take(isOneOf("RS") ? number(4) : size);
      return;
    }
    const std::size_t claimed = size * number(4);
    const bool isPacked = number(4) == 1;
    const std::string_view stored = take(number(4));
    if (isPacked && !unpacksTo(stored, claimed))
      failIn(file_.path, "an array is damaged, or holds fewer values than it counts");
  }

  bool unpacksTo(std::string_view packed, std::size_t size) {
    isal_inflate_init(stream_.get());
    stream_->crc_flag = ISAL_ZLIB;
    stream_->next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(packed.data()));
    stream_->avail_in = static_cast<std::uint32_t>(packed.size());
    std::size_t unpacked = 0;
    do {
      stream_->next_out = scratch_.data();
      stream_->avail_out = static_cast<std::uint32_t>(scratch_.size());
      if (isal_inflate(stream_.get()) < 0) return false;
      unpacked += scratch_.size() - stream_->avail_out;
    } while (stream_->avail_out == 0 && unpacked < size);
    return unpacked >= size;
  }

  const InputFile& file_;
  std::string_view rest_;
  std::unique_ptr<inflate_state> stream_ = std::make_unique<inflate_state>();
  std::vector<std::uint8_t> scratch_ = std::vector<std::uint8_t>(std::size_t{1} << 18U);
};

}  // namespace

void checkFbx(const InputFile& file) {
  if (file.bytes.starts_with("Kaydara FBX Binary")) {
    BinaryChecker(file).checkRecords();
  } else {
    checkBraces(file);
  }
}

}  // namespace goldrast
