// A verdict in one line.
#include <fmt/core.h>

#include <algorithm>

#include "goldrast/describe.hpp"
#include "goldrast/names.hpp"

namespace goldrast {
namespace {

constexpr std::string_view kPartSurfaces = "move the near plane out, or the surfaces apart";

std::string findings(const Verdict& verdict) {
  const std::string_view device = nameOf(verdict.device);
  if (verdict.outcome != Outcome::Fail)
    return fmt::format("no pixel is outside what {} allows", device);
  const auto first =
      std::ranges::find(verdict.pixels, PixelStatus::Outside) - verdict.pixels.begin();
  const int width = verdict.size.width;
  return fmt::format("{} of {} pixels are outside what {} allows, the first at {} {}",
                     verdict.outside, verdict.pixels.size(), device, first % width, first / width);
}

std::string wordsForDoubt(const Verdict& verdict) {
  switch (*verdict.doubt) {
    case Doubt::NothingShows:
      return "none of the scene's objects shows, so an empty frame would do as well; check the "
             "camera, its near and far planes, the culling and the lights";
    case Doubt::FloatsTooCoarse:
      return "floats cannot place the triangles, as their coordinates are too large beside their "
             "distance from the eye; move the scene nearer the origin, and divide huge triangles";
    case Doubt::CoverageUnsure:
      return fmt::format(
          "only {} of {} pixels are surely covered, so an empty frame would do as well; move the "
          "scene off the clip planes, or make its objects larger",
          verdict.surelyCovered, verdict.covered);
    case Doubt::ValuesUndefined:
      return fmt::format(
          "{} of {} covered pixels are unjudged, since their value is undefined; avoid a shininess "
          "of 0, normals that cancel, and MSAA on triangles far thinner than a pixel",
          verdict.unjudged, verdict.covered);
    case Doubt::DepthUndecided:
      return fmt::format("depth cannot tell which surface wins in {} of {} covered pixels; {}",
                         verdict.contested, verdict.covered, kPartSurfaces);
    case Doubt::ObjectUnsure:
      return fmt::format(
          "objects[{}] need not show in any pixel, so it could be missing; {}, or make it larger",
          verdict.unsureObject.value_or(0), kPartSurfaces);
    case Doubt::OnlySpecAllows: break;
  }
  return "the API allows this frame, but no measured device or desktop GPU draws it, so it may "
         "hold a small bug; if the GPU is just less precise, --device spec accepts it";
}

}  // namespace

std::string reasonFor(const Verdict& verdict) {
  if (!verdict.doubt) return "";
  if (verdict.doubt == Doubt::OnlySpecAllows || !onlyLooseLimitsAdmit(verdict))
    return wordsForDoubt(verdict);
  return "no desktop GPU draws this frame, so it likely holds a bug, and --device desktop shows "
         "where; on a coarser GPU, " +
         wordsForDoubt(verdict);
}

std::string describe(const Verdict& verdict) {
  std::string text = fmt::format("{}: {}", nameOf(verdict.outcome), findings(verdict));
  if (verdict.doubt) text += "; " + reasonFor(verdict);
  if (verdict.covered == 0 && !verdict.doubt)
    text += "; the scene shows nothing but its background";
  if (verdict.unjudged > 0 && verdict.doubt != Doubt::ValuesUndefined)
    text += fmt::format("; {} of {} covered pixels are unjudged, since their value is undefined",
                        verdict.unjudged, verdict.covered);
  if (verdict.outcome == Outcome::Fail) return text;
  if (100 * verdict.loose > verdict.covered && verdict.doubt != Doubt::DepthUndecided)
    text += fmt::format("; {} of {} covered pixels have wide legal values, and would catch little",
                        verdict.loose, verdict.covered);
  if (2 * verdict.saturated > verdict.covered)
    text +=
        fmt::format("; {} of {} lit pixels are saturated, which hides errors, so dim the lights",
                    verdict.saturated, verdict.covered);
  return text;
}

}  // namespace goldrast
