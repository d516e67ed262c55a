#include "diagnose/estimates.hpp"

#include <cmath>

#include "math/srgb.hpp"
#include "validate/judge.hpp"

namespace goldrast {
namespace {

// Boyer and Moore's vote: if most of the background has one colour, this pixel has it.
std::optional<std::size_t> typicalBackground(const Survey& survey) {
  const std::vector<Rgba8>& pixels = survey.frame.image.pixels;
  std::optional<std::size_t> leader;
  std::size_t lead = 0;
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    if (survey.maps.id[i] != 0) continue;
    if (lead == 0) leader = i;
    lead = pixels[i] == pixels[*leader] ? lead + 1 : lead - 1;
  }
  return leader;
}

// The stated value if it may be stored as this code, and else the roundest that is.
double sourceOf(double code, Encoding encoding, double stated) {
  const auto decoded = [&](double within) {
    const double value = std::clamp((code + within) / 255, 0.0, 1.0);
    return encoding == Encoding::Srgb ? srgbToLinear(value) : value;
  };
  const double shown = std::clamp(stated, 0.0, 1.0);
  if (shown >= decoded(-0.6) && shown <= decoded(0.6)) return stated;
  for (const double scale : {1.0, 10.0, 100.0, 1e3, 1e4}) {
    const double round = std::round(decoded(0) * scale) / scale;
    if (round >= decoded(-0.5) && round <= decoded(0.5)) return round;
  }
  return decoded(0);
}

// The objects of which enough pixels are not as the sketch shows them.
Owners unlikeIn(const Image& image, const Maps& maps, const Survey& survey) {
  constexpr int kPlainCodes = 8;
  std::vector<Survey::Tally> tallies(survey.objects.size());
  for (std::size_t i = 0; i < maps.id.size(); ++i) {
    if (maps.id[i] == 0) continue;
    Survey::Tally& tally = tallies[static_cast<std::size_t>(maps.id[i] - 1)];
    ++tally.pixels;
    const int difference = differenceOf(image.pixels[i], survey.frame.image.pixels[i]);
    tally.failing += difference > (survey.fails(i) ? 1 : kPlainCodes) ? 1U : 0U;
  }
  Owners objects;
  for (std::size_t i = 0; i < tallies.size(); ++i) {
    if (2 * tallies[i].failing > tallies[i].pixels) objects.push_back(i);
  }
  return objects;
}

// A side that cuts nothing off may be anywhere, so each goes out until it meets a failing pixel.
PixelBox grown(PixelBox box, const Survey& survey) {
  const glm::ivec2 size(survey.reference.width, survey.reference.height);
  const auto isFree = [&](int axis, int line) {
    if (line < 0 || line >= size[axis]) return false;
    glm::ivec2 pixel = box.first;
    for (pixel[axis] = line; pixel[1 - axis] <= box.last[1 - axis]; ++pixel[1 - axis]) {
      if (survey.fails(survey.indexOf(pixel))) return false;
    }
    return true;
  };
  for (int axis = 0; axis < 2; ++axis) {
    while (isFree(axis, box.first[axis] - 1)) --box.first[axis];
    while (isFree(axis, box.last[axis] + 1)) ++box.last[axis];
  }
  return box;
}

// A scissor leaves a straight cut. So does the near or the far plane on a floor, but then all that
// is cut away lies nearer than all that is left, or farther.
bool looksScissored(const PixelBox& window, const Survey& survey) {
  constexpr float kFar = std::numeric_limits<float>::infinity();
  std::array<glm::vec2, 2> depths{{{kFar, -kFar}, {kFar, -kFar}}};  // Cut away, and kept.
  const PixelBox border{window.first - 1, window.last + 1};
  std::size_t alongCut = 0;
  for (std::size_t i = 0; i < survey.maps.id.size(); ++i) {
    if (survey.maps.id[i] == 0) continue;
    const glm::ivec2 pixel = survey.pixelAt(i);
    const bool isKept = holds(window, pixel);
    glm::vec2& range = depths[isKept ? 1 : 0];
    range = {std::min(range.x, survey.maps.depth[i]), std::max(range.y, survey.maps.depth[i])};
    alongCut += !isKept && holds(border, pixel) && survey.fails(i) ? 1U : 0U;
  }
  const auto& [cut, kept] = depths;
  return alongCut >= kHandful && cut.y >= kept.x && cut.x <= kept.y;
}

}  // namespace

std::optional<Claim> estimateClearColor(const Mistake& mistake, const Stated& stated,
                                        const Survey& survey) {
  std::optional<std::size_t> pixel = typicalBackground(survey);
  // If no background should show, a flat frame may be an object's colour, unless it is black.
  const bool isBlack = differenceOf(survey.frame.image.pixels.front(), {}) == 0;
  if (!pixel && isBlack && mistake.change.dropsObjects) pixel = 0;
  if (!pixel) return std::nullopt;
  const glm::vec4 value = judgedValueAt(survey.frame, *pixel);
  if (glm::any(glm::isnan(value))) return std::nullopt;
  Claim claim = Claim::asStated(mistake, Claim::Scope::Same, stated.scene);
  const Vector before = claim.values;
  for (std::size_t c = 0; c < before.size(); ++c) {
    const double seen = value[static_cast<int>(c)];
    const Encoding encoding = c < 3 ? stated.scene.image.encoding : Encoding::Linear;
    if (survey.frame.precision == Precision::Codes) {
      claim.values[c] = sourceOf(seen, encoding, before[c]);
    } else if (survey.fails(*pixel)) {
      claim.values[c] = seen;
    }
  }
  if (claim.values == before) return std::nullopt;
  return claim;
}

std::vector<Owners> estimateMissing(const Mistake& mistake, Sketcher& sketcher) {
  constexpr int kMostLayers = 4;
  const Survey& survey = sketcher.survey();
  std::vector<Owners> sets;
  const auto add = [&](const Owners& set) {
    const bool isNew = !set.empty() && std::ranges::count(sets, set) == 0;
    // To lack all of several objects is to draw nothing.
    if (isNew && (set.size() == 1 || set.size() < survey.objects.size())) sets.push_back(set);
    return isNew;
  };
  add(survey.suspects(mistake));
  // One that is missing may have hidden another.
  Owners missing = unlikeIn(survey.reference, survey.maps, survey);
  add(missing);
  for (int layer = 1; layer < kMostLayers && !missing.empty(); ++layer) {
    if (missing.size() == survey.objects.size()) break;
    const std::optional<Sketcher::Sketch> sketch = sketcher.drawWithMaps({{{&mistake, missing}}});
    if (!sketch) break;
    std::ranges::copy(unlikeIn(sketch->image, sketch->maps, survey), std::back_inserter(missing));
    std::ranges::sort(missing);
    if (!add(missing)) break;
  }
  return sets;
}

std::vector<Claim> estimateScissor(const Mistake& mistake, const Survey& survey) {
  const std::vector<Rgba8>& pixels = survey.frame.image.pixels;
  std::vector<Claim> claims;
  for (const Rgba8 blank : {survey.background, Rgba8{}}) {
    PixelBox box =
        boxRound(survey, [&](std::size_t i) { return differenceOf(pixels[i], blank) > 1; });
    if (box.last.x < 0) continue;
    box = grown(box, survey);
    if (!looksScissored(box, survey)) continue;
    const glm::dvec2 first = box.first;
    const glm::dvec2 size = box.last - box.first + 1;
    claims.push_back({&mistake, {}, Claim::Scope::Same, {first.x, first.y, size.x, size.y}});
  }
  return claims;
}

}  // namespace goldrast
