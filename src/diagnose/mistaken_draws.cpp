#include "diagnose/mistaken_draws.hpp"

#include "diagnose/costs.hpp"
#include "scene/face_normals.hpp"

namespace goldrast {

MistakenGeometry::MistakenGeometry(const Stated& stated, const Hypothesis& hypothesis,
                                   const ExactScene& asStated, Workers& workers)
    : scene_(hypothesis.placed(stated.scene)),
      exact_(scene_, stated.choices, workers, 4 * asStated.entries + 64 * asStated.tiles.size()),
      isTangled_(exact_.tiles.empty() ||
                 costOfCovering(exact_) > 4 * costOfCovering(asStated) + costOfLayers(scene_, 32)) {
  // The GPU is given the same normals, however the mistake mirrors the picture.
  for (std::size_t i = 0; i < scene_.objects.size(); ++i) {
    Draw& draw = exact_.pass.draws[i];
    draw.normalSign = normalSign(stated.scene.objects[i], stated.camera);
    // Fragments outlive this scene.
    draw.uniforms.texture = asStated.pass.draws[i].uniforms.texture;
  }
}

MistakenShaderModel::MistakenShaderModel(const Stated& stated, const Hypothesis& hypothesis,
                                         Backend backend)
    : ShaderModel{}, stated_(stated), hypothesis_(hypothesis), lights_(stated.scene.lights) {
  // A wrong value is what the shader is given, so the shader's own mistakes come after it.
  for (std::size_t i = 0; i < lights_.size(); ++i) {
    for (const Claim& claim : hypothesis.claims) claim.apply(lights_[i], i);
    for (const Claim& claim : hypothesis.claims) {
      const auto changeLight = claim.mistake->change.light;
      if (changeLight != nullptr && claim.covers(i)) changeLight(lights_[i], stated);
    }
  }
  std::vector<WrongStep> steps;
  for (const Claim& claim : hypothesis.claims) {
    const Change& change = claim.mistake->change;
    if (change.step) steps.push_back(*change.step);
    if (change.texcoord != nullptr) changeTexcoord = change.texcoord;
    interpolation = std::max(interpolation, change.interpolation);
    for (std::size_t i = 0; change.sampler != nullptr && i < stated.scene.objects.size(); ++i) {
      const std::optional<TextureMap>& map = stated.scene.objects[i].material.texture;
      if (map && claim.covers(i)) change.sampler(samplers_.try_emplace(i, *map).first->second);
    }
  }
  equations_ = makeMistakenShading(backend, steps);
  equations = equations_.get();
  changeUniforms = [this](Uniforms& u, std::size_t object) { change(u, object); };
}

void MistakenShaderModel::change(Uniforms& u, std::size_t object) const {
  u.lights = lights_;
  if (const auto own = samplers_.find(object); own != samplers_.end()) u.texture = &own->second;
  for (const Claim& claim : hypothesis_.claims) claim.apply(u.material, object);
  for (const Claim& claim : hypothesis_.claims) {
    const auto changeOwn = claim.mistake->change.uniforms;
    if (changeOwn != nullptr && claim.covers(object)) changeOwn(u, stated_);
  }
  u.shininess = Exponent(u.material.shininess);
}

}  // namespace goldrast
