#include "compile/spirv.hpp"

#include <fmt/core.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <algorithm>
#include <deque>
#include <sstream>

#include "goldrast/error.hpp"
#include "io/file.hpp"

namespace goldrast::shader {
namespace {

namespace fs = std::filesystem;

class Includer final : public glslang::TShader::Includer {
 public:
  Includer(std::span<const BuiltInFile> builtIn, std::vector<fs::path>& read)
      : builtIn_(builtIn), read_(read) {}

  IncludeResult* includeLocal(const char* name, const char* from, std::size_t depth) override {
    constexpr std::size_t kMaxDepth = 32;  // A file that includes itself must end in an error.
    std::string relative = name;
    std::ranges::replace(relative, '\\', '/');
    const fs::path path = fs::path(from).parent_path() / relative;
    const auto builtIn = std::ranges::find(builtIn_, name, &BuiltInFile::name);
    const bool onDisk = builtIn == builtIn_.end();
    if (depth > kMaxDepth || (onDisk && !fs::is_regular_file(path))) return nullptr;
    if (onDisk) read_.push_back(path);
    const std::string& text =
        texts_.emplace_back(onDisk ? io::InputFile(path).text() : builtIn->text);
    return &results_.emplace_back(path.string(), text.data(), text.size(), nullptr);
  }

  IncludeResult* includeSystem(const char* name, const char* from, std::size_t depth) override {
    return includeLocal(name, from, depth);
  }

  void releaseInclude(IncludeResult* /*result*/) override {}

 private:
  std::span<const BuiltInFile> builtIn_;
  std::vector<fs::path>& read_;
  std::deque<std::string> texts_;
  std::deque<IncludeResult> results_;
};

// glslang's own tables, which it builds once.
struct Process {
  Process() { glslang::InitializeProcess(); }
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { glslang::FinalizeProcess(); }
};

[[noreturn]] void failToCompile(const ShaderSource& source, const char* log) {
  std::string message = fmt::format("{}: the {} shader does not compile", source.path.string(),
                                    source.stage == Stage::Vertex ? "vertex" : "fragment");
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line);) {
    if (line.empty() || line.starts_with("WARNING") || line.ends_with("No code generated."))
      continue;
    message += "\n  " + line.substr(line.starts_with("ERROR: ") ? 7 : 0);
  }
  throw Error(message);
}

}  // namespace

CompiledStage compile(const ShaderSource& source) {
  static const Process kProcess;
  const bool hlsl = source.language == ShaderLanguage::Hlsl;
  const EShLanguage stage = source.stage == Stage::Vertex ? EShLangVertex : EShLangFragment;
  const char* const text = source.text.c_str();
  const char* const name = source.path.c_str();
  std::string preamble = source.preamble;
  if (!hlsl) preamble.insert(0, "#extension GL_GOOGLE_include_directive : enable\n");
  if (!hlsl && source.entry != "main") preamble += fmt::format("#define {} main\n", source.entry);

  glslang::TShader shader(stage);
  shader.setStringsWithLengthsAndNames(&text, nullptr, &name, 1);
  shader.setPreamble(preamble.c_str());
  shader.setEntryPoint(hlsl ? source.entry.c_str() : "main");
  shader.setEnvInput(hlsl ? glslang::EShSourceHlsl : glslang::EShSourceGlsl, stage,
                     glslang::EShClientVulkan, 100);
  shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_0);
  shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
  shader.setAutoMapLocations(true);
  shader.setAutoMapBindings(true);
  int flags = EShMsgSpvRules | EShMsgVulkanRules;
  if (hlsl) {
    shader.setEnvTargetHlslFunctionality1();  // Keeps the semantics.
    flags |= EShMsgReadHlsl | EShMsgHlslDX9Compatible;
  } else {
    shader.setEnvInputVulkanRulesRelaxed();  // Gathers OpenGL's loose uniforms into a block.
  }
  // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): the enum is a set of flags.
  const auto messages = static_cast<EShMessages>(flags);

  CompiledStage result{source.stage, source.language, source.path, !source.builtInFiles.empty()};
  Includer includer(source.builtInFiles, result.includes);
  if (!shader.parse(GetDefaultResources(), 450, ECoreProfile, false, false, messages, includer)) {
    failToCompile(source, shader.getInfoLog());
  }
  glslang::TProgram program;
  program.addShader(&shader);
  const bool linked = program.link(messages);
  const std::string_view log = program.getInfoLog();
  if (log.find("ntry point") != std::string_view::npos) {
    io::failIn(source.path,
               fmt::format("it has no function {}; name the entry in the scene's \"{}_entry\"",
                           io::inQuotes(source.entry),
                           source.stage == Stage::Vertex ? "vertex" : "fragment"));
  }
  if (!linked) failToCompile(source, program.getInfoLog());

  glslang::SpvOptions options;
  options.disableOptimizer = !hlsl;  // HLSL needs it to become legal SPIR-V.
  glslang::GlslangToSpv(*program.getIntermediate(stage), result.spirv, &options);
  return result;
}

}  // namespace goldrast::shader
