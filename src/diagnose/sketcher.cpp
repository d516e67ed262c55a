#include "diagnose/sketcher.hpp"

#include <bit>

namespace goldrast {
namespace {

Sketcher::Difference subtract(const Image& sketch, const Image& frame, int blockBits) {
  const auto width = static_cast<std::size_t>(frame.width);
  const auto height = static_cast<std::size_t>(frame.height);
  const std::size_t across = ((width - 1) >> blockBits) + 1;
  std::vector<glm::ivec3> sums(across * (((height - 1) >> blockBits) + 1));
  std::int64_t squares = 0;
  for (std::size_t y = 0; y < height; ++y) {
    glm::ivec3* const row = &sums[(y >> blockBits) * across];
    for (std::size_t x = 0; x < width; ++x) {
      const Rgba8 ours = sketch.pixels[y * width + x];
      const Rgba8 theirs = frame.pixels[y * width + x];
      if (std::bit_cast<std::uint32_t>(ours) == std::bit_cast<std::uint32_t>(theirs)) continue;
      const glm::ivec3 error(ours.r - theirs.r, ours.g - theirs.g, ours.b - theirs.b);
      row[x >> blockBits] += error;
      squares += error.r * error.r + error.g * error.g + error.b * error.b;
    }
  }
  Vector blocks(3 * sums.size());
  for (std::size_t i = 0; i < blocks.size(); ++i) blocks[i] = sums[i / 3][static_cast<int>(i % 3)];
  return {static_cast<double>(squares), std::move(blocks)};
}

}  // namespace

Sketcher::Sketcher(const Survey& survey, Backend backend, Workers& workers, Budget& budget)
    : survey_(survey),
      backend_(backend),
      workers_(workers),
      budget_(budget),
      cost_(costOfSketching(survey.scene)),
      easels_(workers.count()) {}

Sketcher::Easel& Sketcher::paint(const Hypothesis& hypothesis, std::size_t worker) {
  std::optional<Easel>& easel = easels_[worker];
  if (!easel) easel = Easel{Renderer({.backend = backend_, .threads = 1}), {}};
  Image& image = easel->image;
  easel->renderer.render(hypothesis.placed(survey_.scene), image);
  const PixelBox window = hypothesis.window(survey_.scene);
  if (holds(window, {0, 0}) && holds(window, {image.width - 1, image.height - 1})) return *easel;
  for (glm::ivec2 pixel(0); pixel.y < image.height; ++pixel.y) {
    for (pixel.x = 0; pixel.x < image.width; ++pixel.x) {
      if (!holds(window, pixel)) image.pixels[survey_.indexOf(pixel)] = survey_.background;
    }
  }
  return *easel;
}

std::optional<Image> Sketcher::draw(const Hypothesis& hypothesis) {
  if (!budget_.take(cost_)) return std::nullopt;
  return paint(hypothesis, 0).image;
}

std::optional<Sketcher::Sketch> Sketcher::drawWithMaps(const Hypothesis& hypothesis) {
  constexpr Work kSketchesForMaps = 8;
  if (!budget_.take(kSketchesForMaps * cost_)) return std::nullopt;
  Easel& easel = paint(hypothesis, 0);
  Sketch sketch{easel.image, {}};
  easel.renderer.render(hypothesis.placed(survey_.scene), sketch.maps);
  return sketch;
}

std::vector<Sketcher::Difference> Sketcher::compare(std::span<const Hypothesis> hypotheses,
                                                    int blockBits) {
  if (!budget_.take(cost_ * hypotheses.size())) return {};
  std::vector<Difference> differences(hypotheses.size());
  workers_.run(hypotheses.size(), [&](std::size_t i, std::size_t worker) {
    differences[i] = subtract(paint(hypotheses[i], worker).image, survey_.frame.image, blockBits);
  });
  return differences;
}

}  // namespace goldrast
