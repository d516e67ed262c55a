#include "io/file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

#include "base/large_pages.hpp"
#include "goldrast/error.hpp"
#include "goldrast/files.hpp"

namespace goldrast {

namespace fs = std::filesystem;

namespace {

std::error_code lastError() { return {errno, std::generic_category()}; }

void writeInPlace(const fs::path& file, std::string_view bytes, std::error_code& error) {
  std::ofstream stream(file, std::ios::binary);
  stream.write(bytes.data(), std::ssize(bytes));
  if (stream) stream.close();
  if (!stream) error = lastError();
}

}  // namespace

void failIn(const fs::path& file, std::string_view problem) {
  throw Error(fmt::format("{}: {}", file.string(), problem));
}

InputFile::InputFile(fs::path from) : path(std::move(from)) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (!error) {
    reserveLarge(bytes, size);
    bytes.resize(size);
    std::ifstream stream(path, std::ios::binary);
    if (!stream.read(bytes.data(), std::ssize(bytes))) error = lastError();
  }
  if (error) failIn(path, "cannot read it: " + error.message());
  if (bytes.empty()) failIn(path, "the file is empty");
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

std::string lowerCase(std::string text) {
  for (char& c : text) c = std::tolower(c, std::locale::classic());
  return text;
}

std::string extensionOf(const fs::path& file) { return lowerCase(file.extension().string()); }

void refuseToReplace(const fs::path& file, std::span<const fs::path> inputs) {
  std::error_code missing;
  const fs::path target = fs::weakly_canonical(fs::absolute(file), missing);
  for (const fs::path& input : inputs) {
    if (fs::equivalent(target, input, missing)) failIn(file, "will not write over an input");
  }
}

// A temporary file beside it is renamed, so that the file is never half written.
void writeFile(const fs::path& file, std::string_view bytes, std::span<const fs::path> inputs) {
  refuseToReplace(file, inputs);
  std::error_code error;
  // Resolving links means that the file behind a link is replaced, and the link stays.
  const fs::path target = fs::weakly_canonical(fs::absolute(file), error);
  if (!error) fs::create_directories(target.parent_path(), error);
  if (error) failIn(file, "cannot make its folder: " + error.message());

  if (std::error_code missing; fs::is_other(fs::status(target, missing))) {
    writeInPlace(target, bytes, error);  // A pipe or a device must not be renamed away.
  } else {
    const fs::path temporary =
        target.parent_path() / fmt::format(".goldrast-{:08x}.tmp", std::random_device()());
    writeInPlace(temporary, bytes, error);
    if (!error) fs::rename(temporary, target, error);
    if (std::error_code ignored; error) fs::remove(temporary, ignored);
  }
  if (error) failIn(file, "cannot write it: " + error.message());
}

std::string inQuotes(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  return fmt::format("{:?}{}", text.substr(0, kLongest), text.size() > kLongest ? "..." : "");
}

}  // namespace goldrast
