#include "diagnose/discrepancies.hpp"

#include <algorithm>
#include <array>
#include <glm/geometric.hpp>

namespace goldrast {
namespace {

// The pixels whose highest term, in the order of LightingTerm, is one term.
struct Tally {
  double pixels = 0;
  double outside = 0;
  double error = 0;
  double errorSize = 0;
};

using Tallies = std::array<Tally, 3>;

// Every lit pixel holds the lower terms too, so a higher one is blamed only if it makes the
// errors clearly larger.
std::vector<LightingTerm> termsAtFault(const Tallies& tallies) {
  std::vector<LightingTerm> terms;
  const double outside = tallies[0].outside + tallies[1].outside + tallies[2].outside;
  double explained = 0;
  for (std::size_t term = 0; term < tallies.size(); ++term) {
    const Tally& tally = tallies[term];
    if (tally.outside < outside / 50 || tally.errorSize <= 2 * explained * tally.pixels) continue;
    terms.push_back(static_cast<LightingTerm>(term));
    explained = tally.errorSize / tally.pixels;
  }
  return terms;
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
  FloatImage maps;
  renderer.render(changed, whole, &maps);
  for (Object& object : changed.objects) object.material.specular = Color(0);
  renderer.render(changed, noSpecular);
  for (Object& object : changed.objects) object.material.diffuse *= Color(0, 0, 0, 1);
  renderer.render(changed, onlyAmbient);

  std::vector<Tallies> byId(scene.objects.size() + 1);
  for (std::size_t i = 0; i < whole.pixels.size(); ++i) {
    const LightingTerm term = whole.pixels[i] != noSpecular.pixels[i]    ? LightingTerm::Specular
                              : whole.pixels[i] != onlyAmbient.pixels[i] ? LightingTerm::Diffuse
                                                                         : LightingTerm::Ambient;
    Tally& tally = byId[maps.id[i]][static_cast<std::size_t>(term)];
    ++tally.pixels;
    if (verdict.pixels[i] != PixelStatus::Outside) continue;
    const Rgba8 ours = whole.pixels[i];
    const Rgba8 theirs = frame.image.pixels[i];
    const glm::ivec3 error(theirs.r - ours.r, theirs.g - ours.g, theirs.b - ours.b);
    ++tally.outside;
    tally.error += (error.r + error.g + error.b) / 3.0;
    tally.errorSize += glm::length(glm::dvec3(error));
  }

  std::vector<Discrepancy> discrepancies;
  for (std::size_t id = 0; id < byId.size(); ++id) {
    const auto sum = [&](double Tally::* field) {
      return byId[id][0].*field + byId[id][1].*field + byId[id][2].*field;
    };
    if (sum(&Tally::outside) == 0) continue;
    discrepancies.push_back({id == 0 ? std::nullopt : std::optional(id - 1),
                             static_cast<std::size_t>(sum(&Tally::pixels)),
                             static_cast<std::size_t>(sum(&Tally::outside)),
                             static_cast<float>(sum(&Tally::error) / sum(&Tally::outside)),
                             id == 0 ? std::vector<LightingTerm>() : termsAtFault(byId[id])});
  }
  std::ranges::stable_sort(discrepancies, std::greater{}, &Discrepancy::outside);
  return discrepancies;
}

}  // namespace goldrast
