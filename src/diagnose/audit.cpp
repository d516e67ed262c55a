// Draws a scene with each mistake, to see which of them would fail.
#include <map>

#include "backends.hpp"
#include "diagnose/causes.hpp"
#include "diagnose/mistaken_draws.hpp"
#include "validate/judge.hpp"
#include "validate/tile_bounder.hpp"

namespace goldrast {
namespace {

// A mistake with one object is tried on the first, and a wrong number is tried a little off.
Hypothesis typicalCase(const Mistake& mistake, const Scene& scene) {
  const Change& change = mistake.change;
  Owners owners;
  if (change.concerns != nullptr && mistake.movesTriangles()) owners = {0};
  if (!change.fitted) return {{{&mistake, owners}}};
  Claim claim = simplestFit(mistake, scene, owners);
  claim.values.front() = change.fitted->audited;
  return {{claim}};
}

// One for each mistake: the first that applies to the scene, or else the first.
std::vector<const Mistake*> waysFor(const Scene& scene) {
  std::vector<const Mistake*> ways;
  for (const Mistake& way : catalogue()) {
    if (ways.empty() || ways.back()->advice != way.advice) ways.push_back(&way);
    if (!ways.back()->appliesTo(scene) && way.appliesTo(scene)) ways.back() = &way;
  }
  return ways;
}

// Draws with the middle of each pixel's legal values, so that it needs no renderer of its own.
class Painter {
 public:
  Painter(const Scene& scene, const ValidateOptions& options)
      : stated_{scene, cameraMatrices(scene)},
        device_(options.device.value_or(Device::Nvidia)),
        backend_(chooseBackend(options.backend)),
        workers_(options.threads),
        bounders_(workers_.count()),
        statedGeometry_(scene, {}, workers_),
        reference_(render(scene, {device_, options.backend, options.threads})) {}

  Capture paint(const Hypothesis& hypothesis) {
    std::optional<MistakenGeometry> moved;
    if (!hypothesis.geometry().empty())
      moved.emplace(stated_, hypothesis, statedGeometry_, workers_);
    const ExactScene* const geometry = moved ? moved->exact() : &statedGeometry_;
    Image image = reference_;
    if (geometry == nullptr) {  // Too tangled to bound, and so plainly not the stated picture.
      std::ranges::fill(image.pixels, Rgba8{0, 0, 0, 255});
      return {std::move(image)};
    }
    const MistakenShaders shaders(stated_, hypothesis, backend_);
    const Standard standard(stated_.scene.api, hypothesis.targetOf(stated_.scene), device_,
                            Precision::Codes);
    const PixelBox window = hypothesis.window(stated_.scene);
    const Color background = standard.storage.background();
    const glm::u8vec4 cleared(middleOf(standard.storage.stored({background, background})));
    const auto set = [&](std::size_t i, glm::u8vec4 codes) {
      image.pixels[i] = {codes.r, codes.g, codes.b, image.hasAlpha ? codes.a : std::uint8_t{255}};
    };
    workers_.run(geometry->tiles.size(), [&](std::size_t tile, std::size_t worker) {
      const LegalTile legal = bounders_[worker].bound(*geometry, tile, shaders, standard);
      geometry->forEachPixel(tile, [&](std::size_t i, std::size_t inTile) {
        if (!holds(window,
                   {static_cast<int>(i) % image.width, static_cast<int>(i) / image.width})) {
          set(i, cleared);
          return;
        }
        const std::optional<ColorRange> range = legal.firstRangeOf(inTile);
        // A pixel changes only if it must, so that the edge of a range reveals nothing.
        const Rgba8 old = image.pixels[i];
        if (!range || legal.judge(inTile, {old.r, old.g, old.b, old.a},
                                  judgedChannels(stated_.scene.image)) != PixelStatus::Outside)
          return;
        set(i, middleOf(*range));
      });
    });
    return hypothesis.changedPicture({std::move(image)});
  }

 private:
  Stated stated_;
  Device device_;
  Backend backend_;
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
  // What desktop rejects does not pass by default, though it may only be inconclusive.
  Validator validator(scene,
                      {options.device.value_or(Device::Desktop), options.backend, options.threads});
  Painter painter(scene, options);
  std::vector<Exposure> exposures;
  std::map<std::size_t, std::string> firstWithFrame;
  for (const Mistake* mistake : waysFor(scene)) {
    const bool applies = mistake->appliesTo(scene);
    const Hypothesis hypothesis = applies ? typicalCase(*mistake, scene) : Hypothesis{};
    const Capture frame = painter.paint(hypothesis);
    Exposure exposure{applies ? causesOf(hypothesis, scene).front() : causeOf(*mistake, scene),
                      validator.judge(frame).outside,
                      {}};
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
