#include "validate/judge.hpp"

#include <fmt/core.h>

#include <atomic>
#include <map>

#include "goldrast/error.hpp"
#include "picture/check.hpp"

namespace goldrast {
namespace {

// What one tile, or the whole frame, holds.
struct Tally {
  std::size_t covered = 0, surelyCovered = 0, outside = 0, unjudged = 0;
  std::size_t loose = 0, contested = 0, saturated = 0;
  std::vector<Sighting> sightings;
  std::size_t coarse = 0, adrift = 0;
  bool failsBlankFrame = false;

  void count(PixelStatus status, const PixelTraits& traits) {
    outside += status == PixelStatus::Outside ? 1 : 0;
    unjudged += status == PixelStatus::Unjudged ? 1 : 0;
    covered += traits.cover != Cover::No ? 1 : 0;
    surelyCovered += traits.cover == Cover::Surely ? 1 : 0;
    loose += traits.loose ? 1 : 0;
    contested += traits.contested ? 1 : 0;
    saturated += traits.saturated ? 1 : 0;
  }

  void addTo(Verdict& verdict) const {
    verdict.covered += covered;
    verdict.surelyCovered += surelyCovered;
    verdict.outside += outside;
    verdict.unjudged += unjudged;
    verdict.loose += loose;
    verdict.contested += contested;
    verdict.saturated += saturated;
  }
};

// The parts of a model count as one object.
std::optional<std::size_t> unsureObjectIn(const Pass& pass, std::span<const Tally> tallies) {
  constexpr std::uint32_t kMostSpecks = 3;
  std::map<std::size_t, std::uint32_t> doubtful;
  for (const Tally& tally : tallies) {
    for (const Sighting& seen : tally.sightings) {
      if (seen.doubtful > 0) doubtful[pass.draws[seen.object].placeInFile] += seen.doubtful;
    }
  }
  for (const Tally& tally : tallies) {
    for (const Sighting& seen : tally.sightings) {
      if (seen.needed) doubtful.erase(pass.draws[seen.object].placeInFile);
    }
  }
  for (const auto& [object, pixels] : doubtful) {
    if (pixels > kMostSpecks) return object;
  }
  return std::nullopt;
}

std::optional<Doubt> doubtOnItsFace(const Verdict& verdict, bool blankWouldDo) {
  if (100 * verdict.unjudged > verdict.covered) return Doubt::ValuesUndefined;
  if (10 * verdict.contested > verdict.covered) return Doubt::DepthUndecided;
  if (100 * verdict.surelyCovered < verdict.covered) return Doubt::CoverageUnsure;
  if (verdict.unsureObject) return Doubt::ObjectUnsure;
  if (blankWouldDo) return Doubt::NothingShows;
  return std::nullopt;
}

std::optional<Doubt> doubtAbout(const Verdict& verdict, const Pass& pass,
                                std::span<const Tally> tallies) {
  const auto isCommon = [&](std::size_t Tally::* pixels) {
    std::size_t sum = 0;
    for (const Tally& tally : tallies) sum += tally.*pixels;
    return 10 * sum > verdict.covered;
  };
  const std::optional<Doubt> doubt = doubtOnItsFace(
      verdict, !pass.draws.empty() && std::ranges::none_of(tallies, &Tally::failsBlankFrame));
  // Coarse floats bring the other doubts about, and are the thing to change.
  return isCommon(doubt ? &Tally::coarse : &Tally::adrift) ? Doubt::FloatsTooCoarse : doubt;
}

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
  const int channels = judgedChannels(scene.pass.image);
  // The middle of a picture is likelier to show something.
  const auto tileOf = [&](std::size_t job) { return (job + tiles / 2) % tiles; };

  Verdict verdict{};
  verdict.choices = scene.choices;
  verdict.size = scene.pass.image.size;
  verdict.pixels.resize(static_cast<unsigned>(verdict.size.width * verdict.size.height));
  std::vector<Tally> tallies(tiles);
  std::atomic<std::size_t> outside = 0;
  std::atomic<std::size_t> next = 0;  // A tile that is taken is judged, so none is skipped early.
  workers.run(workers.count(), [&](std::size_t /*job*/, std::size_t worker) {
    for (std::size_t job = 0; outside < enough && (job = next++) < tiles;) {
      const LegalTile& legal = legalTiles(tileOf(job), worker);
      Tally tally{.sightings = legal.sightings,
                  .coarse = legal.coarsePixels,
                  .adrift = legal.adriftPixels,
                  .failsBlankFrame = legal.failsBlankFrame};
      scene.forEachPixel(tileOf(job), [&](std::size_t i, std::size_t inTile) {
        verdict.pixels[i] = legal.judge(inTile, judgedValueAt(frame, i), channels);
        tally.count(verdict.pixels[i], legal.traitsOf(inTile));
      });
      outside += tally.outside;
      tallies[job] = std::move(tally);
    }
  });
  for (std::size_t job = 0; job < std::min(tiles, next.load()); ++job) {
    if (verdict.outside < enough) {
      tallies[job].addTo(verdict);
      continue;
    }
    scene.forEachPixel(tileOf(job),
                       [&](std::size_t i, std::size_t) { verdict.pixels[i] = PixelStatus::Legal; });
  }
  verdict.outcome = Outcome::Fail;
  if (verdict.outside > 0) return verdict;
  verdict.unsureObject = unsureObjectIn(scene.pass, tallies);
  verdict.doubt = doubtAbout(verdict, scene.pass, tallies);
  verdict.outcome = verdict.doubt ? Outcome::Inconclusive : Outcome::Pass;
  return verdict;
}

}  // namespace goldrast
