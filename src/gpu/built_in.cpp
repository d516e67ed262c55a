#include "gpu/built_in.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace goldrast::gpu {
namespace {

struct File {
  std::string_view name, text;
};

constexpr auto kFiles = std::to_array<File>({
#include "built_in_shaders.inc"
});

std::string_view macroOf(LightingModel model) {
  if (model == LightingModel::XnaSpecular) return "XNA_SPECULAR";
  return model == LightingModel::Phong ? "PHONG" : "BLINN_PHONG";
}

std::string_view macroOf(Shading shading) {
  if (shading == Shading::Flat) return "FLAT";
  return shading == Shading::Vertex ? "PER_VERTEX" : "PER_PIXEL";
}

std::string definesFor(const Scene& scene, const Material& material) {
  std::size_t points = 0;
  bool fades = false;
  for (const Light& light : scene.lights) {
    if (const auto* point = std::get_if<PointLight>(&light)) {
      ++points;
      fades |= point->attenuation != PointLight().attenuation;
    }
  }
  const float gamma = scene.conventions.shaderGamma;
  return fmt::format(
      "#define MODEL {}\n#define SHADING {}\n#define DIRECTIONAL_LIGHTS {}\n"
      "#define POINT_LIGHTS {}\n#define ATTENUATION {:d}\n#define SPECULAR_GATE {:d}\n{}",
      macroOf(material.model), macroOf(material.shading), scene.lights.size() - points, points,
      fades, scene.conventions.specularGate == SpecularGate::NdotL,
      gamma == 1 ? "" : fmt::format("#define GAMMA {:#}\n", gamma));
}

}  // namespace

std::optional<std::string_view> builtInFile(std::string_view name) {
  const auto* const file = std::ranges::find(kFiles, name, &File::name);
  if (file == kFiles.end()) return std::nullopt;
  return file->text;
}

ShaderSource builtInSource(const Scene& scene, const Material& material, ShaderLanguage language,
                           Stage stage) {
  const bool vertex = stage == Stage::Vertex;
  const bool hlsl = language == ShaderLanguage::Hlsl;
  const std::string_view name = hlsl ? "lit.hlsl" : vertex ? "lit.vert" : "lit.frag";
  return {.stage = stage,
          .language = language,
          .path = name,
          .text = std::string(builtInFile(name).value()),
          .entry = !hlsl    ? "main"
                   : vertex ? "vertexMain"
                            : "pixelMain",
          .preamble = definesFor(scene, material),
          .builtIn = true};
}

ShaderSettings builtInSettings(const Scene& scene) {
  ShaderSettings settings;
  settings.vectors = Vectors::Column;
  const auto bind = [&](const std::string& uniform, const std::string& value) {
    settings.uniforms.push_back({uniform, value, "the built-in shader"});
  };
  bind("viewProjection", "view_projection");
  bind("eye", "eye");
  bind("sceneAmbient", "ambient");
  bind("world", "world");
  bind("normalMatrix", "normal_matrix");
  for (const std::string field : {"emissive", "ambient", "diffuse", "specular", "shininess"}) {
    bind(field, "material." + field);
  }
  std::size_t points = 0;
  for (std::size_t i = 0; i < scene.lights.size(); ++i) {
    const std::string from = fmt::format("lights[{}].", i);
    if (std::holds_alternative<PointLight>(scene.lights[i])) {
      const std::string to = fmt::format("pointLights[{}].", points++);
      for (const char* field : {"position", "color", "attenuation"}) bind(to + field, from + field);
    } else {
      const std::string to = fmt::format("directionalLights[{}].", i - points);
      bind(to + "toLight", from + "to_light");
      bind(to + "color", from + "color");
    }
  }
  return settings;
}

}  // namespace goldrast::gpu
