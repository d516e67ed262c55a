#include "gpu/built_in.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace goldrast::gpu {
namespace {

using shader::Stage;

// The build copies shaders/ into the program.
constexpr auto kFiles = std::to_array<shader::BuiltInFile>({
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

bool hasSpots(const Scene& scene) {
  return std::ranges::any_of(scene.lights, [](const Light& light) {
    return std::holds_alternative<PointLight>(light) && std::get<PointLight>(light).cone;
  });
}

std::string definesFor(const Scene& scene, const Variant& variant) {
  std::size_t points = 0;
  bool fades = false;
  for (const Light& light : scene.lights) {
    if (const auto* point = std::get_if<PointLight>(&light)) {
      ++points;
      fades |= point->attenuation != PointLight().attenuation;
    }
  }
  std::string text;
  const auto define = [&](std::string_view name, const auto& value) {
    text += fmt::format("#define {} {}\n", name, value);
  };
  define("MODEL", macroOf(variant.model));
  define("SHADING", macroOf(variant.shading));
  define("DIRECTIONAL_LIGHTS", scene.lights.size() - points);
  define("POINT_LIGHTS", points);
  define("ATTENUATION", int{fades});
  define("SPOTS", int{hasSpots(scene)});
  define("TEXTURED", int{variant.textured});
  define("COLORED", int{variant.colored});
  define("TWO_SIDED", int{variant.twoSided});
  define("SPECULAR_GATE", int{scene.conventions.specularGate == SpecularGate::NdotL});
  if (const float gamma = scene.conventions.shaderGamma; gamma != 1)
    define("GAMMA", fmt::format("{:#}", gamma));
  return text;
}

}  // namespace

Variant variantFor(const Object& object) {
  const Material& material = object.material;
  return {material.model, material.shading, material.texture.has_value(), hasVertexColors(object),
          object.twoSided};
}

shader::ShaderSource builtInSource(const Scene& scene, const Variant& variant,
                                   ShaderLanguage language, Stage stage) {
  const bool vertex = stage == Stage::Vertex;
  const bool hlsl = language == ShaderLanguage::Hlsl;
  const std::string_view name = hlsl ? "lit.hlsl" : vertex ? "lit.vert" : "lit.frag";
  return {.stage = stage,
          .language = language,
          .path = name,
          .text = std::string(std::ranges::find(kFiles, name, &shader::BuiltInFile::name)->text),
          .entry = !hlsl    ? "main"
                   : vertex ? "vertexMain"
                            : "pixelMain",
          .preamble = definesFor(scene, variant),
          .builtInFiles = kFiles};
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
  const bool spots = hasSpots(scene);
  std::size_t points = 0;
  for (std::size_t i = 0; i < scene.lights.size(); ++i) {
    const std::string from = fmt::format("lights[{}].", i);
    if (std::holds_alternative<PointLight>(scene.lights[i])) {
      const std::string to = fmt::format("pointLights[{}].", points++);
      for (const char* field : {"position", "color", "attenuation"}) bind(to + field, from + field);
      if (spots) {
        for (const char* field : {"direction", "cone"}) bind(to + field, from + field);
      }
    } else {
      const std::string to = fmt::format("directionalLights[{}].", i - points);
      bind(to + "toLight", from + "to_light");
      bind(to + "color", from + "color");
    }
  }
  return settings;
}

}  // namespace goldrast::gpu
