#include "gpu/program.hpp"

#include <fmt/core.h>

#include <span>

#include "gpu/module.hpp"
#include "gpu/spirv.hpp"
#include "io/file.hpp"

namespace goldrast::gpu {
namespace {

// Reflection takes every output that is declared to be in use.
std::set<std::uint32_t> idsWritten(std::span<const std::uint32_t> words) {
  constexpr std::size_t kHeaderWords = 5;
  std::set<std::uint32_t> undefined;
  std::set<std::uint32_t> written;
  for (words = words.subspan(kHeaderWords); !words.empty();
       words = words.subspan(words[0] >> spv::WordCountShift)) {
    const auto operands = words.subspan(1, (words[0] >> spv::WordCountShift) - 1);
    const std::uint32_t op = words[0] & spv::OpCodeMask;
    if (op == spv::OpUndef) undefined.insert(operands[1]);
    if (op == spv::OpStore && !undefined.contains(operands[1])) written.insert(operands[0]);
    if (op == spv::OpAccessChain || op == spv::OpFunctionCall)
      written.insert(operands.begin(), operands.end());
  }
  return written;
}

void refuseUnsupported(const Module& module) {
  const auto refuse = [&](const std::string& name) {
    failIn(module.source.path, fmt::format("{} is or holds a texture or a buffer, but a scene has "
                                           "no textures or buffers; use a plain uniform",
                                           name.empty() ? "a uniform" : inQuotes(name)));
  };
  for (const auto id : module.cross.get_active_interface_variables()) {
    if (module.cross.get_storage_class(id) == spv::StorageClassUniformConstant)
      refuse(module.cross.get_name(id));
  }
  for (const spirv_cross::Resource& buffer : module.used.storage_buffers) refuse(buffer.name);
}

std::string toGlsl(Module& module) {
  spirv_cross::CompilerGLSL::Options options;
  options.version = 450;
  options.emit_push_constant_as_uniform_buffer = true;
  options.enable_420pack_extension = false;
  options.vertex.support_nonzero_base_instance = false;
  module.cross.set_common_options(options);
  if (module.source.stage == Stage::Fragment && module.source.language == ShaderLanguage::Hlsl) {
    // In HLSL y runs down the picture, as it does in Vulkan.
    module.cross.add_header_line(
        "#ifndef VULKAN\nlayout(origin_upper_left) in vec4 gl_FragCoord;\n"
        "#define dFdy(x) (-dFdy(x))\n#define dFdyFine(x) (-dFdyFine(x))\n"
        "#define dFdyCoarse(x) (-dFdyCoarse(x))\n#endif");
  }
  if (!module.epilogue.empty()) module.cross.add_header_line("#define main goldrastInnerMain");
  try {
    std::string glsl = module.cross.compile();
    if (module.epilogue.empty()) return glsl;
    return fmt::format("{}#undef main\n{}void main() {{\ngoldrastInnerMain();\n{}}}\n", glsl,
                       module.declarations, module.epilogue);
  } catch (const spirv_cross::CompilerError& error) {
    failIn(module.source.path, fmt::format("cannot translate it for the driver: {}", error.what()));
  }
}

}  // namespace

Module::Module(const ShaderSource& from, std::vector<std::uint32_t> words)
    : source(from), written(idsWritten(words)), cross(std::move(words)) {
  const auto active = cross.get_active_interface_variables();
  used = cross.get_shader_resources(active);
  cross.set_enabled_interface_variables(active);
}

Program buildProgram(const ShaderSource& vertexSource, const ShaderSource& fragmentSource,
                     const ShaderSettings& settings, glm::vec2 shift) {
  Program program;
  const auto compile = [&](const ShaderSource& source) {
    Spirv spirv = compileToSpirv(source);
    program.includes.insert(program.includes.end(), spirv.includes.begin(), spirv.includes.end());
    return std::move(spirv.words);
  };
  Module vertex(vertexSource, compile(vertexSource));
  Module fragment(fragmentSource, compile(fragmentSource));
  for (Module* module : {&vertex, &fragment}) {
    refuseUnsupported(*module);
    collectUniforms(*module, program);
  }
  program.inputs = connectInputs(vertex, settings);
  connectStages(vertex, fragment);
  if (shift != glm::vec2(0)) {
    vertex.epilogue +=
        fmt::format("gl_Position.xy += vec2({}, {}) * gl_Position.w;\n", shift.x, shift.y);
  }
  program.glsl = {toGlsl(vertex), toGlsl(fragment)};
  return program;
}

}  // namespace goldrast::gpu
