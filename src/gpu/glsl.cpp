#include "gpu/glsl.hpp"

#include <fmt/core.h>

#include <spirv_cross/spirv_glsl.hpp>

#include "io/file.hpp"
#include "shader/module.hpp"

namespace goldrast::gpu {
namespace {

using shader::Id;

class StageWriter {
 public:
  StageWriter(const shader::Program& program, Stage stage)
      : source_(program[stage].compiled),
        cross_(source_.spirv),
        active_(cross_.get_active_interface_variables()) {
    applyLayouts(program[stage].layouts);
    for (std::uint32_t i = 0; i < program.blocks.size(); ++i) {
      if (program.blocks[i].stage == stage) bindBlock(program.blocks[i].variable, i);
    }
    if (program.textureBinding && stage == Stage::Fragment) bindTexture(*program.textureBinding);
    cross_.set_enabled_interface_variables(active_);
  }

  void locate(Id variable, std::uint32_t location) {
    cross_.set_decoration(variable, spv::DecorationLocation, location);
  }

  [[nodiscard]] std::uint32_t locationOf(Id variable) const {
    return cross_.get_decoration(variable, spv::DecorationLocation);
  }

  void locateOutputs() {
    for (const spirv_cross::Resource& output : cross_.get_shader_resources(active_).stage_outputs) {
      locate(output.id, nextLocation_);
      nextLocation_ += shader::locationsTaken(cross_, cross_.get_type(output.type_id));
    }
  }

  // OpenGL needs equal types on both sides, so the front of a vector gets an output of its own.
  std::uint32_t addFrontOf(Id output, std::uint32_t components) {
    const std::string type = components == 1 ? "float" : fmt::format("vec{}", components);
    declarations_ +=
        fmt::format("layout(location = {0}) out {1} goldrastPart{0};\n", nextLocation_, type);
    epilogue_ += fmt::format("goldrastPart{} = {}({});\n", nextLocation_, type, renamed(output));
    return nextLocation_++;
  }

  void takePositionFrom(Id output) {
    epilogue_ += fmt::format("gl_Position = {};\n", renamed(output));
  }

  void shiftPosition(glm::vec2 shift) {
    epilogue_ += fmt::format("gl_Position.xy += vec2({}, {}) * gl_Position.w;\n", shift.x, shift.y);
  }

  std::string text() {
    spirv_cross::CompilerGLSL::Options options;
    options.version = 450;
    options.emit_push_constant_as_uniform_buffer = true;
    options.enable_420pack_extension = false;
    options.vertex.support_nonzero_base_instance = false;
    cross_.set_common_options(options);
    if (source_.stage == Stage::Fragment && source_.language == ShaderLanguage::Hlsl) {
      // In HLSL y runs down the picture, as it does in Vulkan.
      cross_.add_header_line(
          "#ifndef VULKAN\nlayout(origin_upper_left) in vec4 gl_FragCoord;\n"
          "#define dFdy(x) (-dFdy(x))\n#define dFdyFine(x) (-dFdyFine(x))\n"
          "#define dFdyCoarse(x) (-dFdyCoarse(x))\n#endif");
    }
    if (!epilogue_.empty()) cross_.add_header_line("#define main goldrastInnerMain");
    try {
      std::string glsl = cross_.compile();
      if (epilogue_.empty()) return glsl;
      return fmt::format("{}#undef main\n{}void main() {{\ngoldrastInnerMain();\n{}}}\n", glsl,
                         declarations_, epilogue_);
    } catch (const spirv_cross::CompilerError& error) {
      io::failIn(source_.path, fmt::format("cannot translate it for the driver: {}", error.what()));
    }
  }

 private:
  void applyLayouts(const shader::TypeLayouts& layouts) {
    for (const auto& [structure, index, offset, matrixStride] : layouts.members) {
      cross_.set_member_decoration(structure, index, spv::DecorationOffset, offset);
      if (matrixStride)
        cross_.set_member_decoration(structure, index, spv::DecorationMatrixStride, *matrixStride);
    }
    for (const auto& [type, stride] : layouts.arrays)
      cross_.set_decoration(type, spv::DecorationArrayStride, stride);
  }

  // Each stage gets blocks of its own, so OpenGL must not match them up by name.
  void bindBlock(Id variable, std::uint32_t binding) {
    cross_.set_name(cross_.get_type_from_variable(variable).self, fmt::format("Block{}", binding));
    cross_.set_name(variable, fmt::format("block{}", binding));
    cross_.unset_decoration(variable, spv::DecorationDescriptorSet);
    cross_.set_decoration(variable, spv::DecorationBinding, binding);
  }

  // HLSL's texture and sampler become one, as in GLSL.
  void bindTexture(std::uint32_t binding) {
    if (const auto dummy = cross_.build_dummy_sampler_for_combined_images(); dummy != 0)
      active_.insert(dummy);
    cross_.build_combined_image_samplers();
    for (const spirv_cross::CombinedImageSampler& pair : cross_.get_combined_image_samplers()) {
      active_.insert(pair.combined_id);
      cross_.set_name(pair.combined_id, cross_.get_name(pair.image_id) + "Sampled");
    }
    for (const auto id : active_) {
      if (cross_.get_type_from_variable(id).basetype == spirv_cross::SPIRType::SampledImage)
        cross_.set_decoration(id, spv::DecorationBinding, binding);
    }
  }

  // A name that the added GLSL can use.
  std::string renamed(Id variable) {
    std::string name = fmt::format("goldrastOutput{}", variable);
    cross_.set_name(variable, name);
    return name;
  }

  const shader::CompiledStage& source_;
  spirv_cross::CompilerGLSL cross_;
  std::unordered_set<spirv_cross::VariableID> active_;
  std::uint32_t nextLocation_ = 0;
  std::string declarations_;  // After the shader's own.
  std::string epilogue_;      // Statements that run after its main().
};

}  // namespace

Program withGlsl(shader::Program linked, glm::vec2 shift) {
  StageWriter vertex(linked, Stage::Vertex);
  StageWriter fragment(linked, Stage::Fragment);
  for (const shader::VertexInput& input : linked.inputs)
    vertex.locate(input.variable, input.location);
  vertex.locateOutputs();
  if (linked.positionOutput) vertex.takePositionFrom(*linked.positionOutput);
  for (const auto& [output, input, front] : linked.varyings)
    fragment.locate(input, front ? vertex.addFrontOf(output, *front) : vertex.locationOf(output));
  if (shift != glm::vec2(0)) vertex.shiftPosition(shift);
  fragment.locate(linked.colorOutput, 0);
  std::array glsl{vertex.text(), fragment.text()};
  return {std::move(linked), std::move(glsl)};
}

}  // namespace goldrast::gpu
