// Builds JsonNodes from the events of nlohmann's parser, which keeps no positions itself.
#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <nlohmann/json.hpp>
#include <utility>

#include "io/json.hpp"

namespace goldrast::io {
namespace {

// An input iterator whose position can be seen from outside the parser.
struct Cursor {
  // NOLINTBEGIN(readability-identifier-naming): the standard names them.
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;
  // NOLINTEND(readability-identifier-naming)

  const char** position;

  reference operator*() const { return **position; }
  bool operator==(const Cursor& other) const { return *position == *other.position; }
  Cursor& operator++() {
    ++*position;
    return *this;
  }
};

std::string explainSyntaxError(std::string_view message, std::string_view around) {
  const auto contains = [&](std::string_view part) { return message.find(part) != message.npos; };
  if (contains("unexpected '}'; expected string") || contains("unexpected ']'; expected '['")) {
    return "expected a value before the closing bracket; JSON allows no comma there";
  }
  if (contains("unexpected number literal; expected string"))
    return fmt::format("near {}: {}", inQuotes(around), kDecimalCommaHint);
  if (contains("ill-formed UTF-8")) return "the text is not UTF-8; save it as UTF-8";
  if (contains("invalid literal") || contains("invalid number")) {
    return fmt::format(
        "near {}: expected text in double quotes, true, false, or a plain number such as 0.5",
        inQuotes(around));
  }
  if (contains("after backslash") || contains("'\\u' must be followed")) {
    return "a backslash in JSON text starts an escape; write paths with / instead";
  }
  // Drop the library's error number and position, and its echo of the input.
  message.remove_prefix(message.find(contains(" - ") ? " - " : "] "));
  message.remove_prefix(message.find_first_not_of(" -]"));
  return std::string(message.substr(0, std::min(message.find("; last read"), std::size_t{200})));
}

class TreeBuilder final : public nlohmann::json_sax<nlohmann::json> {
 public:
  explicit TreeBuilder(const InputFile& file) : file_(file), position_(file.text().data()) {}

  JsonNode build() {
    const char* end = file_.bytes.data() + file_.bytes.size();
    nlohmann::json::sax_parse(Cursor{&position_}, Cursor{&end}, this,
                              nlohmann::json::input_format_t::json, /*strict=*/true,
                              /*ignore_comments=*/true);
    return std::move(root_);
  }

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(static_cast<double>(value)); }
  bool number_unsigned(number_unsigned_t value) override { return add(static_cast<double>(value)); }
  bool number_float(double value, const std::string& /*text*/) override { return add(value); }
  bool string(std::string& value) override { return add(std::move(value)); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_array(std::size_t /*size*/) override { return open(JsonNode::Array{}); }
  bool start_object(std::size_t /*size*/) override { return open(JsonNode::Object{}); }

  bool key(std::string& name) override {
    key_ = std::move(name);
    return true;
  }

  bool end_array() override {
    open_.pop_back();
    return true;
  }

  bool end_object() override {
    members_.clear();
    for (const JsonNode& member : open_.back()->children) members_.push_back(&member);
    std::ranges::sort(members_, {}, [](const JsonNode* m) { return std::tie(m->key, m->where); });
    const auto twice = std::ranges::adjacent_find(members_, {}, &JsonNode::key);
    if (twice != members_.end()) {
      file_.failAt(twice[1]->where,
                   fmt::format("the key {} is given twice; keep one", inQuotes(twice[1]->key)));
    }
    return end_array();
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    const std::string_view all = file_.bytes;
    const auto at = static_cast<std::size_t>(lastRead() - all.data());
    const std::string_view around = all.substr(at - std::min<std::size_t>(at, 12), 18);
    if (static_cast<unsigned char>(*lastRead()) > 127 &&
        std::strstr(error.what(), "invalid string") == nullptr) {
      file_.failAt(lastRead(),
                   "not valid JSON: it has a typographic quote, dash or space, as word processors "
                   "make; type a plain one");
    }
    file_.failAt(lastRead(), "not valid JSON: " + explainSyntaxError(error.what(), around));
  }

 private:
  [[nodiscard]] const char* lastRead() const { return std::max(position_ - 1, file_.bytes.data()); }

  JsonNode& last() { return open_.empty() ? root_ : open_.back()->children.back(); }

  bool add(decltype(JsonNode::value) value) {
    if (!open_.empty()) open_.back()->children.emplace_back();
    last() = {std::move(value), std::exchange(key_, {}), lastRead(), {}};
    return true;
  }

  bool open(decltype(JsonNode::value) value) {
    if (open_.size() == kMaxJsonDepth) {
      file_.failAt(lastRead(), fmt::format("brackets are nested more than {} deep", kMaxJsonDepth));
    }
    add(std::move(value));
    last().children.reserve(3);  // Most lists are vectors and colours.
    open_.push_back(&last());
    return true;
  }

  const InputFile& file_;
  const char* position_;
  JsonNode root_;
  std::vector<JsonNode*> open_;
  std::string key_;
  std::vector<const JsonNode*> members_;
};

}  // namespace

JsonNode parseJson(const InputFile& file) { return TreeBuilder(file).build(); }

}  // namespace goldrast::io
