// Whole files in and out.
#pragma once

#include <filesystem>
#include <limits>
#include <new>
#include <span>
#include <string>
#include <string_view>

#include "goldrast/error.hpp"
#include "io/text.hpp"

namespace goldrast::io {

/// Throws Error with "file: problem".
[[noreturn]] void failIn(const std::filesystem::path& file, std::string_view problem);

/// The file is absent, closed to us, empty, or of a kind that is not read. Unlike a file that is
/// broken, a texture like this is only left out.
class UnreadableFile : public Error {
 public:
  UnreadableFile(const std::filesystem::path& file, std::string_view problem)
      : Error(file.string().append(": ").append(problem)) {}
};

/// Runs `work`, and puts the file's name before the message of an Error.
template <typename Work>
auto blaming(const std::filesystem::path& file, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    failIn(file, error.what());
  }
}

/// Runs `work`, and names the file if memory runs out.
template <typename Work>
auto withinMemory(const std::filesystem::path& file, const Work& work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    failIn(file, "there is not enough memory for it");
  }
}

/// A file's bytes, and its name for messages.
struct InputFile {
  std::filesystem::path path;
  std::string bytes;

  explicit InputFile(std::filesystem::path from,
                     std::size_t mostBytes = std::numeric_limits<std::size_t>::max());
  /// For a file that lies inside another.
  InputFile(std::filesystem::path name, std::string content)
      : path(std::move(name)), bytes(std::move(content)) {}

  /// The bytes after any byte-order mark. Throws Error for UTF-16.
  [[nodiscard]] std::string_view text() const;

  /// "file:line". `where` points into the bytes.
  [[nodiscard]] std::string placeOf(const char* where) const;

  /// Throws Error with "file:line: problem".
  [[noreturn]] void failAt(const char* where, std::string_view problem) const;
};

/// In lower case, with its dot.
std::string extensionOf(const std::filesystem::path& file);

/// Throws Error if `file` is one of `inputs`, by any name.
void refuseToReplace(const std::filesystem::path& file,
                     std::span<const std::filesystem::path> inputs);

}  // namespace goldrast::io
