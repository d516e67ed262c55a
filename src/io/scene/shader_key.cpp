#include "io/scene/keys.hpp"

namespace goldrast::io {
namespace {

ShaderFile readStage(const Json& json, const std::string& key,
                     const std::filesystem::path& folder) {
  const auto name = json.find(key);
  if (!name) json.fail("expected a \"" + key + "\" file");
  ShaderFile file{folder / name->asPath(), {}};
  if (const auto entry = json.find(key + "_entry")) file.entry = entry->as<std::string>();
  return file;
}

// NOLINTNEXTLINE(misc-no-recursion): lists nest, to a depth that the parser limits.
void appendNumbers(const Json& json, std::vector<float>& numbers) {
  if (json.isNumber()) {
    numbers.push_back(json.as<float>());
  } else if (json.isBool()) {
    numbers.push_back(json.as<bool>() ? 1 : 0);
  } else if (json.isList()) {
    for (const Json& element : json.elements()) appendNumbers(element, numbers);
  } else {
    json.failExpecting("a number, true, false or a list of those");
  }
}

UniformBinding readBinding(const Json& json) {
  if (json.isString()) return {json.key(), json.as<std::string>(), json.place()};
  std::vector<float> numbers;
  appendNumbers(json, numbers);
  return {json.key(), numbers, json.place()};
}

}  // namespace

ShaderSettings readShaderKey(const Json& json, const std::filesystem::path& folder) {
  json.allowOnly({"vertex", "vertex_entry", "fragment", "fragment_entry", "language", "vectors",
                  "uniforms", "inputs"});
  ShaderSettings shader;
  shader.vertex = readStage(json, "vertex", folder);
  shader.fragment = readStage(json, "fragment", folder);
  shader.place = json.place();
  if (const auto language = json.find("language")) shader.language = language->as<ShaderLanguage>();
  if (const auto vectors = json.find("vectors")) shader.vectors = vectors->as<Vectors>();
  if (const auto uniforms = json.find("uniforms")) {
    for (const Json& member : uniforms->members()) shader.uniforms.push_back(readBinding(member));
  }
  if (const auto inputs = json.find("inputs")) {
    for (const Json& member : inputs->members())
      shader.inputs.push_back({member.key(), member.as<VertexAttribute>()});
  }
  return shader;
}

}  // namespace goldrast::io
