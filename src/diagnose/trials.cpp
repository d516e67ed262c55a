#include "diagnose/trials.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "validate/judge.hpp"

namespace goldrast {
namespace {

constexpr std::size_t kPixelsAnywhere = 192;
constexpr std::size_t kSamplesForEachScreened = 12;

std::size_t indexOf(Trials::Extent extent) { return static_cast<std::size_t>(extent); }

// Any first few of these places are spread evenly, with no period that could match a picture's.
std::size_t spreadPlace(std::size_t i, std::size_t count) {
  const double turns = (static_cast<double>(i) + 0.5) * std::numbers::phi;
  return static_cast<std::size_t>((turns - std::floor(turns)) * static_cast<double>(count));
}

}  // namespace

Trials::Trials(const Stated& stated, const Capture& frame, std::vector<Device> devices,
               const Catalogue& catalogue, Workers& workers)
    : stated_(stated),
      frame_(frame),
      devices_(std::move(devices)),
      catalogue_(catalogue),
      workers_(workers),
      statedGeometry_(stated.scene, stated.choices, workers),
      colorers_(workers.count()),
      bounders_(workers.count()) {
  const glm::dvec2 size(frame.image.width, frame.image.height);
  for (std::size_t i = 0; i < kPixelsAnywhere; ++i) {
    const glm::ivec2 pixel(spreadPlace(i, static_cast<std::size_t>(size.x)),
                           size.y * (static_cast<double>(i) + 0.5) / kPixelsAnywhere);
    pixels_[indexOf(Extent::Sample)].push_back(pixel);
    if (i % kSamplesForEachScreened == 0) pixels_[indexOf(Extent::Screen)].push_back(pixel);
  }
}

void Trials::suspect(const Verdict& verdict, std::size_t count) {
  std::vector<int> outside;
  for (std::size_t i = 0; i < verdict.pixels.size(); ++i) {
    if (verdict.pixels[i] == PixelStatus::Outside) outside.push_back(static_cast<int>(i));
  }
  for (std::size_t i = 0; i < std::min(count, outside.size()); ++i) {
    const int at = outside[count < outside.size() ? spreadPlace(i, outside.size()) : i];
    const glm::ivec2 pixel(at % frame_.image.width, at / frame_.image.width);
    pixels_[indexOf(Extent::Sample)].push_back(pixel);
    if (i % kSamplesForEachScreened == 0) pixels_[indexOf(Extent::Screen)].push_back(pixel);
  }
}

const ExactScene& Trials::geometryOf(const Hypothesis& hypothesis) {
  const GeometryKey key = hypothesis.changes(&Change::geometry);
  if (key.empty()) return statedGeometry_;
  if (key != otherKey_) otherGeometry_.emplace(stated_, hypothesis, statedGeometry_, workers_);
  otherKey_ = key;
  return otherGeometry_->exact();
}

void Trials::list(const Hypothesis& hypothesis, View view) {
  FragmentList& list = fragments_[{hypothesis.changes(&Change::geometry), view}];
  const std::vector<glm::ivec2>& pixels = pixels_[indexOf(view.extent)];
  if (list.pixelEnds.size() == pixels.size()) return;
  const ExactScene& geometry = geometryOf(hypothesis);
  if (!geometry.tiles.empty())
    list = listFragments(geometry, latitudeOf(view.device, stated_.scene.api), pixels);
}

bool Trials::prepare(const Hypothesis& hypothesis) {
  const GeometryKey key = hypothesis.changes(&Change::geometry);
  if (key.empty() || !fragments_.contains({key, loosest(Extent::Screen)})) {
    list(hypothesis, loosest(Extent::Screen));
    list(hypothesis, loosest(Extent::Sample));
  }
  if (const PictureKey picture = hypothesis.changes(&Change::picture); !pictures_.contains(picture))
    pictures_[picture] = hypothesis.changedPicture(frame_);
  const ImageSettings image = hypothesis.targetOf(stated_.scene);
  for (const Device device : devices_) {
    if (targets_.contains({image.encoding, device})) continue;
    const Latitude latitude = latitudeOf(device, stated_.scene.api);
    targets_.emplace(
        std::pair(image.encoding, device),
        Target{{image, latitude, frame_.precision}, {image, latitude, Precision::Float}});
  }
  return !fragmentsOf(hypothesis, loosest(Extent::Screen)).pixelEnds.empty();
}

void Trials::refresh(const Hypothesis& hypothesis, Device device) {
  prepare(hypothesis);
  list(hypothesis, {Extent::Sample, device});
}

const FragmentList& Trials::fragmentsOf(const Hypothesis& hypothesis, View view) const {
  return fragments_.at({hypothesis.changes(&Change::geometry), view});
}

const Trials::Target& Trials::targetOf(const Hypothesis& hypothesis, View view) const {
  return targets_.at({hypothesis.targetOf(stated_.scene).encoding, view.device});
}

LegalTile Trials::color(const Hypothesis& hypothesis, View view, Storage Target::* storage,
                        std::size_t worker) const {
  const FragmentList& list = fragmentsOf(hypothesis, view);
  const Storage& target = targetOf(hypothesis, view).*storage;
  const MistakenShaders shaders(stated_, hypothesis, catalogue_);
  LegalTile legal(target.precision(), list.pixelEnds.size());
  colorers_[worker].begin(list, shaders);
  colorers_[worker].addPixels(target, legal);
  return legal;
}

std::vector<glm::vec4> Trials::valuesOf(const Hypothesis& hypothesis, View view) const {
  const Capture& picture = pictures_.at(hypothesis.changes(&Change::picture));
  std::vector<glm::vec4> values(fragmentsOf(hypothesis, view).pixelEnds.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    const glm::ivec2 pixel = pixels_[indexOf(view.extent)][i];
    values[i] =
        judgedValueAt(picture, static_cast<unsigned>(pixel.y * picture.image.width + pixel.x));
  }
  return values;
}

Score Trials::score(const Hypothesis& hypothesis, Extent extent, std::size_t worker) const {
  return score(hypothesis, loosest(extent), worker);
}

bool Trials::sampleIsLegal(const Hypothesis& hypothesis, Device device, std::size_t worker) const {
  return score(hypothesis, View{Extent::Sample, device}, worker).outside == 0;
}

Score Trials::score(const Hypothesis& hypothesis, View view, std::size_t worker) const {
  const LegalTile legal = color(hypothesis, view, &Target::stored, worker);
  const std::vector<glm::vec4> values = valuesOf(hypothesis, view);
  const float toCodes = frame_.precision == Precision::Codes ? 1 : 255;
  Score score;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const PixelStatus status = legal.judge(i, values[i], judgedChannels(stated_.scene.image));
    const ColorRange range =
        legal.hullOf(i).value_or(ColorRange{glm::vec4(0), glm::vec4(255 / toCodes)});
    const float apart = glm::length(glm::vec3(values[i] - middleOf(range))) * toCodes;
    const float error = std::isnan(apart) ? 255 : apart;
    score.outside += status == PixelStatus::Outside ? 1 : 0;
    // A range that holds nearly anything is no evidence for the hypothesis.
    const bool isVague = glm::length(glm::vec3(range.high - range.low)) * toCodes > 128;
    if (status != PixelStatus::Legal || isVague) score.distance += std::log(2 + error);
    score.misfit += std::min(error, 2.0F);
  }
  const auto count = static_cast<double>(values.size());
  return {score.outside, score.distance / count, score.misfit / count};
}

std::vector<Residual> Trials::residuals(const Hypothesis& hypothesis, Extent extent,
                                        std::size_t worker) const {
  // A wider range is likely to span two surfaces, and then its middle is no one's colour.
  constexpr double kWidest = 4;
  const View view = loosest(extent);
  const Target& target = targetOf(hypothesis, view);
  const LegalTile colors = color(hypothesis, view, &Target::exact, worker);
  std::vector<Residual> residuals;
  for (std::size_t i = 0; const glm::vec4& value : valuesOf(hypothesis, view)) {
    const ColorRange sources = target.stored.sourcesOf(value);
    const ColorRange range = colors.hullOf(i++).value_or(ColorRange{glm::vec4(0), glm::vec4(1)});
    const glm::vec4 errors = middleOf(sources) - middleOf(range);
    for (int c = 0; c < 3; ++c) {
      const double rounding = (sources.high[c] - sources.low[c]) / 2;
      const double spread = (range.high[c] - range.low[c]) / 2;
      const bool tells = spread < kWidest * std::max(rounding, 0.5 / 255) && !std::isnan(errors[c]);
      residuals.push_back(tells ? Residual{errors[c], rounding + spread}
                                : Residual{std::isnan(errors[c]) ? 0 : errors[c],
                                           std::numeric_limits<double>::infinity()});
    }
  }
  return residuals;
}

std::vector<std::size_t> Trials::objectsOutside(const Hypothesis& hypothesis,
                                                std::size_t worker) const {
  const View view = loosest(Extent::Sample);
  const FragmentList& list = fragmentsOf(hypothesis, view);
  const LegalTile legal = color(hypothesis, view, &Target::stored, worker);
  const std::vector<glm::vec4> values = valuesOf(hypothesis, view);
  const auto objectOf = [&](const FragmentList::Fragment& fragment) -> std::optional<std::size_t> {
    if (fragment.slot == Contenders::kBackground) return std::nullopt;
    return list.batches[list.triangles[fragment.slot].batch].object;
  };
  std::set<std::size_t> objects;
  for (std::size_t i = 0, begin = 0; i < values.size(); begin = list.pixelEnds[i++]) {
    const auto fragments = std::span(list.fragments).subspan(begin, list.pixelEnds[i] - begin);
    const std::optional<std::size_t> object = objectOf(fragments.front());
    const auto isSame = [&](const auto& fragment) { return objectOf(fragment) == object; };
    if (object && std::ranges::all_of(fragments, isSame) &&
        legal.judge(i, values[i], 3) == PixelStatus::Outside)
      objects.insert(*object);
  }
  return {objects.begin(), objects.end()};
}

Verdict Trials::judge(const Hypothesis& hypothesis, Device device, std::size_t enough) {
  prepare(hypothesis);
  const ExactScene& geometry = geometryOf(hypothesis);
  const MistakenShaders shaders(stated_, hypothesis, catalogue_);
  const Standard standard(stated_.scene.api, hypothesis.targetOf(stated_.scene), device,
                          frame_.precision);
  std::vector<std::optional<LegalTile>> latest(workers_.count());
  const auto legal = [&](std::size_t tile, std::size_t worker) -> const LegalTile& {
    return latest[worker].emplace(bounders_[worker].bound(geometry, tile, shaders, standard));
  };
  Verdict verdict = judgeFrame(geometry, pictures_.at(hypothesis.changes(&Change::picture)), legal,
                               workers_, enough);
  verdict.device = device;
  return verdict;
}

}  // namespace goldrast
