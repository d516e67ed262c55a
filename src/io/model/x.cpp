// DirectX's X files.
#include <cstring>

#include "io/model/assimp.hpp"
#include "io/model/formats.hpp"

namespace goldrast {
namespace {

// Each is its token, its length, its letters, and the token of a semicolon or a comma.
std::vector<std::string_view> stringsOfBinary(std::string_view bytes) {
  using namespace std::string_view_literals;
  constexpr std::string_view kToken = "\2\0"sv;
  std::vector<std::string_view> strings;
  for (std::size_t at = bytes.find(kToken); at != bytes.npos; at = bytes.find(kToken)) {
    bytes.remove_prefix(at + kToken.size());
    std::uint32_t length = 0;
    if (bytes.size() < sizeof length) break;
    std::memcpy(&length, bytes.data(), sizeof length);
    const std::string_view rest = bytes.substr(sizeof length);
    if (length > rest.size()) continue;
    const std::string_view after = rest.substr(length, 2);
    if (after == "\x14\0"sv || after == "\x13\0"sv) strings.push_back(rest.substr(0, length));
  }
  return strings;
}

}  // namespace

void readX(InputFile& file, ModelBuilder& builder) {
  // Nearly every string is a file's name. Assimp drops those of effects and of unused materials.
  const std::string_view bytes = file.bytes;
  const bool isText = bytes.size() > 8 && bytes.substr(8).starts_with("txt");
  for (const std::string_view name : isText ? quotedTextsIn(bytes) : stringsOfBinary(bytes))
    builder.links().noteName(name, file.path);
  readWithAssimp(file, {AssimpFormat::X, ".x"}, builder);
}

}  // namespace goldrast
