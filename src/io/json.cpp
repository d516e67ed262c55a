#include "io/json.hpp"

#include <fmt/format.h>

#include <cmath>
#include <glm/gtc/type_ptr.hpp>
#include <limits>
#include <utility>

#include "goldrast/error.hpp"
#include "io/text.hpp"

namespace goldrast::io {
namespace {

bool isArray(const JsonNode& node) { return std::holds_alternative<JsonNode::Array>(node.value); }
bool isObject(const JsonNode& node) { return std::holds_alternative<JsonNode::Object>(node.value); }

std::string describe(const JsonNode& node) {
  if (const auto* flag = std::get_if<bool>(&node.value)) return fmt::to_string(*flag);
  if (const auto* number = std::get_if<double>(&node.value)) return fmt::to_string(*number);
  if (const auto* text = std::get_if<std::string>(&node.value))
    return "the text " + inQuotes(*text);
  if (isArray(node)) return fmt::format("a list of {}", node.children.size());
  return isObject(node) ? "an object" : "null";
}

std::string placeOfChild(const std::string& parentPlace, const JsonNode& parent, std::size_t i) {
  if (isArray(parent)) return fmt::format("{}[{}]", parentPlace, i);
  return parentPlace + (parentPlace.empty() ? "" : ".") + parent.children[i].key;
}

// Children are in the order of the text, so the way down to a node follows from its position.
std::string placeOf(const JsonNode& root, const JsonNode& target) {
  std::string place;
  for (const JsonNode* node = &root; node != &target;) {
    const auto after = std::ranges::upper_bound(node->children, target.where, {}, &JsonNode::where);
    const auto i = static_cast<std::size_t>(after - node->children.begin() - 1);
    place = placeOfChild(place, *node, i);
    node = &node->children[i];
  }
  return place;
}

// The parser has read one character past a number.
bool commaJoinsNext(const JsonNode& node) {
  return std::holds_alternative<double>(node.value) && node.where[0] == ',' &&
         node.where[1] >= '0' && node.where[1] <= '9';
}

// [0,8, 0, 0] is four valid numbers, but its spaces say that it means three.
bool hidesDecimalComma(std::span<const JsonNode> numbers) {
  if (std::ranges::count_if(numbers, commaJoinsNext) != 1) return false;
  const auto joined = std::ranges::find_if(numbers, commaJoinsNext);
  const auto* const fraction = std::get_if<double>(&joined[1].value);
  const auto isWhole = [](const JsonNode& node) {
    const auto* const number = std::get_if<double>(&node.value);
    return number != nullptr && *number == std::trunc(*number);
  };
  return std::ranges::all_of(numbers, isWhole) && *fraction > 1;
}

}  // namespace

std::string Json::place() const {
  const std::string keys = placeOf(*root_, *node_);
  return file_->placeOf(node_->where) + (keys.empty() ? "" : ": ") + keys;
}

void Json::fail(std::string_view problem) const {
  throw Error(fmt::format("{}: {}", place(), problem));
}

void Json::failExpecting(std::string_view what) const {
  fail(fmt::format("expected {}, but got {}", what, describe(*node_)));
}

void Json::failAtPlace(std::string_view place, std::string_view message) const {
  const JsonNode* node = root_;
  std::string reached;
  for (std::size_t i = 0; i < node->children.size();) {
    std::string next = placeOfChild(reached, *node, i);
    if (place.starts_with(next)) {
      reached = std::move(next);
      node = &node->children[std::exchange(i, 0)];
    } else {
      ++i;
    }
  }
  file_->failAt(node->where, message);
}

void Json::allowOnly(std::initializer_list<std::string_view> keys) const {
  if (!isObject(*node_)) failExpecting("an object in { }");
  for (const JsonNode& member : node_->children) {
    if (std::ranges::find(keys, member.key) != keys.end()) continue;
    const std::string place = placeOf(*root_, *node_);
    file_->failAt(member.where,
                  fmt::format("unknown key {} {}{} (expected one of: {})", inQuotes(member.key),
                              place.empty() ? "at the top level" : "in " + place,
                              suggestion(member.key, keys), fmt::join(keys, ", ")));
  }
}

void Json::forbidTogether(std::string_view key,
                          std::initializer_list<std::string_view> rivals) const {
  if (!find(key)) return;
  for (const std::string_view rival : rivals) {
    if (const std::optional<Json> other = find(rival)) {
      other->fail(fmt::format("expected either {} or {}, but got both", key, rival));
    }
  }
}

Json Json::child(const JsonNode& node) const {
  Json result = *this;
  result.node_ = &node;
  return result;
}

std::optional<Json> Json::find(std::string_view key) const {
  const auto member = std::ranges::find(node_->children, key, &JsonNode::key);
  if (member == node_->children.end()) return std::nullopt;
  return child(*member);
}

std::vector<Json> Json::children() const {
  std::vector<Json> result;
  result.reserve(node_->children.size());
  for (const JsonNode& node : node_->children) result.push_back(child(node));
  return result;
}

std::vector<Json> Json::elements() const {
  if (!isArray(*node_)) failExpecting("a list in [ ]");
  return children();
}

std::vector<Json> Json::members() const {
  if (!isObject(*node_)) failExpecting("an object in { }");
  return children();
}

void Json::read(bool& out) const {
  if (!isBool()) failExpecting("true or false");
  out = std::get<bool>(node_->value);
}

void Json::read(int& out) const {
  const auto* number = std::get_if<double>(&node_->value);
  if (number == nullptr || *number != std::trunc(*number)) failExpecting("a whole number");
  if (std::abs(*number) > std::numeric_limits<int>::max()) failExpecting("a smaller number");
  out = static_cast<int>(*number);
}

void Json::read(double& out) const {
  if (!isNumber()) failExpecting("a number");
  out = std::get<double>(node_->value);
}

void Json::read(float& out) const {
  const auto number = as<double>();
  if (std::abs(number) > std::numeric_limits<float>::max()) failExpecting("a number below 3.4e38");
  out = static_cast<float>(number);
}

void Json::read(std::string& out) const {
  if (!isString()) failExpecting("text in quotes");
  out = std::get<std::string>(node_->value);
}

std::filesystem::path Json::asPath() const {
  auto text = as<std::string>();
  if (text.empty()) failExpecting("the name of a file");
  if (std::ranges::any_of(text, [](unsigned char c) { return c < ' '; })) {
    fail(fmt::format("JSON reads a backslash in {} as an escape; write paths with / instead",
                     inQuotes(text)));
  }
  std::ranges::replace(text, '\\', '/');
  return text;
}

void Json::read(glm::vec3& out) const { readNumbers({glm::value_ptr(out), 3}, 3, "three numbers"); }

void Json::read(glm::vec4& out) const {
  readNumbers({glm::value_ptr(out), 4}, 3, "three or four numbers");
}

void Json::read(glm::mat4& out) const {
  readNumbers({glm::value_ptr(out), 16}, 16, "16 numbers, with the translation at 12 to 14");
}

void Json::readNumbers(std::span<float> out, std::size_t least, std::string_view what) const {
  const std::vector<JsonNode>& numbers = node_->children;
  if (isArray(*node_) && numbers.size() > least &&
      (numbers.size() > out.size() ? std::ranges::any_of(numbers, commaJoinsNext)
                                   : hidesDecimalComma(numbers))) {
    fail(fmt::format(
        "it reads as {} numbers, but may mean fewer: {}, and put a space after each comma",
        numbers.size(), kDecimalCommaHint));
  }
  if (!isArray(*node_) || numbers.size() < least || numbers.size() > out.size()) {
    failExpecting(fmt::format("a list of {}", what));
  }
  for (std::size_t i = 0; i < numbers.size(); ++i) child(numbers[i]).read(out[i]);
}

std::size_t Json::indexAmong(std::span<const std::string_view> names) const {
  const auto* text = std::get_if<std::string>(&node_->value);
  const auto found = text != nullptr ? std::ranges::find(names, *text) : names.end();
  if (found == names.end()) {
    fail(fmt::format("expected one of {}, but got {}{}", fmt::join(names, ", "), describe(*node_),
                     text != nullptr ? suggestion(*text, names) : ""));
  }
  return static_cast<std::size_t>(found - names.begin());
}

}  // namespace goldrast::io
