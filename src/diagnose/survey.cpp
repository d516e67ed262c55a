#include "diagnose/survey.hpp"

namespace goldrast {

Survey::Survey(const Scene& stated, const Capture& captured, const Verdict& verdict,
               const RenderOptions& options)
    : frame(captured), scene(stated), statuses(verdict.pixels), objects(stated.objects.size()) {
  if (frame.precision != Precision::Codes) scene.image.encoding = Encoding::Linear;
  for (std::size_t i = 0; i < objects.size(); ++i) {
    objects[i].placeInFile = placeInFile(stated, i);
    scene.objects[i].listedAt.reset();
  }
  Renderer renderer(options);
  Scene empty;
  empty.image = scene.image;
  empty.image.size = {1, 1};
  renderer.render(empty, reference);
  background = reference.pixels.front();
  renderer.render(scene, reference);
  renderer.render(scene, maps);

  for (std::size_t i = 0; i < statuses.size(); ++i) {
    if (fails(i)) failing.push_back(i);
    if (maps.id[i] == 0) continue;
    Tally& tally = objects[static_cast<std::size_t>(maps.id[i] - 1)];
    ++tally.pixels;
    tally.failing += fails(i) ? 1U : 0U;
    tally.failingInside += fails(i) && !otherBeside(i) ? 1U : 0U;
  }
}

std::optional<std::size_t> Survey::otherBeside(std::size_t i) const {
  const PixelBox all{{0, 0}, {maps.width - 1, maps.height - 1}};
  const glm::ivec2 pixel = pixelAt(i);
  for (const glm::ivec2 step : {glm::ivec2(-1, 0), {1, 0}, {0, -1}, {0, 1}}) {
    if (holds(all, pixel + step) && maps.id[indexOf(pixel + step)] != maps.id[i])
      return indexOf(pixel + step);
  }
  return std::nullopt;
}

Survey::Tally Survey::tallyOf(const Owners& some) const {
  Tally sum;
  for (const std::size_t i : some) {
    sum.pixels += objects[i].pixels;
    sum.failing += objects[i].failing;
  }
  return sum;
}

Owners Survey::suspects(const Mistake& mistake) const {
  const auto concerns = mistake.change.concerns;
  Owners found;
  for (std::size_t i = 0; i < objects.size(); ++i) {
    // Under MSAA, a wrong object also spoils the outlines of its neighbours.
    const bool looksWrong =
        objects[i].failingInside > 0 || 2 * objects[i].failing > objects[i].pixels;
    if (looksWrong && (concerns == nullptr || concerns(scene.objects[i]))) found.push_back(i);
  }
  return found;
}

}  // namespace goldrast
