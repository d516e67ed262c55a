#include "io/file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "base/large_pages.hpp"

namespace goldrast::io {

namespace fs = std::filesystem;

void failIn(const fs::path& file, std::string_view problem) {
  throw Error(fmt::format("{}: {}", file.string(), problem));
}

InputFile::InputFile(fs::path from, std::size_t mostBytes) : path(std::move(from)) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (!error) {
    if (size > mostBytes)
      failIn(path, fmt::format("it is over the limit of {} MB", mostBytes >> 20U));
    reserveLarge(bytes, size);
    bytes.resize(size);
    std::ifstream stream(path, std::ios::binary);
    if (!stream.read(bytes.data(), std::ssize(bytes))) error.assign(errno, std::generic_category());
  }
  if (error) throw UnreadableFile(path, "cannot read it: " + error.message());
  if (bytes.empty()) throw UnreadableFile(path, "the file is empty");
  if (bytes.starts_with("version https://git-lfs"))
    throw UnreadableFile(path, "it is only a Git LFS pointer; run git lfs pull");
}

std::string_view InputFile::text() const {
  const std::string_view all = bytes;
  if (all.starts_with("\xFF\xFE") || all.starts_with("\xFE\xFF")) {
    failIn(path, "the text is UTF-16; save it as UTF-8");
  }
  return all.substr(all.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

std::string InputFile::placeOf(const char* where) const {
  const char lineEnd = bytes.find('\n') == std::string::npos ? '\r' : '\n';
  return fmt::format("{}:{}", path.string(), 1 + std::count(bytes.data(), where, lineEnd));
}

void InputFile::failAt(const char* where, std::string_view problem) const {
  throw Error(fmt::format("{}: {}", placeOf(where), problem));
}

std::string extensionOf(const fs::path& file) { return lowerCase(file.extension().string()); }

}  // namespace goldrast::io
