#include "diagnose/hypothesis.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scene/face_normals.hpp"

namespace goldrast {
namespace {

Scene withGeometry(Scene scene, const Hypothesis& hypothesis) {
  for (const auto change : hypothesis.changes(&Change::geometry)) change(scene);
  return scene;
}

Cause causeOf(const Mistake& mistake, const Scene& scene) {
  const auto& [name, problem, fix, code] = *mistake.advice;
  return {std::string(name), std::string(problem), std::string(fix), std::string(code),
          mistake.change.edit != nullptr ? mistake.change.edit(scene) : ""};
}

std::string placeOf(const Numbers& numbers, const Scene& scene, std::size_t owner) {
  if (numbers.ofMaterial != nullptr)
    return fmt::format("objects[{}].material.{}", placeInFile(scene, owner), numbers.key);
  const bool isDirection = numbers.change == Numbers::Change::Offset &&
                           std::holds_alternative<DirectionalLight>(scene.lights[owner]);
  return fmt::format("lights[{}].{}", owner, isDirection ? "to_light" : numbers.key);
}

Cause causeOf(const Fit& fit, const Scene& scene) {
  Cause cause = causeOf(*fit.mistake, scene);
  if (fit.scope == Fit::Scope::Shared) cause.factor = static_cast<float>(fit.values.front());
  for (std::size_t owner = 0; owner < ownerCount(fit.numbers(), scene); ++owner) {
    const std::vector<float> stated = statedValues(fit.numbers(), scene, owner);
    std::vector<float> found = stated;
    fit.apply(found, owner);
    const std::string place = placeOf(fit.numbers(), scene, owner);
    // Of a model's parts, which share a place, the first stands for all.
    if (found != stated && (cause.fitted.empty() || cause.fitted.back().place != place))
      cause.fitted.push_back({place, found, stated});
  }
  return cause;
}

}  // namespace

std::size_t ownerCount(const Numbers& numbers, const Scene& scene) {
  return numbers.ofMaterial != nullptr ? scene.objects.size() : scene.lights.size();
}

std::vector<float> statedValues(const Numbers& numbers, const Scene& scene, std::size_t owner) {
  const auto copyOf = [](std::span<float> values) {
    return std::vector(values.begin(), values.end());
  };
  if (numbers.ofMaterial != nullptr) {
    Finish material = finishOf(scene.objects[owner].material);
    return copyOf(numbers.ofMaterial(material));
  }
  Light light = scene.lights[owner];
  return copyOf(numbers.ofLight(light));
}

Fit::Fit(const Mistake& wrong, Scope extent, const Scene& scene, std::vector<std::size_t> own)
    : mistake(&wrong), scope(extent), owners(std::move(own)) {
  if (scope == Scope::Shared || scope == Scope::ByComponent) {
    values.assign(scope == Scope::Shared ? 1 : statedValues(numbers(), scene, 0).size(),
                  numbers().change == Numbers::Change::Factor ? 1 : 0);
  }
  for (const std::size_t owner : scope == Scope::Same ? std::vector<std::size_t>{0} : owners) {
    for (const float value : statedValues(numbers(), scene, owner)) values.push_back(value);
  }
}

void Fit::apply(std::span<float> target, std::size_t owner) const {
  const auto rank = static_cast<std::size_t>(std::ranges::find(owners, owner) - owners.begin());
  for (std::size_t i = 0; i < target.size(); ++i) {
    if (scope == Scope::Own || scope == Scope::Same) {
      if (scope == Scope::Same || rank < owners.size())
        target[i] = static_cast<float>(values[rank * target.size() + i]);
      continue;
    }
    const double by = values[scope == Scope::Shared ? 0 : i];
    target[i] = static_cast<float>(numbers().change == Numbers::Change::Factor ? target[i] * by
                                                                               : target[i] + by);
  }
}

Hypothesis Hypothesis::with(const Mistake& mistake) const {
  Hypothesis both = *this;
  both.mistakes.insert(std::ranges::upper_bound(both.mistakes, &mistake), &mistake);
  return both;
}

Hypothesis Hypothesis::with(const Fit& fit) const {
  Hypothesis both = *this;
  both.fits.push_back(fit);
  return both;
}

std::vector<const Advice*> Hypothesis::advice() const {
  std::vector<const Advice*> all;
  all.reserve(mistakes.size() + fits.size());
  for (const Mistake* mistake : mistakes) all.push_back(mistake->advice);
  for (const Fit& fit : fits) all.push_back(fit.mistake->advice);
  std::ranges::sort(all);
  return all;
}

ImageSettings Hypothesis::targetOf(const Scene& scene) const {
  ImageSettings image = scene.image;
  for (const auto change : changes(&Change::target)) change(image);
  return image;
}

Capture Hypothesis::changedPicture(Capture frame) const {
  for (const auto change : changes(&Change::picture)) change(frame);
  return frame;
}

std::vector<Cause> Hypothesis::causesIn(const Scene& scene) const {
  std::vector<Cause> causes;
  causes.reserve(mistakes.size() + fits.size());
  for (const Mistake* mistake : mistakes) causes.push_back(causeOf(*mistake, scene));
  for (const Fit& fit : fits) causes.push_back(causeOf(fit, scene));
  return causes;
}

MistakenGeometry::MistakenGeometry(const Stated& stated, const Hypothesis& hypothesis,
                                   const ExactScene& asStated, Workers& workers)
    : scene_(withGeometry(stated.scene, hypothesis)),
      exact_(scene_, stated.choices, workers, 4 * asStated.entries + 64 * asStated.tiles.size()) {
  // The GPU is given the same normals, however the mistake mirrors the picture.
  for (std::size_t i = 0; i < scene_.objects.size(); ++i) {
    Draw& draw = exact_.frame.draws[i];
    draw.normalSign = normalSign(stated.scene.objects[i], stated.camera);
    draw.uniforms.texture =
        asStated.frame.draws[i].uniforms.texture;  // Fragments outlive this scene.
  }
}

MistakenShaders::MistakenShaders(const Stated& stated, const Hypothesis& hypothesis,
                                 const Catalogue& catalogue)
    : Shaders{},
      equations_(catalogue.equationsWith(hypothesis.mistakes)),
      lights_(stated.scene.lights) {
  equations = equations_.get();
  for (std::size_t i = 0; i < lights_.size(); ++i) {
    for (const Fit& fit : hypothesis.fits) {
      if (fit.numbers().ofLight != nullptr) fit.apply(fit.numbers().ofLight(lights_[i]), i);
    }
    for (const auto change : hypothesis.changes(&Change::light)) change(lights_[i], stated);
  }
  for (const Mistake* mistake : hypothesis.mistakes)
    interpolation = std::max(interpolation, mistake->change.interpolation);
  for (const auto change : hypothesis.changes(&Change::texcoord)) changeTexcoord = change;
  changeUniforms = [this, &stated, &hypothesis, changes = hypothesis.changes(&Change::uniforms)](
                       Uniforms& u, std::size_t object) {
    u.lights = lights_;
    for (const Fit& fit : hypothesis.fits) {
      if (fit.numbers().ofMaterial != nullptr)
        fit.apply(fit.numbers().ofMaterial(u.material), object);
    }
    for (const auto change : changes) change(u, stated);
    u.shininess = Exponent(u.material.shininess);
  };
}

}  // namespace goldrast
