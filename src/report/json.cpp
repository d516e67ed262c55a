#include "report/json.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "goldrast/describe.hpp"
#include "goldrast/names.hpp"
#include "report/words.hpp"

namespace goldrast::report {
namespace {

using Json = nlohmann::ordered_json;

Json jsonOf(const Finding& finding) {
  Json fitted = Json::object();
  std::vector<std::string> fixes;
  std::vector<std::string> code;
  std::vector<std::string> edits;
  for (const Cause& cause : finding.causes) {
    if (cause.factor) fitted[cause.name + ".factor"] = Json::parse(asNumbers({*cause.factor}));
    // The places differ, and looking each one up would take time by the square of their number.
    for (const FittedValue& value : cause.fitted)
      fitted.get_ref<Json::object_t&>().emplace_back(
          value.place,
          value.foundWord.empty() ? Json::parse(asNumbers(value.found)) : Json(value.foundWord));
    fixes.push_back(
        fmt::format("{}; {}", cause.fitted.empty() ? cause.problem : describe(cause.fitted.front()),
                    cause.fix));
    code.push_back(cause.code);
    if (!cause.edit.empty()) edits.push_back(cause.edit);
  }
  return {{"causes", namesOf(finding)},
          {"fitted", fitted},
          {"fix", fmt::format("{}", fmt::join(fixes, ". Also, "))},
          {"code", code},
          {"scene_edits", edits},
          {"device", nameOf(finding.device)},
          {"outside", finding.outside}};
}

}  // namespace

Json jsonOf(const std::string& frame, const Verdict& verdict, const Diagnosis& diagnosis) {
  Json result{{"frame", frame},
              {"verdict", nameOf(verdict.outcome)},
              {"device", nameOf(verdict.device)},
              {"pixels", verdict.pixels.size()},
              {"covered", verdict.covered},
              {"outside", verdict.outside},
              {"unjudged", verdict.unjudged},
              {"loose", verdict.loose},
              {"saturated", verdict.saturated},
              {"diagnosis", Json::array()}};
  if (verdict.doubt) result["reason"] = reasonFor(verdict);
  for (const Finding& finding : diagnosis.explanations)
    result["diagnosis"].push_back(jsonOf(finding));
  if (diagnosis.guess) {
    result["guess"] = jsonOf(*diagnosis.guess);
    for (const char* advice : {"fix", "code", "scene_edits"}) result["guess"].erase(advice);
  }
  if (diagnosis.cutShort) result["cut_short"] = true;
  for (const Discrepancy& off : diagnosis.discrepancies) {
    result["off"].push_back(
        {{"object", off.object ? Json(*off.object) : Json()},
         {"pixels", off.pixels},
         {"outside", off.outside},
         {"mean_error", off.meanError},
         {"channel_errors", {off.channelErrors.r, off.channelErrors.g, off.channelErrors.b}},
         {"terms", termsOf(off)}});
  }
  return result;
}

}  // namespace goldrast::report
