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

// The one texture that the stage samples, if any. HLSL's texture and sampler become one, as in
// GLSL.
std::optional<spirv_cross::VariableID> findTexture(Module& module) {
  const auto refuse = [&](const std::string& name) {
    failIn(
        module.source.path,
        fmt::format("{} is or holds a texture or a buffer that a scene cannot supply; the fragment "
                    "shader may sample one 2D texture, which is the material's",
                    name.empty() ? "a uniform" : inQuotes(name)));
  };
  for (const spirv_cross::Resource& buffer : module.used.storage_buffers) refuse(buffer.name);
  spirv_cross::CompilerGLSL& cross = module.cross;
  auto active = cross.get_active_interface_variables();
  std::set<spirv_cross::VariableID> textures;
  for (const auto id : active) {
    if (cross.get_storage_class(id) == spv::StorageClassUniformConstant) textures.insert(id);
  }
  if (textures.empty()) return std::nullopt;
  if (const auto dummy = cross.build_dummy_sampler_for_combined_images(); dummy != 0)
    active.insert(dummy);
  cross.build_combined_image_samplers();
  for (const spirv_cross::CombinedImageSampler& pair : cross.get_combined_image_samplers()) {
    textures.erase(pair.image_id);
    textures.erase(pair.sampler_id);
    textures.insert(pair.combined_id);
    active.insert(pair.combined_id);
    cross.set_name(pair.combined_id, cross.get_name(pair.image_id) + "Sampled");
  }
  cross.set_enabled_interface_variables(active);
  for (const auto id : textures) {
    const spirv_cross::SPIRType& type = cross.get_type_from_variable(id);
    if (module.source.stage == Stage::Vertex || id != *textures.begin() || !type.array.empty() ||
        type.basetype != spirv_cross::SPIRType::SampledImage || type.image.dim != spv::Dim2D ||
        type.image.arrayed || type.image.depth || type.image.ms ||
        cross.get_type(type.image.type).basetype != spirv_cross::SPIRType::Float)
      refuse(cross.get_name(id));
  }
  return *textures.begin();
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
    const std::optional<spirv_cross::VariableID> texture = findTexture(*module);
    collectUniforms(*module, program);
    if (!texture) continue;
    program.textureBinding = static_cast<std::uint32_t>(program.blocks.size());
    module->cross.set_decoration(*texture, spv::DecorationBinding, *program.textureBinding);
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
