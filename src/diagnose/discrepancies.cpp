#include "diagnose/discrepancies.hpp"

#include <array>

#include "diagnose/survey.hpp"

namespace goldrast {
namespace {

struct Tally {
  double pixels = 0;
  double outside = 0;
  double squaredErrorsOfAll = 0;  // Legal pixels show a faint error too. Edges are left out.
  double onEdge = 0;              // This and the rest are sums over those that are outside.
  glm::dvec3 errors{0};
  double squaredErrors = 0;

  [[nodiscard]] bool isEnough() const { return pixels >= kHandful; }
  [[nodiscard]] bool isMostlyOutside() const { return isEnough() && outside > 0.6 * pixels; }
  [[nodiscard]] bool isEven() const {
    return glm::dot(errors, errors) > 0.9 * outside * squaredErrors;
  }
  [[nodiscard]] double meanSquare() const { return pixels > 0 ? squaredErrorsOfAll / pixels : 0; }
  Tally operator+(const Tally& other) const {
    return {pixels + other.pixels,
            outside + other.outside,
            squaredErrorsOfAll + other.squaredErrorsOfAll,
            onEdge + other.onEdge,
            errors + other.errors,
            squaredErrors + other.squaredErrors};
  }
};

// Of one object, or of the background.
struct Tallies {
  // By the highest term that a pixel holds: ambient, diffuse or specular.
  std::array<Tally, 3> byTerm;
  Tally around;  // The pixels of the background that touch it.

  [[nodiscard]] Tally all() const { return byTerm[0] + byTerm[1] + byTerm[2]; }
};

// A wrong term shows in most pixels that hold it. A lit pixel holds the lower terms too, so a
// higher one is blamed only if it makes the errors clearly larger than they are without it.
std::vector<Lead> leadsFor(const Tallies& tallies, bool backgroundIsRight) {
  const auto& [unlit, lit, shiny] = tallies.byTerm;
  const Tally all = tallies.all();
  // If the outline has moved, errors inside it say nothing of the lighting.
  const Tally& around = tallies.around;
  if (backgroundIsRight && around.outside >= kHandful && around.outside > 0.02 * around.pixels)
    return {Lead::Edges};
  if (all.outside < kHandful) return {};
  // Nearly all of a small object is edge.
  if (all.onEdge > 0.5 * all.outside && !all.isMostlyOutside()) return {Lead::Edges};
  std::vector<Lead> leads;
  if (unlit.isMostlyOutside() && unlit.isEven()) leads.push_back(Lead::Ambient);
  if (lit.isMostlyOutside() && unlit.isEnough() && lit.meanSquare() > 4 * unlit.meanSquare())
    leads.push_back(Lead::Diffuse);
  if (shiny.outside >= kHandful && (lit + unlit).isEnough() &&
      shiny.meanSquare() > 9 * std::max(lit.meanSquare(), unlit.meanSquare()) &&
      !lit.isMostlyOutside())
    leads.push_back(Lead::Specular);
  return leads;
}

// The highest term that shows in each pixel.
std::vector<Lead> highestTermsOf(const Survey& survey, const RenderOptions& options) {
  Renderer renderer(options);
  Scene scene = survey.scene;
  Image noSpecular;
  Image onlyAmbient;
  for (Object& object : scene.objects) object.material.specular = Color(0);
  renderer.render(scene, noSpecular);
  for (Object& object : scene.objects) object.material.diffuse *= Color(0, 0, 0, 1);
  renderer.render(scene, onlyAmbient);
  std::vector<Lead> terms(survey.statuses.size(), Lead::Ambient);
  for (std::size_t i = 0; i < terms.size(); ++i) {
    if (survey.reference.pixels[i] != onlyAmbient.pixels[i]) terms[i] = Lead::Diffuse;
    if (survey.reference.pixels[i] != noSpecular.pixels[i]) terms[i] = Lead::Specular;
  }
  return terms;
}

// The background's come first, and then each object's by its place in the file.
std::vector<Tallies> tally(const Survey& survey, const std::vector<Lead>& terms) {
  std::vector<std::size_t> rows{0};  // By id.
  for (const Survey::Tally& object : survey.objects) rows.push_back(object.placeInFile + 1);
  const auto rowOf = [&](std::size_t i) {
    return rows[static_cast<std::size_t>(survey.maps.id[i])];
  };
  std::vector<Tallies> tallies(std::ranges::max(rows) + 1);
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const std::optional<std::size_t> beside = survey.otherBeside(i);
    const Rgba8 ours = survey.reference.pixels[i];
    const Rgba8 theirs = survey.frame.image.pixels[i];
    const glm::dvec3 errors(theirs.r - ours.r, theirs.g - ours.g, theirs.b - ours.b);
    const double squared = glm::dot(errors, errors);
    const Tally one = survey.fails(i)
                          ? Tally{1, 1, beside ? 0 : squared, beside ? 1.0 : 0.0, errors, squared}
                          : Tally{1, 0, beside ? 0 : squared};
    Tally& own = tallies[rowOf(i)].byTerm[static_cast<std::size_t>(terms[i])];
    own = own + one;
    // Under MSAA such a pixel may hold some of the object, and fail for its colour.
    const bool isAround =
        beside && rowOf(i) == 0 && survey.reference.pixels[i] == survey.background;
    if (isAround) tallies[rowOf(*beside)].around = tallies[rowOf(*beside)].around + one;
  }
  return tallies;
}

}  // namespace

std::vector<Discrepancy> findDiscrepancies(const Scene& scene, const Capture& frame,
                                           const Verdict& verdict, const RenderOptions& options) {
  const Survey survey({scene, cameraMatrices(scene), verdict.choices}, frame, verdict, options);
  const std::vector<Tallies> tallies = tally(survey, highestTermsOf(survey, options));
  const bool backgroundIsRight = !tallies.front().all().isMostlyOutside();
  std::vector<Discrepancy> discrepancies;
  for (std::size_t row = 0; row < tallies.size(); ++row) {
    const Tally all = tallies[row].all();
    if (all.outside == 0) continue;
    const glm::vec3 errors = all.errors / all.outside;
    discrepancies.push_back(
        {row == 0 ? std::nullopt : std::optional(row - 1), static_cast<std::size_t>(all.pixels),
         static_cast<std::size_t>(all.outside), (errors.r + errors.g + errors.b) / 3,
         row == 0 ? std::vector<Lead>() : leadsFor(tallies[row], backgroundIsRight), errors});
  }
  std::ranges::stable_sort(discrepancies, std::greater{}, &Discrepancy::outside);
  return discrepancies;
}

}  // namespace goldrast
