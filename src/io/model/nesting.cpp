#include "io/model/nesting.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "goldrast/limits.hpp"

namespace goldrast {

void checkDepth(const InputFile& file, std::size_t depth) {
  if (depth > kMaxModelDepth)
    failIn(file.path, fmt::format("it is nested more than {} deep", kMaxModelDepth));
}

void checkHierarchy(const InputFile& file, std::span<const std::vector<std::size_t>> children) {
  struct Node {
    std::size_t parentsLeft = 0;
    std::size_t depth = 1;
    std::size_t instances = 0;
  };
  std::vector<Node> nodes(children.size());
  for (const std::vector<std::size_t>& ofOne : children) {
    for (const std::size_t child : ofOne) ++nodes[child].parentsLeft;
  }
  std::vector<std::size_t> parentsFirst;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (nodes[i].parentsLeft == 0) parentsFirst.push_back(i);
  }
  std::size_t total = 0;
  for (std::size_t next = 0; next < parentsFirst.size(); ++next) {
    const Node& node = nodes[parentsFirst[next]];
    const std::size_t instances = std::max<std::size_t>(node.instances, 1);
    checkDepth(file, node.depth);
    total += instances;
    if (total > kMaxObjects)
      failIn(file.path, fmt::format("its nodes are over the limit of {}", kMaxObjects));
    for (const std::size_t child : children[parentsFirst[next]]) {
      nodes[child].depth = std::max(nodes[child].depth, node.depth + 1);
      nodes[child].instances += instances;
      if (--nodes[child].parentsLeft == 0) parentsFirst.push_back(child);
    }
  }
  if (parentsFirst.size() < nodes.size()) failIn(file.path, "a node is its own descendant");
}

void checkBraces(const InputFile& file) {
  std::size_t depth = 0;
  for (const char c : file.bytes) {
    if (c == '{') checkDepth(file, ++depth);
    if (c == '}' && depth > 0) --depth;
  }
}

}  // namespace goldrast
