#include "gpu/program.hpp"

#include <fmt/core.h>

#include "gpu/module.hpp"
#include "gpu/spirv.hpp"
#include "io/file.hpp"

namespace goldrast::gpu {
namespace {

void refuseUnsupported(const Module& module) {
  const spirv_cross::ShaderResources& used = module.used;
  for (const auto* list : {&used.sampled_images, &used.separate_images, &used.separate_samplers,
                           &used.storage_images, &used.storage_buffers, &used.subpass_inputs}) {
    if (list->empty()) continue;
    failIn(module.source.path,
           fmt::format("it uses {}, but a scene has no textures or buffers to bind; "
                       "use a uniform in its place",
                       inQuotes(list->front().name)));
  }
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
    const std::string glsl = module.cross.compile();
    if (module.epilogue.empty()) return glsl;
    return fmt::format("{}#undef main\n{}void main() {{\ngoldrastInnerMain();\n{}}}\n", glsl,
                       module.declarations, module.epilogue);
  } catch (const spirv_cross::CompilerError& error) {
    failIn(module.source.path, fmt::format("cannot translate it for the driver: {}", error.what()));
  }
}

}  // namespace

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
