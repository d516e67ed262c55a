// Mends or refuses the Collada files that Assimp 5.2.5 gets wrong.
#include <map>
#include <optional>

#include "io/model/formats.hpp"
#include "io/model/nesting.hpp"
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

// `key` has its equals sign. Empty if the tag has none.
std::string_view attributeOf(std::string_view tag, std::string_view key) {
  std::size_t at = tag.find(key);
  while (at != tag.npos && at > 0 && tag[at - 1] > ' ') at = tag.find(key, at + 1);
  if (at == tag.npos || at + key.size() == tag.size()) return {};
  tag.remove_prefix(at + key.size());
  return tag.substr(1, tag.find(tag[0], 1) - 1);
}

// Calls `visit` with what stands between the brackets of each start and end tag.
template <typename Visit>
void forEachTag(std::string_view xml, const Visit& visit) {
  for (std::size_t start = xml.find('<'); start != xml.npos; start = xml.find('<')) {
    xml.remove_prefix(start + 1);
    const std::string_view end = xml.starts_with("!--")  ? "-->"
                                 : xml.starts_with("![") ? "]]>"
                                                         : ">";
    const std::string_view tag = xml.substr(0, xml.find(end));
    if (!tag.starts_with('!') && !tag.starts_with('?')) visit(tag);
    xml.remove_prefix(tag.size());
  }
}

void checkNodes(const InputFile& file) {
  std::vector<std::vector<std::size_t>> children;
  std::vector<std::optional<std::size_t>> open{std::nullopt};  // Set for the tags that are nodes.
  std::map<std::string_view, std::size_t> byId;
  std::vector<std::pair<std::size_t, std::string_view>> instances;
  forEachTag(file.bytes, [&](std::string_view tag) {
    const std::string_view name = tag.substr(0, tag.find_first_of(" \t\r\n/"));
    const std::optional<std::size_t> parent = open.back();
    std::optional<std::size_t> node;
    if (name == "node" || name == "visual_scene") {
      node = children.size();
      children.emplace_back();
      byId.emplace(attributeOf(tag, "id="), *node);
      if (parent) children[*parent].push_back(*node);
    } else if (const auto url = name == "instance_node" ? attributeOf(tag, "url=") : "";
               parent && url.size() > 1) {
      instances.emplace_back(*parent, url.substr(1));
    }
    if (!tag.starts_with('/') && !tag.ends_with('/')) open.push_back(node);
    if (tag.starts_with('/') && open.size() > 1) open.pop_back();
    checkDepth(file, open.size());
  });
  for (const auto& [parent, id] : instances) {
    if (const auto found = byId.find(id); found != byId.end())
      children[parent].push_back(found->second);
  }
  checkHierarchy(file, children);
}

}  // namespace

void prepareCollada(InputFile& file) {
  convertFromUtf16(file);
  removeSpaceAfterTags(file.bytes);
  checkNodes(file);
}

}  // namespace goldrast
