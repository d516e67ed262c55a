#include "io/model/utf16.hpp"

#include <filesystem>

namespace goldrast::io {

void convertFromUtf16(InputFile& file) {
  const bool highFirst = file.bytes.starts_with("\xFE\xFF");
  if (!highFirst && !file.bytes.starts_with("\xFF\xFE")) return;
  constexpr std::string_view kProblem = "its UTF-16 text is broken or cut short";
  if (file.bytes.size() % 2 != 0) failIn(file.path, kProblem);
  const auto byteAt = [&](std::size_t i) { return static_cast<unsigned char>(file.bytes[i]); };
  std::u16string units;
  for (std::size_t i = 2; i < file.bytes.size(); i += 2) {
    units += static_cast<char16_t>(highFirst ? byteAt(i) << 8U | byteAt(i + 1)
                                             : byteAt(i + 1) << 8U | byteAt(i));
  }
  try {
    // A path is the standard library's one converter that is not deprecated.
    file.bytes = std::filesystem::path(units).string();
  } catch (const std::filesystem::filesystem_error&) {
    failIn(file.path, kProblem);
  }
}

}  // namespace goldrast::io
