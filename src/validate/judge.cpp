#include "validate/judge.hpp"

#include <fmt/core.h>

#include <atomic>

#include "goldrast/error.hpp"
#include "picture/check.hpp"

namespace goldrast {
namespace {

Outcome outcomeOf(const Verdict& verdict) {
  if (verdict.outside > 0) return Outcome::Fail;
  // Rounding down lets a few specks be in doubt.
  const bool mostlyInDoubt = verdict.surelyCovered < verdict.covered / 100;
  return 100 * verdict.unjudged > verdict.covered || mostlyInDoubt ? Outcome::Inconclusive
                                                                   : Outcome::Pass;
}

struct Counts {
  std::array<std::size_t, 3> byStatus{}, byCover{};
  std::size_t loose = 0;

  [[nodiscard]] std::size_t of(PixelStatus status) const {
    return byStatus[static_cast<std::size_t>(status)];
  }
  [[nodiscard]] std::size_t of(Cover cover) const {
    return byCover[static_cast<std::size_t>(cover)];
  }
};

}  // namespace

void checkFrame(const Capture& frame, const ImageSettings& scene) {
  const Image& image = frame.image;
  if (image.width != scene.size.width || image.height != scene.size.height) {
    throw Error(fmt::format("the frame is {}x{}, but the scene is {}x{}", image.width, image.height,
                            scene.size.width, scene.size.height));
  }
  checkPixels(frame);
  if (scene.alpha && !image.hasAlpha)
    throw Error("the scene has \"alpha\": true, but the frame has no alpha channel");
}

Verdict judgeFrame(const ExactScene& scene, const Capture& frame, const LegalTiles& legalTiles,
                   Workers& workers, std::size_t enough) {
  const std::size_t tiles = scene.tiles.size();
  const int channels = judgedChannels(scene.frame.image);
  // The middle of a picture is likelier to show something.
  const auto tileOf = [&](std::size_t job) { return (job + tiles / 2) % tiles; };

  Verdict verdict{};
  verdict.size = scene.frame.image.size;
  verdict.pixels.resize(static_cast<unsigned>(verdict.size.width * verdict.size.height));
  std::vector<Counts> counts(tiles);
  std::atomic<std::size_t> outside = 0;
  std::atomic<std::size_t> next = 0;  // A tile that is taken is judged, so none is skipped early.
  workers.run(workers.count(), [&](std::size_t /*job*/, std::size_t worker) {
    for (std::size_t job = 0; outside < enough && (job = next++) < tiles;) {
      const LegalTile& legal = legalTiles(tileOf(job), worker);
      Counts found;
      scene.forEachPixel(tileOf(job), [&](std::size_t i, std::size_t inTile) {
        verdict.pixels[i] = legal.judge(inTile, judgedValueAt(frame, i), channels);
        ++found.byStatus[static_cast<std::size_t>(verdict.pixels[i])];
        ++found.byCover[static_cast<std::size_t>(legal.coverOf(inTile))];
        found.loose += legal.isLoose(inTile) ? 1U : 0U;
      });
      counts[job] = found;
      outside += found.of(PixelStatus::Outside);
    }
  });
  for (std::size_t job = 0; job < std::min(tiles, next.load()); ++job) {
    if (verdict.outside >= enough) {
      scene.forEachPixel(
          tileOf(job), [&](std::size_t i, std::size_t) { verdict.pixels[i] = PixelStatus::Legal; });
      continue;
    }
    verdict.covered += counts[job].of(Cover::Maybe) + counts[job].of(Cover::Surely);
    verdict.surelyCovered += counts[job].of(Cover::Surely);
    verdict.loose += counts[job].loose;
    verdict.outside += counts[job].of(PixelStatus::Outside);
    verdict.unjudged += counts[job].of(PixelStatus::Unjudged);
  }
  verdict.outcome = outcomeOf(verdict);
  return verdict;
}

}  // namespace goldrast
