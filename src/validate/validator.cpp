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
        shading_(makePlainShading(chooseBackend(options.backend))),
        workers_(options.threads),
        exact_(scene, {}, workers_),
        bounders_(workers_.count()) {}

  Verdict judge(const Capture& frame) {
    checkFrame(frame, scene.image);
    Verdict verdict{};
    for (const Device device : devices) {
      Tiles& tiles = tilesFor(device, frame.precision);
      const auto legal = [&](std::size_t tile, std::size_t worker) -> const LegalTile& {
        return tileOf(tiles, tile, worker);
      };
      verdict =
          judgeFrame(exact_, frame, legal, workers_, device == devices.back() ? kWholeFrame : 1);
      verdict.device = device;
      verdict.tighterDevicesFailed = device != devices.front();
      if (verdict.outside == 0) break;
    }
    if (verdict.outcome == Outcome::Pass && verdict.device == Device::Spec && devices.size() > 1) {
      verdict.outcome = Outcome::Inconclusive;
      verdict.doubt = Doubt::OnlySpecAllows;
    }
    return verdict;
  }

  LegalValues legalValues(glm::ivec2 pixel, Device device, Precision precision) {
    if (pixel.x < 0 || pixel.y < 0 || pixel.x >= scene.image.size.width ||
        pixel.y >= scene.image.size.height) {
      throw Error(fmt::format("pixel ({}, {}) is outside the {}x{} picture", pixel.x, pixel.y,
                              scene.image.size.width, scene.image.size.height));
    }
    const std::size_t tile = exact_.tileAt(pixel);
    const PixelBox box = exact_.pixelsOf(tile);
    const glm::ivec2 within = pixel - box.first;
    return tileOf(tilesFor(device, precision), tile, 0)
        .at(static_cast<unsigned>(within.y * (box.last.x - box.first.x + 1) + within.x));
  }

  Explanation explain(glm::ivec2 pixel, Device device, Precision precision) {
    LegalValues legal = legalValues(pixel, device, precision);
    Explanation explanation = explainPixel(exact_, latitudeOf(device, scene.api), *shading_, pixel);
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
    Standard standard;
    std::vector<std::optional<LegalTile>> tiles;
  };

  Tiles& tilesFor(Device device, Precision precision) {
    if (const auto known = known_.find({device, precision}); known != known_.end())
      return known->second;
    Tiles tiles{{scene.api, scene.image, device, precision},
                std::vector<std::optional<LegalTile>>(exact_.tiles.size())};
    return known_.emplace(std::pair(device, precision), std::move(tiles)).first->second;
  }

  const LegalTile& tileOf(Tiles& tiles, std::size_t tile, std::size_t worker) {
    if (!tiles.tiles[tile])
      tiles.tiles[tile] = bounders_[worker].bound(exact_, tile, {shading_.get()}, tiles.standard);
    return *tiles.tiles[tile];
  }

  std::unique_ptr<PlainShading> shading_;
  Workers workers_;
  ExactScene exact_;
  std::vector<TileBounder> bounders_;
  std::map<std::pair<Device, Precision>, Tiles> known_;
};

Validator::Validator(Scene scene, const ValidateOptions& options)
    : judge_(std::make_unique<Judge>(std::move(scene), options)) {}
Validator::Validator(Validator&&) noexcept = default;
Validator& Validator::operator=(Validator&&) noexcept = default;
Validator::~Validator() = default;

Verdict Validator::judge(const Capture& frame) { return judge_->judge(frame); }

LegalValues Validator::legalValues(int x, int y, Device device, Precision precision,
                                   EngineChoices) {
  return judge_->legalValues({x, y}, device, precision);
}

Explanation Validator::explain(int x, int y, Device device, Precision precision, EngineChoices) {
  return judge_->explain({x, y}, device, precision);
}

Verdict validate(const Scene& scene, const Capture& frame, const ValidateOptions& options) {
  return Validator(scene, options).judge(frame);
}

const Scene& Validator::scene() const { return judge_->scene; }
const std::vector<Device>& Validator::devices() const { return judge_->devices; }

}  // namespace goldrast
