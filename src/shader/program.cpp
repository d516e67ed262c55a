#include "shader/program.hpp"

#include <fmt/core.h>

#include <span>

#include "io/file.hpp"
#include "shader/module.hpp"

namespace goldrast::shader {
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

// It may sample one texture, through any number of HLSL's samplers.
bool samplesTexture(const Module& module) {
  using spirv_cross::SPIRType;
  const auto refuse = [&](const std::string& name) {
    io::failIn(
        module.source.path,
        fmt::format("{} is or holds a texture or a buffer that a scene cannot supply; the fragment "
                    "shader may sample one 2D texture, which is the material's",
                    name.empty() ? "a uniform" : io::inQuotes(name)));
  };
  for (const spirv_cross::Resource& buffer : module.used.storage_buffers) refuse(buffer.name);
  const spirv_cross::Compiler& cross = module.cross;
  std::set<Id> textures;
  for (const auto id : cross.get_active_interface_variables()) {
    if (cross.get_storage_class(id) == spv::StorageClassUniformConstant &&
        cross.get_type_from_variable(id).basetype != SPIRType::Sampler)
      textures.insert(id);
  }
  for (const Id id : textures) {
    const SPIRType& type = cross.get_type_from_variable(id);
    const bool isSampled = type.basetype == SPIRType::SampledImage ||
                           (type.basetype == SPIRType::Image && type.image.sampled == 1);
    if (module.source.stage == Stage::Vertex || id != *textures.begin() || !type.array.empty() ||
        !isSampled || type.image.dim != spv::Dim2D || type.image.arrayed || type.image.depth ||
        type.image.ms || cross.get_type(type.image.type).basetype != SPIRType::Float)
      refuse(cross.get_name(id));
  }
  return !textures.empty();
}

}  // namespace

Module::Module(const CompiledStage& from)
    : source(from),
      written(idsWritten(from.spirv)),
      cross(from.spirv),
      used(cross.get_shader_resources(cross.get_active_interface_variables())) {
  cross.update_active_builtins();
}

Program link(CompiledStage vertex, CompiledStage fragment, const ShaderSettings& settings) {
  Program program{{{{std::move(vertex)}, {std::move(fragment)}}}};
  const std::array<Module, 2> modules{Module(program.stages[0].compiled),
                                      Module(program.stages[1].compiled)};
  for (std::size_t i = 0; i < modules.size(); ++i) {
    const bool samples = samplesTexture(modules[i]);
    program.stages[i].layouts = layOutUniforms(modules[i], program.blocks);
    if (samples) program.textureBinding = static_cast<std::uint32_t>(program.blocks.size());
  }
  connect(modules[0], modules[1], settings, program);
  return program;
}

}  // namespace goldrast::shader
