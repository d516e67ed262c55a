#include "compile/tokens.hpp"

#include <cctype>

namespace goldrast::shader {
namespace {

bool isWordLetter(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

std::size_t lengthThrough(std::string_view text, std::string_view end, std::size_t from) {
  const std::size_t at = text.find(end, from);
  return at == std::string_view::npos ? text.size() : at + end.size();
}

// A comment, a string, a whole directive, a word, or one other character.
std::size_t tokenLength(std::string_view text) {
  if (text.starts_with("//")) return lengthThrough(text, "\n", 2);
  if (text.starts_with("/*")) return lengthThrough(text, "*/", 2);
  if (text.starts_with('"')) return lengthThrough(text, "\"", 1);
  if (text.starts_with('#')) {
    std::size_t length = lengthThrough(text, "\n", 1);
    while (length < text.size() && (text.substr(0, length).ends_with("\\\n") ||
                                    text.substr(0, length).ends_with("\\\r\n"))) {
      length = lengthThrough(text, "\n", length);
    }
    return length;
  }
  return std::max<std::size_t>(
      1, static_cast<std::size_t>(std::ranges::find_if_not(text, isWordLetter) - text.begin()));
}

}  // namespace

std::vector<std::string_view> tokenize(std::string_view text) {
  std::vector<std::string_view> tokens;
  while (!text.empty()) {
    const std::string_view token = text.substr(0, tokenLength(text));
    text.remove_prefix(token.size());
    const bool space = std::isspace(static_cast<unsigned char>(token[0])) != 0;
    if (!space && !token.starts_with("//") && !token.starts_with("/*")) tokens.push_back(token);
  }
  return tokens;
}

std::vector<Tokens> splitStatements(Tokens tokens) {
  std::vector<Tokens> statements;
  std::size_t start = 0;
  int braces = 0;
  bool inAnnotation = false;  // <string UIName = "Gloss";>
  bool assigns = false;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::string_view token = tokens[i];
    braces += (token == "{" ? 1 : 0) - (token == "}" ? 1 : 0);
    if (braces != 0) continue;
    if (!assigns && (token == "<" || token == ">")) inAnnotation = token == "<";
    if (inAnnotation) continue;
    assigns |= token == "=";
    if (token == ";" || (token == "}" && !assigns) || (token[0] == '#' && i == start)) {
      statements.push_back(tokens.subspan(start, i + 1 - start));
      start = i + 1;
      assigns = false;
    }
  }
  return statements;
}

Declaration parseDeclaration(Tokens statement) {
  if (statement.back() != ";") return {};
  const auto afterLayout =
      statement[0] == "layout" ? std::ranges::find(statement, ")") : statement.begin();
  const auto afterName = std::find_if(afterLayout, statement.end(), [](std::string_view token) {
    return isAnyOf(token, {"=", ":", "<", "[", "(", "{", ",", ";"});
  });
  if (afterName == statement.end() || afterName - statement.begin() < 2 ||
      isAnyOf(*afterName, {"(", "{"}))
    return {};

  Declaration declaration{{statement.begin(), afterName - 1}, {}};
  auto name = afterName - 1;
  int depth = 0;
  bool hasValue = false;
  for (auto token = afterName; token != statement.end(); ++token) {
    if (isAnyOf(*token, {"(", "{", "["}) || (!hasValue && *token == "<")) ++depth;
    if (isAnyOf(*token, {")", "}", "]"}) || (!hasValue && *token == ">")) --depth;
    if (depth != 0) continue;
    hasValue |= *token == "=";
    if (!isAnyOf(*token, {",", ";"})) continue;
    declaration.variables.push_back({{name, token + 1}, hasValue});
    name = token + 1;
    hasValue = false;
  }
  return declaration;
}

}  // namespace goldrast::shader
