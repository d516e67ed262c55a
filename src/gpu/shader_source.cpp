#include "gpu/shader_source.hpp"

#include <algorithm>
#include <cctype>
#include <span>
#include <vector>

#include "io/file.hpp"

namespace goldrast::gpu {
namespace {

// Each is a view into the shader's text.
using Tokens = std::span<const std::string_view>;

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

// Without comments and white space.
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

// The directives, declarations and definitions at the top level.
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

bool isAnyOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

bool has(Tokens tokens, std::string_view word) {
  return std::ranges::find(tokens, word) != tokens.end();
}

ShaderLanguage guessLanguage(const std::filesystem::path& path, Tokens tokens) {
  const std::string extension = extensionOf(path);
  if (isAnyOf(extension, {".hlsl", ".fx"})) return ShaderLanguage::Hlsl;
  if (isAnyOf(extension, {".glsl", ".vert", ".frag"})) return ShaderLanguage::Glsl;
  const auto isGlsl = [](std::string_view token) {
    return token.starts_with("#version") || token.starts_with("gl_");
  };
  return std::ranges::any_of(tokens, isGlsl) ? ShaderLanguage::Glsl : ShaderLanguage::Hlsl;
}

// The name in `float Gloss : GLOSS <annotations> = 5;`, or nothing if no uniform gets a value here.
std::string_view uniformWithDefault(Tokens statement, ShaderLanguage language) {
  const bool uniform =
      language == ShaderLanguage::Glsl ? has(statement, "uniform") : !has(statement, "static");
  if (!uniform || statement.back() != ";") return {};
  if (statement[0] == "layout") statement = {std::ranges::find(statement, ")"), statement.end()};
  const auto afterName = std::ranges::find_if(
      statement, [](std::string_view token) { return isAnyOf(token, {"=", ":", "<", "[", "("}); });
  const auto afterAnnotation = afterName != statement.end() && has(statement, "<")
                                   ? std::ranges::find(afterName, statement.end(), ">")
                                   : afterName;
  if (afterName == statement.end() || afterName == statement.begin() || *afterName == "(" ||
      !has({afterAnnotation, statement.end()}, "=")) {
    return {};
  }
  return afterName[-1];
}

class Mender {
 public:
  Mender(const ShaderSettings& settings, ShaderSource& source, std::string_view original)
      : settings_(settings), source_(source), original_(original) {}

  void mend(Tokens tokens) {
    for (const Tokens statement : splitStatements(tokens)) {
      if (isAnyOf(statement[0], {"technique", "technique10", "technique11", "Technique"})) {
        takeEntryFrom(statement);
        blank(statement);
      } else if (source_.language == ShaderLanguage::Hlsl &&
                 isAnyOf(statement[0], {"texture", "Texture"})) {
        blank(statement);  // Only a sampler_state can refer to it.
      } else if (const auto state = std::ranges::find(statement, "sampler_state");
                 state > statement.begin() && state < statement.end()) {
        blank({state - 1, statement.end() - 1});
      } else if (const std::string_view name = uniformWithDefault(statement, source_.language);
                 !name.empty() && !isBound(name)) {
        makeConstant(statement);
      }
    }
    if (source_.language == ShaderLanguage::Glsl) modernize(tokens);
    std::ranges::reverse(staticsAt_);
    for (const std::size_t offset : staticsAt_) source_.text.insert(offset, "static ");
  }

 private:
  [[nodiscard]] std::size_t offsetOf(std::string_view token) const {
    return static_cast<std::size_t>(token.data() - original_.data());
  }

  void blank(Tokens tokens) {
    for (const std::string_view token : tokens) {
      if (token[0] == '#' && tokens.size() > 1) continue;  // An #if must keep its #endif.
      for (char& c : std::span(source_.text).subspan(offsetOf(token), token.size())) {
        if (c != '\n') c = ' ';
      }
    }
  }

  // VertexShader = compile vs_2_0 Name();  or  SetVertexShader(CompileShader(vs_4_0, Name()));
  void takeEntryFrom(Tokens technique) {
    if (!source_.entry.empty()) return;
    const bool vertex = source_.stage == Stage::Vertex;
    const auto use = std::ranges::find_if(technique, [&](std::string_view token) {
      return vertex
                 ? isAnyOf(token,
                           {"VertexShader", "SetVertexShader", "vertexShader", "vertexshader"})
                 : isAnyOf(token, {"PixelShader", "SetPixelShader", "pixelShader", "pixelshader"});
    });
    const Tokens call(use, std::find(use, technique.end(), ";"));
    const auto bracket = std::ranges::find(call.rbegin(), call.rend(), "(");
    if (bracket != call.rend()) source_.entry = bracket[1];
  }

  [[nodiscard]] bool isBound(std::string_view name) const {
    return std::ranges::any_of(settings_.uniforms, [&](const UniformBinding& binding) {
      return binding.uniform.substr(0, binding.uniform.find_first_of(".[")) == name;
    });
  }

  // glslang drops a uniform's default value, but keeps that of a plain global.
  void makeConstant(Tokens statement) {
    if (source_.language == ShaderLanguage::Glsl) {
      blank({statement.begin(), std::ranges::find(statement, "uniform") + 1});
      return;
    }
    for (const std::string_view& token : statement) {
      if (isAnyOf(token, {"uniform", "extern", "shared"})) blank({&token, 1});
    }
    staticsAt_.push_back(offsetOf(statement[0]));
  }

  // SPIR-V needs GLSL 1.40, or ES 3.10. What is older becomes 4.50 with a few words defined.
  void modernize(Tokens tokens) {
    if (!tokens.empty() && tokens[0].starts_with("#version")) {
      const std::vector<std::string_view> words = tokenize(tokens[0].substr(1));
      if (words.size() < 2 || !isAnyOf(words[1], {"100", "110", "120", "130", "300"})) return;
      blank(tokens.first(1));
    }
    if (source_.stage == Stage::Vertex) {
      source_.preamble += "#define attribute in\n#define varying out\n";
      return;
    }
    source_.preamble += "#define varying in\n";
    if (has(tokens, "gl_FragColor")) {
      for (const std::string_view token : tokens) {
        if (token == "gl_FragColor") source_.text.replace(offsetOf(token), 3, "old");
      }
      source_.preamble += "out vec4 oldFragColor;\n";
    }
  }

  const ShaderSettings& settings_;
  ShaderSource& source_;
  std::string_view original_;
  std::vector<std::size_t> staticsAt_;
};

}  // namespace

ShaderSource loadShaderSource(const ShaderSettings& settings, Stage stage) {
  const ShaderFile& named = stage == Stage::Vertex ? settings.vertex : settings.fragment;
  const InputFile file(named.path);
  const std::vector<std::string_view> tokens = tokenize(file.text());
  ShaderSource source{.stage = stage,
                      .language = settings.language.value_or(guessLanguage(named.path, tokens)),
                      .path = named.path,
                      .text = std::string(file.text()),
                      .entry = named.entry.value_or("")};
  Mender(settings, source, file.text()).mend(tokens);
  if (source.entry.empty()) source.entry = "main";
  return source;
}

}  // namespace goldrast::gpu
