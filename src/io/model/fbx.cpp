// Refuses the FBX files that Assimp 5.2.5 fills up with zeros, and passes the rest on to it.
#include <isa-l/igzip_lib.h>

#include <cstring>
#include <memory>

#include "io/model/assimp.hpp"
#include "io/model/formats.hpp"

namespace goldrast {
namespace {

// Assimp tells only of the textures that are in the slots that it knows.
bool namesFile(std::string_view record) {
  return record == "FileName" || record == "Filename" || record == "RelativeFilename";
}

void noteFilesOfText(const InputFile& file, LinkedFiles& links) {
  for (const std::string_view text : quotedTextsIn(file.bytes)) {
    std::string_view before(file.bytes.data(), text.data() - 1);
    before = before.substr(0, before.find_last_not_of(": \t") + 1);
    if (namesFile(before.substr(before.find_last_of(" \t\r\n{\"") + 1)))
      links.noteName(text, file.path);
  }
}

class BinaryChecker {
 public:
  BinaryChecker(const InputFile& file, LinkedFiles& links)
      : file_(file), links_(links), rest_(file.bytes) {}

  void checkRecords() {
    take(23);
    const std::size_t wordSize = number(4) >= 7500 ? 8 : 4;
    for (std::size_t depth = 0;;) {
      const std::size_t end = number(wordSize);
      const std::size_t properties = number(wordSize);
      take(wordSize);
      const std::string_view name = take(number(1));
      // A record of zeros ends each list of records.
      if (end == 0 && depth-- == 0) return;
      for (std::size_t i = 0; i < properties; ++i) checkProperty(name);
      if (end > file_.bytes.size() - rest_.size()) ++depth;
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
  void checkProperty(std::string_view record) {
    const std::string_view type = take(1);
    const auto isOneOf = [&](std::string_view types) { return types.find(type) != types.npos; };
    const std::size_t size = isOneOf("DLdl") ? 8 : isOneOf("FIfi") ? 4 : isOneOf("Y") ? 2 : 1;
    if (!isOneOf("bcdfil")) {
      const std::string_view value = take(isOneOf("RS") ? number(4) : size);
      if (type == "S" && namesFile(record)) links_.noteName(value, file_.path);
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
  LinkedFiles& links_;
  std::string_view rest_;
  std::unique_ptr<inflate_state> stream_ = std::make_unique<inflate_state>();
  std::vector<std::uint8_t> scratch_ = std::vector<std::uint8_t>(std::size_t{1} << 18U);
};

}  // namespace

void readFbx(InputFile& file, ModelBuilder& builder) {
  if (file.bytes.starts_with("Kaydara FBX Binary")) {
    BinaryChecker(file, builder.links()).checkRecords();
  } else {
    noteFilesOfText(file, builder.links());
  }
  readWithAssimp(file, {AssimpFormat::Fbx, ".fbx"}, builder);
}

}  // namespace goldrast
