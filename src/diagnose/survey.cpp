#include "diagnose/survey.hpp"

#include "pass/api_rules.hpp"

namespace goldrast {
namespace {

// OpenGL's default framebuffer has the sample pattern of the APIs that start from the top.
void mirrorSamples(Scene& scene) {
  scene.depthTest = depthTestOf(scene);
  scene.camera.projection =
      glm::mat4(depthRangeChange(scene.api, Api::Vulkan) * cameraMatrices(scene).projection);
  scene.api = Api::Vulkan;
}

// Four pixels in a line, two on each side of an outline.
struct Crossing {
  std::array<glm::vec3, 4> colors{};

  Crossing(const Image& image, std::size_t first, std::size_t step) {
    for (std::size_t i = 0; i < colors.size(); ++i) {
      const Rgba8 codes = image.pixels[first + i * step];
      colors[i] = {codes.r, codes.g, codes.b};
    }
  }

  [[nodiscard]] float contrast() const { return glm::distance(colors[0], colors[3]); }

  // In pixels. It stays the same if the two sides only have other colours.
  [[nodiscard]] float placeOfEdge() const {
    const glm::vec3 across = colors[3] - colors[0];
    return glm::dot(colors[1] + colors[2] - 2.0F * colors[0], across) / glm::dot(across, across);
  }
};

void tallyEdges(Survey& survey, glm::ivec2 along) {
  constexpr float kLeastContrast = 16;
  const std::vector<std::int32_t>& ids = survey.maps.id;
  const std::size_t step = survey.indexOf(along);
  const glm::ivec2 end = glm::ivec2(survey.maps.width, survey.maps.height) - 3 * along;
  for (glm::ivec2 pixel(0); pixel.y < end.y; ++pixel.y) {
    for (pixel.x = 0; pixel.x < end.x; ++pixel.x) {
      const std::size_t first = survey.indexOf(pixel);
      const std::array sides{first + step, first + 2 * step};
      if (ids[sides[0]] == ids[sides[1]]) continue;
      const Crossing stated(survey.reference, first, step);
      const Crossing seen(survey.frame.image, first, step);
      if (stated.contrast() < kLeastContrast) continue;
      const bool hasMoved = (survey.fails(sides[0]) || survey.fails(sides[1])) &&
                            (seen.contrast() < kLeastContrast / 2 ||
                             std::abs(seen.placeOfEdge() - stated.placeOfEdge()) > 0.1F);
      for (const std::size_t side : sides) {
        if (ids[side] == 0) continue;
        Survey::Tally& tally = survey.objects[static_cast<std::size_t>(ids[side] - 1)];
        ++tally.edges;
        tally.movedEdges += hasMoved ? 1U : 0U;
      }
    }
  }
}

void add(Survey::Tally& sum, const Survey::Tally& more) {
  sum.pixels += more.pixels;
  sum.failing += more.failing;
  sum.failingInside += more.failingInside;
  sum.edges += more.edges;
  sum.movedEdges += more.movedEdges;
}

}  // namespace

Survey::Survey(const Stated& stated, const Capture& captured, const Verdict& verdict,
               const RenderOptions& options)
    : frame(captured),
      scene(stated.scene),
      statuses(verdict.pixels),
      objects(scene.objects.size()) {
  if (frame.precision != Precision::Codes) scene.image.encoding = Encoding::Linear;
  if (stated.choices.framebuffer == Framebuffer::Default) mirrorSamples(scene);
  for (std::size_t i = 0; i < objects.size(); ++i) {
    objects[i].placeInFile = placeInFile(scene, i);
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
  tallyEdges(*this, {1, 0});
  tallyEdges(*this, {0, 1});
  for (const Tally& tally : objects) add(all, tally);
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
  for (const std::size_t i : some) add(sum, objects[i]);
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
