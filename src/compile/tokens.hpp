// Just enough parsing of GLSL and HLSL to find their top-level statements.
#pragma once

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

namespace goldrast::shader {

/// Each is a view into the shader's text: a word, a string, a whole directive or one character.
using Tokens = std::span<const std::string_view>;

/// Without comments and white space.
std::vector<std::string_view> tokenize(std::string_view text);

/// The directives, declarations and definitions at the top level.
std::vector<Tokens> splitStatements(Tokens tokens);

/// `uniform float a = 1, b[2];` as its type and its variables.
struct Declaration {
  struct Variable {
    Tokens tokens;  ///< From the name to the comma or semicolon, which is included.
    bool hasValue;
  };
  Tokens type;  ///< With its qualifiers.
  std::vector<Variable> variables;
};

/// Has no variables if the statement is something else.
Declaration parseDeclaration(Tokens statement);

inline bool isAnyOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

inline bool has(Tokens tokens, std::string_view word) {
  return std::ranges::find(tokens, word) != tokens.end();
}

}  // namespace goldrast::shader
