#include <fmt/core.h>

#include <atomic>
#include <map>

#include "goldrast/error.hpp"
#include "goldrast/validate.hpp"
#include "raster/stages.hpp"
#include "validate/explain.hpp"
#include "validate/tile_bounder.hpp"

namespace goldrast {
namespace {

Outcome outcomeOf(const Verdict& verdict) {
  if (verdict.outside > 0) return Outcome::Fail;
  // Rounding down lets a few specks be in doubt.
  const bool mostlyInDoubt = verdict.surelyCovered < verdict.covered / 100;
  return 100 * verdict.unjudged > verdict.covered || mostlyInDoubt ? Outcome::Inconclusive
                                                                   : Outcome::Pass;
}

Scene checked(Scene scene) {
  check(scene);
  return scene;
}

void checkFrame(const Capture& frame, const ImageSettings& scene) {
  const Image& image = frame.image;
  if (image.width != scene.size.width || image.height != scene.size.height) {
    throw Error(fmt::format("the frame is {}x{}, but the scene is {}x{}", image.width, image.height,
                            scene.size.width, scene.size.height));
  }
  const std::size_t values =
      frame.precision == Precision::Codes ? image.pixels.size() : frame.floats.size();
  if (values != static_cast<unsigned>(image.width * image.height))
    throw Error("the frame's size does not match its pixels");
  if (scene.alpha && !image.hasAlpha)
    throw Error("the scene has \"alpha\": true, but the frame has no alpha channel");
}

// Floats are judged as a screen would show them. NaN stays, and is in no range.
glm::vec4 valueAt(const Capture& frame, std::size_t i) {
  return frame.precision == Precision::Codes ? frame.valueAt(i)
                                             : glm::clamp(frame.valueAt(i), 0.0F, 1.0F);
}

}  // namespace

class Validator::Judge {
 public:
  Judge(Scene given, const ValidateOptions& options)
      : scene(checked(std::move(given))),
        devices(options.device ? std::vector{*options.device} : devicesFor(scene.api)),
        shading_(boundedShading(chooseBackend(options.backend))),
        workers_(options.threads),
        exact_(scene, widestSnap(), workers_),
        bounders_(workers_.count(), TileBounder(exact_, shading_)) {}

  Verdict judge(const Capture& frame) {
    checkFrame(frame, scene.image);
    Verdict verdict{};
    verdict.pixels.resize(frame.image.pixels.size());
    for (const Device device : devices) {
      judgeAs(device, frame, verdict);
      if (verdict.outside == 0) break;
    }
    verdict.outcome = outcomeOf(verdict);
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
    Explanation explanation = explainPixel(exact_, latitudeOf(device, scene.api), shading_, pixel);
    explanation.legal = std::move(legal);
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

  [[nodiscard]] double widestSnap() const {
    return std::max(latitudeOf(Device::Spec, scene.api).snapPixels(),
                    latitudeOf(Device::SwiftShader, scene.api).snapPixels());
  }

  Tiles& tilesFor(Device device, Precision precision) {
    if (const auto known = known_.find({device, precision}); known != known_.end())
      return known->second;
    const Latitude latitude = latitudeOf(device, scene.api);
    Tiles tiles{{latitude, precision, Storage(scene.image, latitude, precision)},
                std::vector<std::optional<LegalTile>>(exact_.tiles.size())};
    return known_.emplace(std::pair(device, precision), std::move(tiles)).first->second;
  }

  const LegalTile& tileOf(Tiles& tiles, std::size_t tile, std::size_t worker) {
    if (!tiles.tiles[tile]) tiles.tiles[tile] = bounders_[worker].bound(tile, tiles.standard);
    return *tiles.tiles[tile];
  }

  // Gives up at the first pixel outside, unless there is no other device to try.
  void judgeAs(Device device, const Capture& frame, Verdict& verdict) {
    Tiles& tiles = tilesFor(device, frame.precision);
    std::atomic<std::size_t> covered = 0;
    std::atomic<std::size_t> surelyCovered = 0;
    std::atomic<std::size_t> outside = 0;
    std::atomic<std::size_t> unjudged = 0;
    workers_.run(tiles.tiles.size(), [&](std::size_t job, std::size_t worker) {
      if (outside > 0 && device != devices.back()) return;
      // The middle of a picture is likelier to tell devices apart.
      const std::size_t tile = (job + tiles.tiles.size() / 2) % tiles.tiles.size();
      const LegalTile& legal = tileOf(tiles, tile, worker);
      const PixelBox box = exact_.pixelsOf(tile);
      std::array<std::size_t, 3> byStatus{};
      std::array<std::size_t, 3> byCover{};
      std::size_t inTile = 0;
      for (int y = box.first.y; y <= box.last.y; ++y) {
        for (int x = box.first.x; x <= box.last.x; ++x, ++inTile) {
          const auto i = static_cast<unsigned>(y * frame.image.width + x);
          verdict.pixels[i] = legal.judge(inTile, valueAt(frame, i), scene.image.alpha ? 4 : 3);
          ++byStatus[static_cast<std::size_t>(verdict.pixels[i])];
          ++byCover[static_cast<std::size_t>(legal.coverOf(inTile))];
        }
      }
      covered += inTile - byCover[static_cast<std::size_t>(Cover::No)];
      surelyCovered += byCover[static_cast<std::size_t>(Cover::Surely)];
      outside += byStatus[static_cast<std::size_t>(PixelStatus::Outside)];
      unjudged += byStatus[static_cast<std::size_t>(PixelStatus::Unjudged)];
    });
    verdict.device = device;
    verdict.covered = covered;
    verdict.surelyCovered = surelyCovered;
    verdict.outside = outside;
    verdict.unjudged = unjudged;
  }

  BoundedShading shading_;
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

LegalValues Validator::legalValues(int x, int y, Device device, Precision precision) {
  return judge_->legalValues({x, y}, device, precision);
}

Explanation Validator::explain(int x, int y, Device device, Precision precision) {
  return judge_->explain({x, y}, device, precision);
}

const Scene& Validator::scene() const { return judge_->scene; }
const std::vector<Device>& Validator::devices() const { return judge_->devices; }

}  // namespace goldrast
