#include "diagnose/trials.hpp"

namespace goldrast {
namespace {

constexpr std::size_t kPixelsAnywhere = 192;
constexpr std::size_t kSuspects = 288;
constexpr Work kCheapSample = 1'000'000;
constexpr std::size_t kSamplesForEachScreened = 12;

std::size_t indexOf(Trials::Extent extent) { return static_cast<std::size_t>(extent); }

}  // namespace

Trials::Trials(const Stated& stated, const Survey& survey, std::vector<Device> devices,
               Backend backend, Workers& workers, Budgets& budgets)
    : stated_(stated),
      survey_(survey),
      devices_(std::move(devices)),
      backend_(backend),
      workers_(workers),
      budgets_(budgets),
      statedGeometry_(stated.scene, stated.choices, workers),
      colorers_(workers.count()),
      bounders_(workers.count()) {
  const glm::dvec2 size(survey.reference.width, survey.reference.height);
  for (std::size_t i = 0; i < kPixelsAnywhere; ++i) {
    add({spreadPlace(i, static_cast<std::size_t>(size.x)),
         size.y * (static_cast<double>(i) + 0.5) / kPixelsAnywhere},
        i);
  }
  suspect(survey.failing, kSuspects);
}

void Trials::add(glm::ivec2 pixel, std::size_t rank) {
  pixels_[indexOf(Extent::Sample)].push_back(pixel);
  if (rank % kSamplesForEachScreened == 0) pixels_[indexOf(Extent::Glance)].push_back(pixel);
}

void Trials::suspect(std::span<const std::size_t> pixels, std::size_t count) {
  for (std::size_t i = 0; i < std::min(count, pixels.size()); ++i)
    add(survey_.pixelAt(pixels[count < pixels.size() ? spreadPlace(i, pixels.size()) : i]), i);
}

const ExactScene* Trials::place(const Geometry& geometry) {
  if (geometry.empty()) return &statedGeometry_;
  if (geometry != otherKey_) {
    if (!budgets_.searching.take(costOfPlacing(stated_.scene))) return nullptr;
    otherGeometry_.emplace(stated_, Hypothesis{geometry}, statedGeometry_, workers_);
    otherKey_ = geometry;
  }
  return otherGeometry_->exact();
}

// Pixels only ever join the sample, so an older list is still good, and is kept if a newer one
// would need the triangles to be placed again.
void Trials::list(const Geometry& geometry, Extent extent, Device device) {
  const auto [known, isNew] = samples_.try_emplace({geometry, extent, device});
  std::shared_ptr<const Sample>& sample = known->second;
  const std::vector<glm::ivec2>& pixels = pixels_[indexOf(extent)];
  const bool isAtHand = geometry.empty() || geometry == otherKey_;
  if (!isNew && (!sample || !isAtHand || sample->pixels.size() == pixels.size())) return;
  const ExactScene* const exact = place(geometry);
  if (exact == nullptr || !budgets_.searching.take(costOfListing(*exact, pixels))) return;
  FragmentList fragments =
      listFragments(*exact, latitudeOf(device, stated_.scene.api, stated_.choices), pixels);
  const Work cost = costOfColoring(fragments, pixels.size(), stated_.scene);
  if (geometry.empty()) dearestStated_ = std::max(dearestStated_, cost);
  // Triangles that are piled up on a few pixels cost much, and allow nearly any colour.
  if (cost > 8 * dearestStated_ + kCheapSample) return;
  sample = std::make_shared<Sample>(Sample{pixels, std::move(fragments), cost});
}

const Target& Trials::targetOf(const Hypothesis& hypothesis, Device device) {
  const ImageSettings image = hypothesis.targetOf(stated_.scene);
  const Color clear = image.background;
  const TargetKey key{device, image.encoding, image.samples, {clear.r, clear.g, clear.b, clear.a}};
  if (const auto known = targets_.find(key); known != targets_.end()) return known->second;
  const Latitude latitude = latitudeOf(device, stated_.scene.api, stated_.choices);
  ImageSettings oneSample = image;
  oneSample.samples = 1;
  const Target target{{image, latitude, survey_.frame.precision},
                      {image, latitude, Precision::Float},
                      {oneSample, latitude, survey_.frame.precision}};
  return targets_.emplace(key, target).first->second;
}

Examiner Trials::examinerOf(const Hypothesis& hypothesis, Device device) {
  const PictureKey key = hypothesis.changes(&Change::picture);
  if (!key.empty() && !pictures_.contains(key))
    pictures_[key] = hypothesis.changedPicture(survey_.frame);
  return {survey_, key.empty() ? survey_.frame : pictures_.at(key),
          targetOf(hypothesis, device).stored, hypothesis.window(stated_.scene)};
}

std::optional<Scorer> Trials::scorerFor(const Hypothesis& hypothesis, Extent extent,
                                        Device device) {
  const Geometry geometry = hypothesis.geometry();
  list(geometry, Extent::Glance, devices_.back());
  list(geometry, extent, device);
  const std::shared_ptr<const Sample>& sample = samples_.at({geometry, extent, device});
  if (!sample) return std::nullopt;
  return Scorer{device,
                &stated_,
                backend_,
                sample,
                &targetOf(hypothesis, device),
                examinerOf(hypothesis, device),
                colorers_};
}

std::optional<Trials::Judgement> Trials::judge(const Hypothesis& hypothesis, Device device,
                                               std::size_t enough) {
  const ExactScene* const geometry = place(hypothesis.geometry());
  const std::optional<Scorer> scorer = scorerFor(hypothesis, Extent::Sample, device);
  if (geometry == nullptr || !scorer) return std::nullopt;
  // The sample starts with pixels from anywhere, which stand for the rest.
  const Work cost = costOfCovering(*geometry) +
                    costOfColoring(scorer->sample->fragments, kPixelsAnywhere, stated_.scene) /
                        kPixelsAnywhere * survey_.statuses.size();
  if (!budgets_.judging.take(cost)) return std::nullopt;

  const MistakenShaderModel shaders(stated_, hypothesis, backend_);
  const Standard standard(stated_.scene.api, hypothesis.targetOf(stated_.scene), device,
                          survey_.frame.precision, stated_.choices);
  const std::size_t tiles = geometry->tiles.size();
  const auto judgeTile = [&](std::size_t rank, std::size_t worker) {
    // The middle of a picture is likelier to show something.
    const std::size_t tile = (rank + tiles / 2) % tiles;
    const LegalTile legal = bounders_[worker].bound(*geometry, tile, shaders, standard);
    Judgement found;
    geometry->forEachPixel(tile, [&](std::size_t i, std::size_t inTile) {
      if (scorer->examiner.examine(survey_.pixelAt(i), legal, inTile, found.evidence) ==
          Examiner::Result::Outside)
        found.outside.push_back(i);
    });
    return found;
  };
  Judgement all;
  std::size_t done = 0;
  // It stops only between rounds, which are the same for any number of threads.
  while (done < tiles && all.outside.size() < enough) {
    std::vector<Judgement> round(std::min(tiles - done, std::max<std::size_t>(done, 8)));
    workers_.run(round.size(), [&](std::size_t i, std::size_t worker) {
      round[i] = judgeTile(done + i, worker);
    });
    for (const Judgement& found : round) {
      all.evidence += found.evidence;
      all.outside.insert(all.outside.end(), found.outside.begin(), found.outside.end());
    }
    done += round.size();
  }
  budgets_.judging.giveBack(cost / tiles * (tiles - done));
  return all;
}

}  // namespace goldrast
