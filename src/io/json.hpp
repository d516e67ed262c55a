// A JSON document that remembers where each value stands, so that errors can name the place.
#pragma once

#include <glm/mat4x4.hpp>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "goldrast/names.hpp"
#include "io/file.hpp"

namespace goldrast::io {

struct JsonNode {
  struct Array {};
  struct Object {};

  std::variant<std::nullptr_t, bool, double, std::string, Array, Object> value;
  std::string key;  ///< If the parent is an object.
  const char* where = nullptr;
  std::vector<JsonNode> children;
};

inline constexpr std::string_view kDecimalCommaHint =
    "a comma separates numbers; write a fraction with a point, as in 0.5";

/// Allows comments. Throws Error for bad syntax, a key given twice, or deep nesting.
JsonNode parseJson(const InputFile& file);

/// A value of a document. What cannot be read as asked throws Error with the file, the line, the
/// path of keys and what was expected.
class Json {
 public:
  Json(const InputFile& file, const JsonNode& root) : file_(&file), root_(&root), node_(&root) {}

  /// "file:line: path of keys"
  [[nodiscard]] std::string place() const;

  [[noreturn]] void fail(std::string_view problem) const;
  /// Fails with "expected `what`, but got" and the value.
  [[noreturn]] void failExpecting(std::string_view what) const;
  /// Fails on the line of `place`, such as "lights[2].color", or of its nearest parent.
  [[noreturn]] void failAtPlace(std::string_view place, std::string_view message) const;

  /// Requires an object with no other keys, and suggests the nearest one for a stranger.
  void allowOnly(std::initializer_list<std::string_view> keys) const;
  /// Fails if the object has `key` and any of `rivals`.
  void forbidTogether(std::string_view key, std::initializer_list<std::string_view> rivals) const;

  [[nodiscard]] std::optional<Json> find(std::string_view key) const;
  [[nodiscard]] std::vector<Json> elements() const;
  [[nodiscard]] std::vector<Json> members() const;
  [[nodiscard]] const std::string& key() const { return node_->key; }
  [[nodiscard]] bool isBool() const { return std::holds_alternative<bool>(node_->value); }
  [[nodiscard]] bool isList() const {
    return std::holds_alternative<JsonNode::Array>(node_->value);
  }
  [[nodiscard]] bool isNumber() const { return std::holds_alternative<double>(node_->value); }
  [[nodiscard]] bool isString() const { return std::holds_alternative<std::string>(node_->value); }

  void read(bool& out) const;
  void read(int& out) const;
  void read(float& out) const;
  void read(double& out) const;
  void read(std::string& out) const;
  void read(glm::vec3& out) const;
  /// Three numbers leave w as it is.
  void read(glm::vec4& out) const;
  void read(glm::mat4& out) const;

  template <typename Enum>
    requires std::is_enum_v<Enum>
  void read(Enum& out) const {
    std::array<std::string_view, kNames<Enum>.size()> names;
    std::ranges::transform(kNames<Enum>, names.begin(), &Named<Enum>::name);
    out = kNames<Enum>[indexAmong(names)].value;
  }

  template <typename T>
  [[nodiscard]] T as() const {
    T value{};
    read(value);
    return value;
  }

  /// A file's name, with the backslashes of Windows turned round.
  [[nodiscard]] std::filesystem::path asPath() const;

  /// Reads a member, and leaves `out` alone if there is none.
  template <typename T>
  void read(std::string_view key, T& out) const {
    if (const std::optional<Json> member = find(key)) member->read(out);
  }

 private:
  [[nodiscard]] Json child(const JsonNode& node) const;
  [[nodiscard]] std::vector<Json> children() const;
  [[nodiscard]] std::size_t indexAmong(std::span<const std::string_view> names) const;
  void readNumbers(std::span<float> out, std::size_t least, std::string_view what) const;

  const InputFile* file_;
  const JsonNode* root_;
  const JsonNode* node_;
};

}  // namespace goldrast::io
