// Connects the mesh to the vertex stage, that to the fragment stage, and that to the picture.
#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "io/file.hpp"
#include "shader/module.hpp"

namespace goldrast::shader {
namespace {

using spirv_cross::Resource;
using spirv_cross::SPIRType;

// An HLSL semantic in upper case, with its index: POSITION is POSITION0. Empty for GLSL.
std::string semanticOf(const Module& module, const Resource& variable) {
  std::string text =
      module.cross.get_decoration_string(variable.id, spv::DecorationHlslSemanticGOOGLE);
  for (char& c : text) c = std::toupper(c, std::locale::classic());
  const bool indexed = text.empty() || std::isdigit(text.back(), std::locale::classic());
  return indexed ? text : text + '0';
}

std::string labelOf(const Module& module, const Resource& variable) {
  const std::string semantic = semanticOf(module, variable);
  return semantic.empty() ? variable.name : semantic;
}

std::optional<std::uint32_t> locationOf(const Module& module, const Resource& variable) {
  if (!module.cross.has_decoration(variable.id, spv::DecorationLocation)) return std::nullopt;
  return module.cross.get_decoration(variable.id, spv::DecorationLocation);
}

// GLSL has no semantics, so go by the words in names such as aPos, in_normal and vertexPosition.
std::optional<VertexAttribute> guessAttribute(const std::string& label) {
  const std::string name = io::lowerCase(label);
  const auto has = [&](std::string_view part) { return name.find(part) != std::string::npos; };
  const auto is = [&](std::string_view letter) {
    return name == letter || name.ends_with(fmt::format("_{}", letter));
  };
  if (has("binormal") || has("tang") || (name.back() >= '1' && name.back() <= '9'))
    return std::nullopt;
  if (has("texcoord") || has("uv")) return VertexAttribute::Texcoord;
  if (has("col")) return VertexAttribute::Color;
  if (has("tex") != has("vertex")) return VertexAttribute::Texcoord;
  if (has("nor") || has("nrm") || is("n")) return VertexAttribute::Normal;
  if (has("pos") || has("vert") || is("p")) return VertexAttribute::Position;
  return std::nullopt;
}

VertexAttribute attributeOf(const Module& vertex, const Resource& input,
                            const ShaderSettings& settings) {
  const std::string label = labelOf(vertex, input);
  const SPIRType& type = vertex.cross.get_type(input.type_id);
  const auto bound = std::ranges::find_if(settings.inputs, [&](const InputBinding& binding) {
    return binding.input == label || binding.input + '0' == label;
  });
  const auto attribute = bound != settings.inputs.end() ? bound->attribute : guessAttribute(label);
  if (!attribute) {
    io::failIn(
        vertex.source.path,
        fmt::format(
            "it reads the vertex input {0}, which meshes do not have; if they do, add \"inputs\": "
            "{{{0}: \"position\", \"normal\", \"texcoord\" or \"color\"}} to the scene's shader",
            io::inQuotes(label)));
  }
  if (type.basetype != SPIRType::Float || locationsTaken(vertex.cross, type) != 1) {
    io::failIn(vertex.source.path,
               fmt::format("the vertex input {} must be a vector of floats", io::inQuotes(label)));
  }
  return *attribute;
}

// By semantic in HLSL. In GLSL by location if both sides state one, and otherwise by name.
bool feeds(const Module& vertex, const Resource& output, const Module& fragment,
           const Resource& input) {
  const bool semantics =
      !semanticOf(vertex, output).empty() && !semanticOf(fragment, input).empty();
  if (!semantics && locationOf(vertex, output) && locationOf(fragment, input)) {
    return locationOf(vertex, output) == locationOf(fragment, input);
  }
  return labelOf(vertex, output) == labelOf(fragment, input);
}

std::vector<std::string> memberNames(const Module& module, const SPIRType& type) {
  std::vector<std::string> names;
  names.reserve(type.member_types.size());
  for (std::uint32_t i = 0; i < type.member_types.size(); ++i)
    names.push_back(module.cross.get_member_name(type.self, i));
  return names;
}

const Resource& outputFeeding(const Module& vertex, const Module& fragment, const Resource& input) {
  const auto& outputs = vertex.used.stage_outputs;
  const auto* const output = std::ranges::find_if(outputs, [&](const Resource& candidate) {
    return feeds(vertex, candidate, fragment, input);
  });
  if (labelOf(fragment, input) == "VPOS0" ||
      (!semanticOf(fragment, input).empty() && input.name.ends_with(']'))) {
    io::failIn(fragment.source.path,
               fmt::format("cannot connect {}: use SV_Position for VPOS, and a "
                           "semantic for each element of an array",
                           io::inQuotes(input.name)));
  }
  if (output == outputs.end() || !vertex.written.contains(output->id)) {
    io::failIn(fragment.source.path,
               fmt::format("the fragment shader reads {}, which the vertex shader does not write",
                           io::inQuotes(labelOf(fragment, input))));
  }
  const SPIRType& given = vertex.cross.get_type(output->type_id);
  const SPIRType& wanted = fragment.cross.get_type(input.type_id);
  if (given.basetype != wanted.basetype || given.vecsize < wanted.vecsize ||
      memberNames(vertex, given) != memberNames(fragment, wanted) ||
      locationsTaken(vertex.cross, given) != locationsTaken(fragment.cross, wanted)) {
    io::failIn(fragment.source.path,
               fmt::format("{} has another type here than in the vertex shader; make them the same",
                           io::inQuotes(labelOf(fragment, input))));
  }
  return *output;
}

// glslang takes the POSITION output of Direct3D 9 for an ordinary varying.
std::optional<Id> positionOutputOf(const Module& vertex) {
  if (vertex.cross.has_active_builtin(spv::BuiltInPosition, spv::StorageClassOutput))
    return std::nullopt;
  for (const Resource& output : vertex.used.stage_outputs) {
    if (semanticOf(vertex, output) == "POSITION0" &&
        vertex.cross.get_type(output.type_id).vecsize == 4)
      return output.id;
  }
  io::failIn(
      vertex.source.path,
      "the vertex shader must write a four-component position to gl_Position, SV_Position or "
      "POSITION");
}

Id colorOutputOf(const Module& fragment) {
  const auto& outputs = fragment.used.stage_outputs;
  const auto isFirstTarget = [&](const Resource& output) {
    const std::string semantic = semanticOf(fragment, output);
    return fragment.cross.get_type(output.type_id).basetype == SPIRType::Float &&
           (semantic.empty() ? locationOf(fragment, output).value_or(0) == 0
                             : semantic == "COLOR0" || semantic == "SV_TARGET0");
  };
  if (outputs.size() != 1 || !isFirstTarget(outputs[0])) {
    io::failIn(
        fragment.source.path,
        "the fragment shader must write one float colour, to location 0, SV_Target or COLOR");
  }
  return outputs[0].id;
}

}  // namespace

// NOLINTNEXTLINE(misc-no-recursion): types nest.
std::uint32_t locationsTaken(const spirv_cross::Compiler& cross, const SPIRType& type) {
  std::uint32_t count = type.member_types.empty() ? type.columns : 0;
  for (const auto member : type.member_types)
    count += locationsTaken(cross, cross.get_type(member));
  for (const std::uint32_t length : type.array) count *= length;
  return count;
}

void connect(const Module& vertex, const Module& fragment, const ShaderSettings& settings,
             Program& program) {
  for (const Resource& input : vertex.used.stage_inputs) {
    program.inputs.push_back({static_cast<std::uint32_t>(program.inputs.size()),
                              attributeOf(vertex, input, settings), input.id});
  }
  program.positionOutput = positionOutputOf(vertex);
  program.colorOutput = colorOutputOf(fragment);
  for (const Resource& input : fragment.used.stage_inputs) {
    const Resource& output = outputFeeding(vertex, fragment, input);
    const std::uint32_t width = fragment.cross.get_type(input.type_id).vecsize;
    const bool isPart = width < vertex.cross.get_type(output.type_id).vecsize;
    program.varyings.push_back({output.id, input.id, isPart ? std::optional(width) : std::nullopt});
  }
}

}  // namespace goldrast::shader
