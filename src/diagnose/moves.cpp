#include "diagnose/moves.hpp"

#include <cmath>
#include <glm/matrix.hpp>
#include <map>
#include <numbers>

#include "diagnose/estimates.hpp"
#include "pass/api_rules.hpp"

namespace goldrast {
namespace {

// Some objects as the stated scene shows them.
struct Patch {
  struct Point {
    glm::dvec2 offset;  // From the centre.
    Rgba8 color;
  };

  glm::dvec2 centre{0};
  double depth = 0;
  double radius = 0;  // Of a disc with as many pixels.
  std::vector<Point> points;
};

Patch patchOf(const Claim& objects, const Survey& survey) {
  constexpr std::size_t kPoints = 128;
  std::vector<std::size_t> pixels;
  Patch patch;
  for (std::size_t i = 0; i < survey.maps.id.size(); ++i) {
    const int id = survey.maps.id[i];
    if (id == 0 || !objects.covers(static_cast<std::size_t>(id - 1))) continue;
    pixels.push_back(i);
    patch.centre += survey.pixelAt(i);
    patch.depth += survey.maps.depth[i];
  }
  if (pixels.empty()) return patch;
  const auto count = static_cast<double>(pixels.size());
  patch.centre /= count;
  patch.depth /= count;
  patch.radius = std::sqrt(count / std::numbers::pi);
  for (std::size_t i = 0; i < std::min(kPoints, pixels.size()); ++i) {
    const std::size_t at = pixels[spreadPlace(i, pixels.size())];
    patch.points.push_back(
        {glm::dvec2(survey.pixelAt(at)) - patch.centre, survey.reference.pixels[at]});
  }
  return patch;
}

struct Match {
  glm::dvec2 centre;
  double scale;
};

// Where the patch, pasted on `backdrop`, takes away the most error.
Match find(const Patch& patch, const Image& backdrop, const Survey& survey,
           std::initializer_list<double> scales) {
  constexpr double kPlaces = 2000;
  const PixelBox all{{0, 0}, {backdrop.width - 1, backdrop.height - 1}};
  const PixelBox box = boxRound(survey, [&](std::size_t i) { return survey.fails(i); });
  const glm::dvec2 size = box.last - box.first + 1;
  const int spacing = static_cast<int>(std::ceil(std::sqrt(size.x * size.y / kPlaces)));
  Match best{patch.centre, 1};
  double most = 0;
  for (const double scale : scales) {
    std::vector<glm::ivec2> offsets;
    offsets.reserve(patch.points.size());
    for (const Patch::Point& point : patch.points) offsets.emplace_back(point.offset * scale);
    for (glm::ivec2 at = box.first; at.y <= box.last.y; at.y += spacing) {
      for (at.x = box.first.x; at.x <= box.last.x; at.x += spacing) {
        int gain = 0;
        for (std::size_t i = 0; i < offsets.size(); ++i) {
          if (!holds(all, at + offsets[i])) continue;
          const std::size_t pixel = survey.indexOf(at + offsets[i]);
          const Rgba8 seen = survey.frame.image.pixels[pixel];
          gain += differenceOf(seen, backdrop.pixels[pixel]) -
                  differenceOf(seen, patch.points[i].color);
        }
        if (gain * scale * scale <= most) continue;
        most = gain * scale * scale;
        best = {at, scale};
      }
    }
  }
  return best;
}

// The point of the world that a pixel shows at some depth along the view axis.
glm::dvec3 unproject(const Scene& scene, glm::dvec2 pixel, double depth) {
  const CameraMatrices camera = cameraMatrices(scene);
  const glm::dvec2 size(scene.image.size.width, scene.image.size.height);
  const glm::dvec2 ndc =
      ((pixel + double{rulesOf(scene).pixelCentre}) / size * 2.0 - 1.0) * glm::dvec2(1, -1);
  const glm::dmat4 toWorld = glm::inverse(camera.projection * camera.view);
  const auto at = [&](double z) {
    const glm::dvec4 point = toWorld * glm::dvec4(ndc, z, 1);
    return glm::dvec3(point) / point.w;
  };
  const glm::dvec3 from = at(0.25);
  const glm::dvec3 along = at(0.75) - from;
  const double ahead = depth - glm::dot(from - glm::dvec3(camera.eye), camera.forward);
  return from + along * (ahead / glm::dot(along, camera.forward));
}

Vector vectorOf(const glm::dvec3& v) { return {v.x, v.y, v.z}; }

Alignment shifted(const Hypothesis& hypothesis, const Survey& survey) {
  Alignment alignment{
      hypothesis, {{1, 0}, {0, 1}}, {}, 8, {1, 0.5, 0.1, 0.125, 0.01, 1.0 / 64, 1e-3}};
  Image backdrop = survey.reference;
  std::ranges::fill(backdrop.pixels, survey.background);
  const Patch patch = patchOf(hypothesis.claims.front(), survey);
  const glm::dvec2 shift = find(patch, backdrop, survey, {1}).centre - patch.centre;
  alignment.starts = {{shift.x, shift.y}};
  return alignment;
}

Alignment stretched(const Hypothesis& hypothesis, const Scene& scene) {
  const double aspect = aspectOf(scene);
  Alignment alignment{hypothesis,
                      {{aspect * 4 / scene.image.size.width}},
                      {{1 / aspect}},
                      8,
                      {1, 0.1, 1.0 / 3, 1.0 / 9, 0.01, 1e-3, 1e-4}};
  for (const double usual : {0.5, 9.0 / 16, 0.75, 1.0, 1.25, 4.0 / 3, 1.5, 1.6, 16.0 / 9, 2.0, 2.4})
    alignment.starts.push_back({usual});
  for (int step = -10; step <= 10; ++step)
    alignment.starts.push_back({aspect * std::pow(1.045, step)});
  return alignment;
}

Alignment inOtherViewport(const Hypothesis& hypothesis, const Survey& survey) {
  Alignment alignment{.hypothesis = hypothesis,
                      .axes = {{1, 0, 0, 0}, {0, 1, 0, 0}, {-1, 0, 2, 0}, {0, -1, 0, 2}},
                      .starts = {},
                      .grids = {1},
                      .isWhole = true};
  const glm::dvec2 whole(survey.reference.width, survey.reference.height);
  std::vector<glm::dvec2> sizes{{whole.y, whole.x}, glm::dvec2(whole.x), glm::dvec2(whole.y)};
  for (const double scale : {0.5, 0.75, 1.25, 1.5, 2.0}) sizes.push_back(whole * scale);
  for (const glm::dvec2 size : sizes) {
    // OpenGL's viewport starts from the bottom.
    for (const double top : {0.0, whole.y - size.y})
      alignment.starts.push_back({0, top, size.x, size.y});
  }
  // The one that takes the box round all that should be drawn to the box round all that is.
  const auto drawnIn = [&](const Image& image) {
    return boxRound(survey, [&](std::size_t i) { return !isBackground(survey, image.pixels[i]); });
  };
  const PixelBox stated = drawnIn(survey.reference);
  const PixelBox seen = drawnIn(survey.frame.image);
  if (stated.last.x < 0 || seen.last.x < 0) return alignment;
  const glm::dvec2 scale =
      glm::dvec2(seen.last - seen.first + 1) / glm::dvec2(stated.last - stated.first + 1);
  const glm::dvec2 corner = glm::dvec2(seen.first) - glm::dvec2(stated.first) * scale;
  alignment.starts.push_back({corner.x, corner.y, whole.x * scale.x, whole.y * scale.y});
  return alignment;
}

}  // namespace

Alignment pictureMoved(const Mistake& mistake, const Survey& survey) {
  const Hypothesis hypothesis{{Claim::asStated(mistake, Claim::Scope::Same, survey.scene)}};
  if (mistake.isFittedBy(Numbers::Method::Shift)) return shifted(hypothesis, survey);
  if (mistake.isFittedBy(Numbers::Method::Aspect)) return stretched(hypothesis, survey.scene);
  return inOtherViewport(hypothesis, survey);
}

bool looksLikeScaling(const Hypothesis& hypothesis, const Scene& scene) {
  const CameraMatrices camera = cameraMatrices(scene);
  const auto movesAtEye = [&](const Claim& claim) {
    if (!claim.mistake->isFittedBy(Numbers::Method::Move) || !camera.perspective) return false;
    const glm::dvec3 origin = scene.objects[claim.owners.front()].world[3];
    const glm::dvec3 way =
        glm::normalize(glm::dvec3(claim.values[0], claim.values[1], claim.values[2]));
    // Cameras often look along an axis, and then a wrong coordinate is as likely.
    const bool isOneCoordinate =
        std::max({std::abs(way.x), std::abs(way.y), std::abs(way.z)}) > 0.9999;
    return !isOneCoordinate &&
           glm::length(glm::cross(way, glm::normalize(origin - glm::dvec3(camera.eye)))) < 0.02;
  };
  if (std::ranges::any_of(hypothesis.claims, movesAtEye)) return true;
  const PixelBox window = hypothesis.window(scene);
  const glm::ivec2 whole(scene.image.size.width, scene.image.size.height);
  const glm::ivec2 size = window.last - window.first + 1;
  const glm::ivec2 offCentre = glm::abs(2 * window.first + size - whole);
  const bool keepsShape = std::abs(size.x - size.y * aspectOf(scene)) <= 1 + aspectOf(scene);
  const bool fillsTarget = size.x >= whole.x && size.y >= whole.y;
  // One row or column more or less lies all on one side, so it is no zoom.
  const glm::ivec2 growth = glm::abs(size - whole);
  return std::max(growth.x, growth.y) > 1 && std::max(offCentre.x, offCentre.y) <= 1 &&
         (keepsShape || fillsTarget);
}

std::vector<Owners> mayHaveMoved(const Survey& survey) {
  std::map<std::size_t, Owners> byPlace;
  for (std::size_t i = 0; i < survey.objects.size(); ++i)
    byPlace[survey.objects[i].placeInFile].push_back(i);
  std::vector<Owners> groups;
  for (auto& [place, parts] : byPlace) {
    if (survey.tallyOf(parts).mayHaveMoved()) groups.push_back(std::move(parts));
  }
  // What a moved object covers fails too: a little of something large, or all of something small.
  std::ranges::stable_sort(groups, std::greater{}, [&](const Owners& parts) {
    const Survey::Tally tally = survey.tallyOf(parts);
    return static_cast<double>(tally.failing * tally.failing) / static_cast<double>(tally.pixels);
  });
  return groups;
}

std::optional<Alignment> objectsMoved(const Mistake& mistake, const Owners& objects,
                                      Sketcher& sketcher) {
  const Survey& survey = sketcher.survey();
  const Claim claim = simplestFit(mistake, survey.scene, objects);
  const Patch patch = patchOf(claim, survey);
  const std::optional<Image> backdrop =
      sketcher.draw({{{&mistakeNamed("object-missing"), objects}}});
  if (!backdrop || patch.points.empty()) return std::nullopt;
  const bool hasPerspective = cameraMatrices(survey.scene).perspective;
  const Match match = hasPerspective ? find(patch, *backdrop, survey, {1, 0.8, 1.25, 0.6, 1.6})
                                     : find(patch, *backdrop, survey, {1});
  const glm::dvec3 centre = unproject(survey.scene, patch.centre, patch.depth);
  const auto towards = [&](glm::dvec2 pixel, double depth) {
    return unproject(survey.scene, pixel, depth) - centre;
  };
  const glm::dvec3 right = towards(patch.centre + glm::dvec2(1, 0), patch.depth);
  const double pixel = glm::length(right);
  // Moving away shrinks the outline, or with no perspective shows only where surfaces cross.
  const double away = hasPerspective ? patch.depth / std::max(patch.radius, 4.0) : pixel;
  if (!std::isnormal(pixel) || !std::isfinite(away)) return std::nullopt;
  const glm::dvec3 stated = survey.scene.objects[objects.front()].world[3];
  Alignment alignment{
      .hypothesis = {{claim}},
      .axes = {vectorOf(right), vectorOf(towards(patch.centre + glm::dvec2(0, 1), patch.depth)),
               vectorOf(towards(patch.centre, patch.depth + away))},
      .starts = {vectorOf(towards(match.centre, patch.depth / match.scale))},
      .reach = std::clamp(patch.radius / 4, 1.0, 8.0),
      .grids = {},
      .origin = vectorOf(stated)};
  const double coarsest = std::pow(10, std::ceil(std::log10(pixel)) + 1);
  for (const double share : {1.0, 0.1, 0.05, 0.01, 1e-3, 1e-4})
    alignment.grids.push_back(coarsest * share);
  return alignment;
}

Alignment joined(const Alignment& first, const Alignment& second) {
  const auto chain = [](Vector head, const Vector& tail) {
    head.insert(head.end(), tail.begin(), tail.end());
    return head;
  };
  Alignment both = first;
  both.hypothesis = first.hypothesis.with(second.hypothesis.claims.front());
  for (Vector& axis : both.axes) axis = chain(axis, Vector(second.origin.size()));
  for (const Vector& axis : second.axes)
    both.axes.push_back(chain(Vector(first.origin.size()), axis));
  both.starts = {chain(first.starts.front(), second.starts.front())};
  both.origin = chain(first.origin, second.origin);
  both.reach = std::min(first.reach, second.reach);
  return both;
}

}  // namespace goldrast
