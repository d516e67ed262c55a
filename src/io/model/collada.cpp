// Mends the Collada files that Assimp 5.2.5 gets wrong, and passes them on to it.
#include <algorithm>
#include <array>

#include "io/model/assimp.hpp"
#include "io/model/formats.hpp"
#include "io/model/utf16.hpp"

namespace goldrast {
namespace {

// Assimp refuses a colour or a number that starts with white space.
void removeSpaceAfterTags(std::string& xml) {
  bool afterTag = false;
  std::size_t kept = 0;
  for (const char c : xml) {
    if (afterTag && static_cast<unsigned char>(c) <= ' ') continue;
    afterTag = c == '>';
    xml[kept++] = c;
  }
  xml.resize(kept);
}

// The text that `xml` starts with, up to the next tag.
std::string leadingText(std::string_view xml) {
  if (constexpr std::string_view kRaw = "<![CDATA["; xml.starts_with(kRaw))
    return std::string(xml.substr(kRaw.size(), xml.find_first_of("]<", kRaw.size()) - kRaw.size()));
  constexpr auto kEntities = std::to_array<std::pair<std::string_view, char>>(
      {{"&amp;", '&'}, {"&apos;", '\''}, {"&quot;", '"'}, {"&lt;", '<'}, {"&gt;", '>'}});
  std::string text;
  for (xml = xml.substr(0, xml.find('<')); !xml.empty();) {
    const auto* const entity = std::ranges::find_if(
        kEntities, [&](const auto& known) { return xml.starts_with(known.first); });
    text += entity == kEntities.end() ? xml[0] : entity->second;
    xml.remove_prefix(entity == kEntities.end() ? 1 : entity->first.size());
  }
  return text.erase(text.find_last_not_of(" \t\r\n") + 1);
}

// Assimp tells only of the images that are in the slots that it knows.
void noteImages(const InputFile& file, LinkedFiles& links) {
  const std::string_view xml = file.bytes;
  for (std::size_t start = xml.find('<'); start != xml.npos; start = xml.find('<', start + 1)) {
    for (const std::string_view tag : {"<init_from>", "<ref>"}) {  // Versions 1.4 and 1.5.
      if (xml.substr(start).starts_with(tag))
        links.noteName(leadingText(xml.substr(start + tag.size())), file.path);
    }
  }
}

}  // namespace

void readCollada(InputFile& file, ModelBuilder& builder) {
  convertFromUtf16(file);
  removeSpaceAfterTags(file.bytes);
  noteImages(file, builder.links());
  readWithAssimp(file, {AssimpFormat::Collada, ".dae"}, builder);
}

}  // namespace goldrast
