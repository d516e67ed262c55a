#include "diagnose/discrepancies.hpp"

#include <algorithm>
#include <array>

namespace goldrast {
namespace {

struct Tally {
  double pixels = 0;
  double outside = 0;
  double onEdge = 0;  // This and the rest are sums over those that are outside.
  double error = 0;
  double squaredError = 0;

  [[nodiscard]] bool isMostlyOutside() const { return outside > 0.6 * pixels; }
  [[nodiscard]] double meanSquare() const { return pixels > 0 ? squaredError / pixels : 0; }
  Tally operator+(const Tally& other) const {
    return {pixels + other.pixels, outside + other.outside, onEdge + other.onEdge,
            error + other.error, squaredError + other.squaredError};
  }
};

// By the highest term that a pixel holds: ambient, diffuse or specular.
using Tallies = std::array<Tally, 3>;

// A wrong term shows in most pixels that hold it. A lit pixel holds the lower terms too, so a
// higher one is blamed only if it makes the errors clearly larger.
std::vector<Lead> leadsFor(const Tallies& tallies) {
  const auto& [unlit, lit, shiny] = tallies;
  const Tally all = unlit + lit + shiny;
  if (all.onEdge > 0.5 * all.outside) return {Lead::Edges};
  const bool isEven = all.error * all.error > 0.9 * all.outside * all.squaredError;
  if (all.isMostlyOutside() && isEven && unlit.outside >= 0.6 * unlit.pixels)
    return {Lead::Ambient};
  std::vector<Lead> leads;
  if (unlit.isMostlyOutside()) leads.push_back(Lead::Ambient);
  if (lit.isMostlyOutside() && lit.meanSquare() > 4 * unlit.meanSquare())
    leads.push_back(Lead::Diffuse);
  if (shiny.meanSquare() > 4 * std::max(lit.meanSquare(), unlit.meanSquare()))
    leads.push_back(Lead::Specular);
  return leads;
}

bool isOnEdge(const std::vector<std::int32_t>& ids, std::size_t i, std::size_t width) {
  return std::ranges::any_of(
      std::array{i - width, i - 1, i + 1, i + width},
      [&](std::size_t other) { return other < ids.size() && ids[other] != ids[i]; });
}

}  // namespace

std::vector<Discrepancy> findDiscrepancies(const Scene& scene, const Capture& frame,
                                           const Verdict& verdict, const ValidateOptions& options) {
  Renderer renderer({.backend = options.backend, .threads = options.threads});
  Scene changed = scene;
  if (frame.precision != Precision::Codes) changed.image.encoding = Encoding::Linear;
  Image whole;
  Image noSpecular;
  Image onlyAmbient;
  Maps maps;
  renderer.render(changed, whole);
  renderer.render(changed, maps);
  for (Object& object : changed.objects) object.material.specular = Color(0);
  renderer.render(changed, noSpecular);
  for (Object& object : changed.objects) object.material.diffuse *= Color(0, 0, 0, 1);
  renderer.render(changed, onlyAmbient);

  std::vector<Tallies> byId(static_cast<std::size_t>(std::ranges::max(maps.id)) + 1);
  for (std::size_t i = 0; i < whole.pixels.size(); ++i) {
    const Lead term = whole.pixels[i] != noSpecular.pixels[i]    ? Lead::Specular
                      : whole.pixels[i] != onlyAmbient.pixels[i] ? Lead::Diffuse
                                                                 : Lead::Ambient;
    Tally& tally = byId[static_cast<std::size_t>(maps.id[i])][static_cast<std::size_t>(term)];
    ++tally.pixels;
    if (verdict.pixels[i] != PixelStatus::Outside) continue;
    const Rgba8 ours = whole.pixels[i];
    const Rgba8 theirs = frame.image.pixels[i];
    const glm::ivec3 error(theirs.r - ours.r, theirs.g - ours.g, theirs.b - ours.b);
    ++tally.outside;
    const double mean = (error.r + error.g + error.b) / 3.0;
    tally.onEdge += isOnEdge(maps.id, i, static_cast<std::size_t>(whole.width)) ? 1 : 0;
    tally.error += mean;
    tally.squaredError += mean * mean;
  }

  std::vector<Discrepancy> discrepancies;
  for (std::size_t id = 0; id < byId.size(); ++id) {
    const Tally all = byId[id][0] + byId[id][1] + byId[id][2];
    if (all.outside == 0) continue;
    std::vector<Lead> leads = leadsFor(byId[id]);
    // If the outlines have moved, errors inside them say nothing of the lighting.
    const Tally& background = byId[0][0];
    if (background.outside > 0 && !background.isMostlyOutside()) leads = {Lead::Edges};
    if (id == 0 && background.isMostlyOutside()) leads.clear();
    discrepancies.push_back({id == 0 ? std::nullopt : std::optional(id - 1),
                             static_cast<std::size_t>(all.pixels),
                             static_cast<std::size_t>(all.outside),
                             static_cast<float>(all.error / all.outside), leads});
  }
  std::ranges::stable_sort(discrepancies, std::greater{}, &Discrepancy::outside);
  return discrepancies;
}

}  // namespace goldrast
