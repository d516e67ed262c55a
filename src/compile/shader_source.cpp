#include "compile/shader_source.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "compile/tokens.hpp"
#include "io/file.hpp"

namespace goldrast::shader {
namespace {

ShaderLanguage guessLanguage(const std::filesystem::path& path, Tokens tokens) {
  const std::string extension = io::extensionOf(path);
  if (isAnyOf(extension, {".hlsl", ".fx"})) return ShaderLanguage::Hlsl;
  if (isAnyOf(extension, {".glsl", ".vert", ".frag"})) return ShaderLanguage::Glsl;
  const auto isGlsl = [](std::string_view token) {
    return token.starts_with("#version") || token.starts_with("gl_");
  };
  return std::ranges::any_of(tokens, isGlsl) ? ShaderLanguage::Glsl : ShaderLanguage::Hlsl;
}

// What only the effect framework reads.
bool isEffectState(Tokens statement) {
  const auto type = std::ranges::find_if_not(statement, [](std::string_view token) {
    return isAnyOf(token, {"uniform", "extern", "shared"});
  });
  return isAnyOf(*type, {"texture", "Texture", "texture1D", "texture2D", "texture3D", "textureCUBE",
                         "BlendState", "DepthStencilState", "RasterizerState"});
}

// VertexShader = compile vs_2_0 Name();  or  SetVertexShader(CompileShader(vs_4_0, Name()));
std::string_view entryIn(Tokens technique, Stage stage) {
  const std::string shader = stage == Stage::Vertex ? "vertexshader" : "pixelshader";
  const auto use = std::ranges::find_if(technique, [&](std::string_view token) {
    return isAnyOf(io::lowerCase(std::string(token)), {shader, "set" + shader});
  });
  const Tokens call(use, std::find(use, technique.end(), ";"));
  const auto bracket = std::ranges::find(call.rbegin(), call.rend(), "(");
  return bracket == call.rend() ? "" : bracket[1];
}

class Mender {
 public:
  Mender(const ShaderSettings& settings, ShaderSource& source, std::string_view original)
      : settings_(settings), source_(source), original_(original) {}

  void mend(Tokens tokens) {
    const bool hlsl = source_.language == ShaderLanguage::Hlsl;
    for (const Tokens statement : splitStatements(tokens)) {
      const auto state = std::ranges::find(statement, "sampler_state");
      openIfs_ +=
          (statement[0].starts_with("#if") ? 1 : 0) - (statement[0].starts_with("#endif") ? 1 : 0);
      if (hlsl && isAnyOf(io::lowerCase(std::string(statement[0])),
                          {"technique", "technique10", "technique11"})) {
        noteEntry(entryIn(statement, source_.stage));
        blank(statement);
      } else if (hlsl && isEffectState(statement)) {
        blank(statement);
      } else if (state > statement.begin() && state < statement.end()) {
        blank({state - 1, statement.end() - 1});
      } else if (hlsl ? !has(statement, "static") : has(statement, "uniform")) {
        keepDefaults(parseDeclaration(statement));
      }
    }
    if (!hlsl) modernize(tokens);
    std::ranges::reverse(insertions_);
    for (const auto& [offset, text] : insertions_) source_.text.insert(offset, text);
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

  // The first technique counts, unless the preprocessor may drop it.
  void noteEntry(std::string_view entry) {
    if (source_.entry.empty()) {
      source_.entry = entry;
      entryIsConditional_ = openIfs_ > 0;
    } else if (entryIsConditional_ && entry != source_.entry) {
      io::failIn(source_.path,
                 "its techniques differ, and the first is inside an #if; name the entries in the "
                 "scene's \"vertex_entry\" and \"fragment_entry\"");
    }
  }

  [[nodiscard]] bool isBound(std::string_view name) const {
    return std::ranges::any_of(settings_.uniforms, [&](const UniformBinding& binding) {
      return binding.uniform.substr(0, binding.uniform.find_first_of(".[")) == name;
    });
  }

  // glslang drops a uniform's default value, but keeps that of a plain global. So each variable
  // gets a declaration of its own, and one with a value and no binding stops being a uniform.
  void keepDefaults(const Declaration& declaration) {
    const auto keepsValue = [&](const Declaration::Variable& v) {
      return v.hasValue && !isBound(v.tokens[0]);
    };
    if (std::ranges::none_of(declaration.variables, keepsValue)) return;
    const std::string type = std::string(declaration.type.back()) + ' ';
    const std::string plain = source_.language == ShaderLanguage::Hlsl ? "static " : "";
    blank(declaration.type);
    for (const Declaration::Variable& variable : declaration.variables) {
      insertions_.emplace_back(offsetOf(variable.tokens[0]),
                               (keepsValue(variable) ? plain : "uniform ") + type);
      source_.text[offsetOf(variable.tokens.back())] = ';';
    }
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
  std::vector<std::pair<std::size_t, std::string>> insertions_;
  int openIfs_ = 0;
  bool entryIsConditional_ = false;
};

}  // namespace

ShaderSource loadShaderSource(const ShaderSettings& settings, Stage stage) {
  const ShaderFile& named = stage == Stage::Vertex ? settings.vertex : settings.fragment;
  const io::InputFile file(named.path);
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

}  // namespace goldrast::shader
