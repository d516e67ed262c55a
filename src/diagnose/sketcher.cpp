#include "diagnose/sketcher.hpp"

namespace goldrast {
namespace {

Sketcher::Difference subtract(const Image& sketch, const Image& frame, int blockBits) {
  const auto width = static_cast<std::size_t>(frame.width);
  const auto height = static_cast<std::size_t>(frame.height);
  const std::size_t across = ((width - 1) >> blockBits) + 1;
  Sketcher::Difference difference{0, Vector(3 * across * (((height - 1) >> blockBits) + 1))};
  // A row of blocks is first summed down its columns, byte by byte, so that the loop is vectorised.
  std::vector<std::int16_t> columns(4 * width);
  std::vector<std::int16_t> isColor(4 * width, -1);
  for (std::size_t x = 0; x < width; ++x) isColor[4 * x + 3] = 0;
  for (std::size_t y = 0; y < height; ++y) {
    const auto* const ours = reinterpret_cast<const std::uint8_t*>(&sketch.pixels[y * width]);
    const auto* const theirs = reinterpret_cast<const std::uint8_t*>(&frame.pixels[y * width]);
    std::int16_t* const sums = columns.data();
    const std::int16_t* const masks = isColor.data();
    std::uint32_t squares = 0;
    for (std::size_t i = 0; i < 4 * width; ++i) {
      const auto error = static_cast<std::int16_t>((ours[i] - theirs[i]) & masks[i]);
      sums[i] = static_cast<std::int16_t>(sums[i] + error);
      squares += static_cast<std::uint32_t>(error * error);
    }
    difference.squares += squares;
    if (y + 1 < height && (y + 1) >> blockBits == y >> blockBits) continue;
    double* const row = &difference.blocks[3 * across * (y >> blockBits)];
    for (std::size_t x = 0; x < width; x += std::size_t{1} << blockBits) {
      glm::ivec3 sum(0);
      for (std::size_t i = x; i < std::min(width, x + (std::size_t{1} << blockBits)); ++i)
        sum += glm::ivec3(sums[4 * i], sums[4 * i + 1], sums[4 * i + 2]);
      for (std::size_t c = 0; c < 3; ++c) row[3 * (x >> blockBits) + c] = sum[static_cast<int>(c)];
    }
    std::ranges::fill(columns, std::int16_t{0});
  }
  return difference;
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
