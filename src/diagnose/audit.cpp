// Draws a scene with each mistake, to see which of them would fail.
#include <map>

#include "backends.hpp"
#include "diagnose/hypothesis.hpp"
#include "validate/judge.hpp"
#include "validate/tile_bounder.hpp"

namespace goldrast {
namespace {

Hypothesis typicalCase(const Mistake& mistake, const Scene& scene) {
  const std::optional<Numbers>& numbers = mistake.change.fitted;
  if (!numbers) return {{&mistake}};
  const bool isFactor = numbers->change == Numbers::Change::Factor;
  Fit fit(mistake, isFactor ? Fit::Scope::Shared : Fit::Scope::ByComponent, scene);
  fit.values.front() = numbers->audited;
  return {{}, {fit}};
}

// Draws with the middle of each pixel's legal values, so that it needs no renderer of its own.
class Painter {
 public:
  Painter(const Scene& scene, const ValidateOptions& options)
      : stated_{scene, cameraMatrices(scene)},
        device_(options.device.value_or(Device::Nvidia)),
        catalogue_(catalogue(chooseBackend(options.backend))),
        workers_(options.threads),
        bounders_(workers_.count()),
        statedGeometry_(scene, {}, workers_),
        reference_(render(scene, {device_, options.backend, options.threads})) {}

  [[nodiscard]] const std::vector<Mistake>& mistakes() const { return catalogue_.mistakes; }

  Capture paint(const Hypothesis& hypothesis) {
    std::optional<MistakenGeometry> moved;
    if (!hypothesis.changes(&Change::geometry).empty())
      moved.emplace(stated_, hypothesis, statedGeometry_, workers_);
    const ExactScene& geometry = moved ? moved->exact() : statedGeometry_;
    const MistakenShaders shaders(stated_, hypothesis, catalogue_);
    const Standard standard(stated_.scene.api, hypothesis.targetOf(stated_.scene), device_,
                            Precision::Codes);
    Image image = reference_;
    if (geometry.tiles.empty()) {  // Too tangled to bound, and so plainly not the stated picture.
      std::ranges::fill(image.pixels, Rgba8{0, 0, 0, 255});
    }
    workers_.run(geometry.tiles.size(), [&](std::size_t tile, std::size_t worker) {
      const LegalTile legal = bounders_[worker].bound(geometry, tile, shaders, standard);
      geometry.forEachPixel(tile, [&](std::size_t i, std::size_t inTile) {
        const std::optional<ColorRange> range = legal.firstRangeOf(inTile);
        // A pixel changes only if it must, so that the edge of a range reveals nothing.
        const Rgba8 old = image.pixels[i];
        if (!range || legal.judge(inTile, {old.r, old.g, old.b, old.a},
                                  judgedChannels(stated_.scene.image)) != PixelStatus::Outside)
          return;
        const glm::u8vec4 codes(middleOf(*range));
        image.pixels[i] = {codes.r, codes.g, codes.b, image.hasAlpha ? codes.a : std::uint8_t{255}};
      });
    });
    return hypothesis.changedPicture({std::move(image)});
  }

 private:
  Stated stated_;
  Device device_;
  const Catalogue& catalogue_;
  Workers workers_;
  std::vector<TileBounder> bounders_;
  ExactScene statedGeometry_;
  Image reference_;
};

std::size_t hashOf(const Image& image) {
  return std::hash<std::string_view>()(
      {reinterpret_cast<const char*>(image.pixels.data()), image.pixels.size() * sizeof(Rgba8)});
}

}  // namespace

std::vector<Exposure> audit(const Scene& scene, const ValidateOptions& options,
                            const std::function<void(const Exposure&, const Image&)>& inspect) {
  Validator validator(scene,
                      {devicesFor(scene.api, options).back(), options.backend, options.threads});
  Painter painter(scene, options);
  std::vector<Exposure> exposures;
  std::map<std::size_t, std::string> firstWithFrame;
  for (const Mistake& mistake : painter.mistakes()) {
    if (!exposures.empty() && exposures.back().cause.name == mistake.advice->name) continue;
    const std::optional<Numbers>& numbers = mistake.change.fitted;
    const bool applies = mistake.appliesTo(scene) && (!numbers || ownerCount(*numbers, scene) > 0);
    const Hypothesis hypothesis = applies ? typicalCase(mistake, scene) : Hypothesis{};
    const Capture frame = painter.paint(hypothesis);
    const Hypothesis described = applies ? hypothesis : Hypothesis{{&mistake}};
    Exposure exposure{described.causesIn(scene).front(), validator.judge(frame).outside, {}};
    if (exposure.outside > 0) {
      const auto [first, isNew] =
          firstWithFrame.try_emplace(hashOf(frame.image), exposure.cause.name);
      if (!isNew) exposure.sameAs = first->second;
    }
    if (inspect) inspect(exposure, frame.image);
    exposures.push_back(std::move(exposure));
  }
  return exposures;
}

}  // namespace goldrast
