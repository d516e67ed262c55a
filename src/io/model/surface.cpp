#include "io/model/surface.hpp"

#include <algorithm>
#include <array>
#include <glm/common.hpp>

#include "math/srgb.hpp"

namespace goldrast {
namespace {

constexpr float kSharpestHighlight = 1024;

// NaN becomes 0.
float clampToUnit(float value) { return value > 0 ? std::min(value, 1.0F) : 0; }

Color opaque(glm::vec3 color) {
  return {clampToUnit(color.r), clampToUnit(color.g), clampToUnit(color.b), 1};
}

glm::vec3 diffuseOf(const Surface& surface, const Mesh& mesh, bool isTextured) {
  // Exporters write black, or nothing, where they mean the texture alone.
  const bool leftToTexture = surface.texture && surface.diffuse == glm::vec3(0);
  const bool replaced = isTextured && surface.texture->replacesDiffuse;
  if (surface.diffuse && !leftToTexture && !replaced) return *surface.diffuse;
  return isTextured || !mesh.colors().empty() ? glm::vec3(1) : glm::vec3(Material{}.diffuse);
}

void setHighlight(const Surface& surface, Material& material) {
  if (surface.roughness) {
    const float roughness = clampToUnit(*surface.roughness);
    const float alpha = std::max(roughness * roughness, 0.01F);
    // The Blinn-Phong exponent that matches a Beckmann lobe (Walter et al. 2007).
    material.shininess = std::clamp(2 / (alpha * alpha) - 2, 1.0F, kSharpestHighlight);
    const glm::vec3 tint =
        glm::mix(glm::vec3(0.5F), glm::vec3(material.diffuse), clampToUnit(surface.metallic));
    material.specular = opaque(tint * (1 - roughness) * (1 - roughness));
  } else if (surface.shininess >= 1) {  // A smaller exponent would whiten the whole surface.
    material.shininess = std::min(surface.shininess, kSharpestHighlight);
    material.specular = opaque(surface.specular);
  }
}

}  // namespace

Material materialOf(const Surface& surface, const Mesh& mesh, std::optional<TextureMap> texture) {
  Material material;
  material.diffuse = opaque(diffuseOf(surface, mesh, texture.has_value()));
  // Exporters fill in black, white or a grey without asking, so only a tint was chosen.
  const bool ambientWasChosen = surface.ambient != glm::vec3(surface.ambient.r);
  material.ambient = ambientWasChosen ? opaque(surface.ambient) : material.diffuse;
  // Without its map, the whole surface would glow.
  if (!surface.hasEmissiveMap) material.emissive = opaque(surface.emissive);
  setHighlight(surface, material);
  material.texture = std::move(texture);
  return material;
}

glm::vec3 decodeVertexColor(glm::vec3 stored, float greatest) {
  static constexpr auto kOfCode = [] {
    std::array<float, 256> table{};
    for (unsigned code = 0; code < table.size(); ++code)
      table[code] = static_cast<float>(srgbToLinear(code / 255.0));
    return table;
  }();
  glm::vec3 linear(0);
  for (int i = 0; i < 3; ++i) {
    const float unit = clampToUnit(stored[i] / greatest);
    linear[i] = greatest == 255 ? kOfCode[static_cast<std::size_t>(std::lround(unit * 255))]
                                : static_cast<float>(srgbToLinear(unit));
  }
  return linear;
}

}  // namespace goldrast
