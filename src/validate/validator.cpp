#include <fmt/core.h>

#include <map>

#include "backends.hpp"
#include "goldrast/error.hpp"
#include "goldrast/validate.hpp"
#include "validate/explain.hpp"
#include "validate/judge.hpp"
#include "validate/tile_bounder.hpp"

namespace goldrast {
namespace {

Scene checked(Scene scene) {
  check(scene);
  if (!scene.missing.empty())
    throw Error(scene.missing.front() + "; frames cannot be judged without it");
  return scene;
}

}  // namespace

class Validator::Judge {
 public:
  Judge(Scene given, const ValidateOptions& options)
      : scene(checked(std::move(given))),
        devices(devicesFor(scene.api, options)),
        choices_(choicesFor(scene)),
        shading_(makePlainShading(chooseBackend(options.backend))),
        workers_(options.threads),
        bounders_(workers_.count()) {
    geometryFor({});
  }

  Verdict judge(const Capture& frame) {
    checkFrame(frame, scene.image);
    std::optional<Verdict> best;
    suspectTiles_.clear();
    for (const Device device : devices) {
      // Whatever a tighter device leaves in doubt, the loosest does too.
      if (best && device == Device::Spec) break;
      for (const EngineChoices choices : choices_) {
        std::optional<Verdict> verdict =
            judgeAs(frame, tilesFor(device, frame.precision, choices), best);
        if (!verdict) continue;
        verdict->device = device;
        verdict->tighterDevicesFailed = device != devices.front();
        if (verdict->outcome == Outcome::Pass) return demotedIfOnlySpec(std::move(*verdict));
        if (verdict->doubt == Doubt::FloatsTooCoarse) return std::move(*verdict);  // On any device.
        if (!best || verdict->outside < best->outside || onlyLooseLimitsAdmit(*best))
          best = std::move(verdict);
      }
    }
    return std::move(*best);
  }

  LegalValues legalValues(glm::ivec2 pixel, Device device, Precision precision,
                          EngineChoices choices) {
    if (pixel.x < 0 || pixel.y < 0 || pixel.x >= scene.image.size.width ||
        pixel.y >= scene.image.size.height) {
      throw Error(fmt::format("pixel ({}, {}) is outside the {}x{} picture", pixel.x, pixel.y,
                              scene.image.size.width, scene.image.size.height));
    }
    Tiles& tiles = tilesFor(device, precision, choices);
    const std::size_t tile = tiles.geometry.tileAt(pixel);
    const PixelBox box = tiles.geometry.pixelsOf(tile);
    const glm::ivec2 within = pixel - box.first;
    return tileOf(tiles, tile, 0)
        .at(static_cast<unsigned>(within.y * (box.last.x - box.first.x + 1) + within.x));
  }

  Explanation explain(glm::ivec2 pixel, Device device, Precision precision, EngineChoices choices) {
    LegalValues legal = legalValues(pixel, device, precision, choices);
    const Tiles& tiles = tilesFor(device, precision, choices);
    Explanation explanation =
        explainPixel(tiles.geometry, tiles.standard.latitude, *shading_, pixel);
    explanation.legal = std::move(legal);
    for (Candidate& candidate : explanation.candidates)
      candidate.object = placeInFile(scene, candidate.object);
    return explanation;
  }

  const Scene scene;
  const std::vector<Device> devices;

 private:
  // Each is worked out when it is first needed.
  struct Tiles {
    Device device;
    const ExactScene& geometry;
    Standard standard;
    std::vector<std::optional<LegalTile>> tiles;
  };

  // Only the last device's failures are worked out in full, and only while they may beat the best.
  std::optional<Verdict> judgeAs(const Capture& frame, Tiles& tiles,
                                 const std::optional<Verdict>& best) {
    const bool countsFailures = tiles.device == devices.back();
    const auto failsAt = [&](std::size_t tile) { return anyOutside(frame, tiles, tile); };
    if (!countsFailures && std::ranges::any_of(suspectTiles_, failsAt)) return std::nullopt;
    const auto legal = [&](std::size_t tile, std::size_t worker) -> const LegalTile& {
      return tileOf(tiles, tile, worker);
    };
    const std::size_t enough = !countsFailures ? 1
                               : best          ? std::max<std::size_t>(best->outside, 1)
                                               : kWholeFrame;
    Verdict verdict = judgeFrame(tiles.geometry, frame, legal, workers_, enough);
    if (verdict.outside < enough) return verdict;
    const auto first = static_cast<int>(std::ranges::find(verdict.pixels, PixelStatus::Outside) -
                                        verdict.pixels.begin());
    suspectTiles_.push_back(
        tiles.geometry.tileAt({first % frame.image.width, first / frame.image.width}));
    return std::nullopt;
  }

  bool anyOutside(const Capture& frame, Tiles& tiles, std::size_t tile) {
    const LegalTile& legal = tileOf(tiles, tile, 0);
    bool found = false;
    tiles.geometry.forEachPixel(tile, [&](std::size_t i, std::size_t inTile) {
      found |= legal.judge(inTile, judgedValueAt(frame, i), judgedChannels(scene.image)) ==
               PixelStatus::Outside;
    });
    return found;
  }

  static Verdict demotedIfOnlySpec(Verdict verdict) {
    if (verdict.device == Device::Spec && verdict.tighterDevicesFailed) {
      verdict.outcome = Outcome::Inconclusive;
      verdict.doubt = Doubt::OnlySpecAllows;
    }
    return verdict;
  }

  const ExactScene& geometryFor(EngineChoices choices) {
    return geometries_.try_emplace(choices, scene, choices, workers_).first->second;
  }

  Tiles& tilesFor(Device device, Precision precision, EngineChoices choices) {
    const std::tuple key(device, precision, choices);
    if (const auto known = known_.find(key); known != known_.end()) return known->second;
    const ExactScene& geometry = geometryFor(choices);
    Tiles tiles{device,
                geometry,
                {scene.api, scene.image, device, precision, choices},
                std::vector<std::optional<LegalTile>>(geometry.tiles.size())};
    return known_.emplace(key, std::move(tiles)).first->second;
  }

  const LegalTile& tileOf(Tiles& tiles, std::size_t tile, std::size_t worker) {
    if (!tiles.tiles[tile])
      tiles.tiles[tile] =
          bounders_[worker].bound(tiles.geometry, tile, {shading_.get()}, tiles.standard);
    return *tiles.tiles[tile];
  }

  std::vector<EngineChoices> choices_;
  std::unique_ptr<PlainShading> shading_;
  Workers workers_;
  std::vector<TileBounder> bounders_;
  std::map<EngineChoices, ExactScene> geometries_;
  std::map<std::tuple<Device, Precision, EngineChoices>, Tiles> known_;
  std::vector<std::size_t> suspectTiles_;  // Where one device fails a frame, the next is likely to.
};

Validator::Validator(Scene scene, const ValidateOptions& options)
    : judge_(std::make_unique<Judge>(std::move(scene), options)) {}
Validator::Validator(Validator&&) noexcept = default;
Validator& Validator::operator=(Validator&&) noexcept = default;
Validator::~Validator() = default;

Verdict Validator::judge(const Capture& frame) { return judge_->judge(frame); }

LegalValues Validator::legalValues(int x, int y, Device device, Precision precision,
                                   EngineChoices choices) {
  return judge_->legalValues({x, y}, device, precision, choices);
}

Explanation Validator::explain(int x, int y, Device device, Precision precision,
                               EngineChoices choices) {
  return judge_->explain({x, y}, device, precision, choices);
}

Verdict validate(const Scene& scene, const Capture& frame, const ValidateOptions& options) {
  return Validator(scene, options).judge(frame);
}

const Scene& Validator::scene() const { return judge_->scene; }
const std::vector<Device>& Validator::devices() const { return judge_->devices; }

}  // namespace goldrast
