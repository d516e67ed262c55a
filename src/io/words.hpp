// Splits the text formats of meshes into lines, words and numbers.
#pragma once

#include <charconv>
#include <cstdint>
#include <glm/vec3.hpp>
#include <limits>
#include <string_view>

#include "io/file.hpp"

namespace goldrast::io {

class Words {
 public:
  /// `text` is part of the file's bytes.
  Words(const InputFile& file, std::string_view text)
      : file_(file), next_(text.data()), end_(text.data() + text.size()) {}

  [[nodiscard]] const char* position() const { return next_; }
  [[nodiscard]] bool atEnd() const { return next_ == end_; }

  [[noreturn]] void fail(std::string_view problem) const { file_.failAt(next_, problem); }

  [[noreturn]] void failExpecting(std::string_view what, std::string_view word) const {
    const char* const missing =
        atEnd() ? "the end of the file; is it cut short?" : "the end of the line";
    fail("expected " + std::string(what) + ", but got " +
         (word.empty() ? missing : inQuotes(word)));
  }

  /// The next word of this line, or nothing at its end or at a # comment.
  /// A backslash continues the line.
  std::string_view onLine() {
    while (next_ != end_ && !isLineEnd(*next_) && (isSpace(*next_) || *next_ == '\\')) {
      const bool continues = *next_++ == '\\';
      if (continues && next_ != end_ && isLineEnd(*next_)) skipLine();
    }
    const char* const start = next_;
    if (next_ != end_ && *next_ == '#') return {};
    while (next_ != end_ && !isSpace(*next_) && *next_ != '\\') ++next_;
    return {start, next_};
  }

  [[nodiscard]] std::string_view peekOnLine() const { return Words(*this).onLine(); }

  /// For names, which may hold spaces, backslashes and #.
  std::string_view restOfLine() {
    while (next_ != end_ && !isLineEnd(*next_) && isSpace(*next_)) ++next_;
    const char* const start = next_;
    while (next_ != end_ && !isLineEnd(*next_)) ++next_;
    std::string_view rest(start, next_);
    while (!rest.empty() && isSpace(rest.back())) rest.remove_suffix(1);
    return rest;
  }

  /// The next word on any line, or nothing at the end of the text.
  std::string_view anywhere() {
    std::string_view word = onLine();
    for (; word.empty() && !atEnd(); word = onLine()) skipLine();
    return word;
  }

  /// Moves past the next LF, CRLF or CR.
  void skipLine() {
    while (next_ != end_ && !isLineEnd(*next_)) ++next_;
    if (next_ != end_ && *next_ == '\r') ++next_;
    if (next_ != end_ && *next_ == '\n') ++next_;
  }

  /// All of `word` must be the number.
  template <typename Number>
  [[nodiscard]] Number number(std::string_view word) const {
    const char* const first = word.data() + (word.starts_with('+') ? 1 : 0);
    const char* const last = word.data() + word.size();
    Number value{};
    const auto [stop, error] = std::from_chars(first, last, value);
    if (error == std::errc() && stop == last) return value;
    if constexpr (std::is_same_v<Number, float>) {
      if (error == std::errc::result_out_of_range) return static_cast<float>(number<double>(word));
    }
    if constexpr (std::is_floating_point_v<Number>) {
      // Older Windows programs print NaN as 1.#QNAN or -1.#IND.
      if (stop != last && *stop == '#' && stop[-1] == '.')
        return std::numeric_limits<Number>::quiet_NaN();
      if (stop != last && *stop == ',')
        failExpecting("a number with a decimal point and no comma", word);
    }
    failExpecting(std::is_floating_point_v<Number> ? "a number" : "a whole number", word);
  }

  glm::vec3 vectorOnLine() {
    glm::vec3 v;
    for (int i = 0; i < 3; ++i) v[i] = number<float>(onLine());
    return v;
  }

 private:
  static bool isLineEnd(char c) { return c == '\n' || c == '\r'; }
  static bool isSpace(char c) { return static_cast<unsigned char>(c) <= ' '; }

  const InputFile& file_;
  const char* next_;
  const char* end_;
};

}  // namespace goldrast::io
