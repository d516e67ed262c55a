#include "report/diagnosis.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "goldrast/names.hpp"

namespace goldrast::report {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t kMostListed = 6;

std::string asNumbers(const std::vector<float>& values) {
  const std::string text = fmt::format("{:.6g}", fmt::join(values, ", "));
  return values.size() == 1 ? text : "[" + text + "]";
}

std::string describe(const FittedValue& value) {
  return fmt::format("{} is {}, the scene says {}", value.place, asNumbers(value.found),
                     asNumbers(value.stated));
}

std::vector<std::string> namesOf(const Finding& finding) {
  std::vector<std::string> names;
  names.reserve(finding.causes.size());
  for (const Cause& cause : finding.causes) names.push_back(cause.name);
  return names;
}

std::vector<std::string_view> termsOf(const Discrepancy& discrepancy) {
  std::vector<std::string_view> names;
  names.reserve(discrepancy.leads.size());
  for (const Lead term : discrepancy.leads) names.push_back(nameOf(term));
  return names;
}

// A guess gets no fix, so that no one acts on it as if it were known.
Paragraph describe(const Finding& finding, std::string_view label, bool isGuess) {
  Paragraph paragraph{fmt::format("{}: {}", label, fmt::join(namesOf(finding), " and "))};
  auto& lines = paragraph.lines;
  for (const Cause& cause : finding.causes) {
    lines.emplace_back(
        "what", cause.problem +
                    (cause.factor ? fmt::format(": it is {:.4g} times that", *cause.factor) : ""));
    for (std::size_t i = 0; i < std::min(cause.fitted.size(), kMostListed); ++i)
      lines.emplace_back("fitted", describe(cause.fitted[i]));
    if (cause.fitted.size() > kMostListed)
      lines.emplace_back("fitted", fmt::format("and {} more", cause.fitted.size() - kMostListed));
    if (isGuess) continue;
    lines.emplace_back("fix", cause.fix);
    lines.emplace_back("code", cause.code);
    if (!cause.edit.empty()) lines.emplace_back("if meant", "the scene should say " + cause.edit);
  }
  if (isGuess) {
    lines.emplace_back("but", fmt::format("{} pixels would still be outside", finding.outside));
  } else {
    lines.emplace_back("proof", fmt::format("drawn that way, every pixel is legal{}",
                                            finding.device == Device::Spec ? " as spec" : ""));
  }
  return paragraph;
}

Paragraph describeUnexplained(const std::vector<Discrepancy>& discrepancies) {
  Paragraph paragraph{
      "unexplained: no mistake or pair of mistakes in the catalogue makes the whole frame legal"};
  for (const Discrepancy& off :
       std::span(discrepancies).first(std::min(discrepancies.size(), kMostListed))) {
    paragraph.lines.emplace_back(
        "off",
        fmt::format("{}: {} of {} pixels, by {:+.1f} codes on average{}{}",
                    off.object ? fmt::format("objects[{}]", *off.object) : "the background",
                    off.outside, off.pixels, off.meanError, off.leads.empty() ? "" : "; look at ",
                    fmt::join(termsOf(off), " and ")));
  }
  if (discrepancies.size() > kMostListed)
    paragraph.lines.emplace_back("off",
                                 fmt::format("and {} more", discrepancies.size() - kMostListed));
  return paragraph;
}

Json jsonOf(const Finding& finding) {
  Json fitted = Json::object();
  std::vector<std::string> fixes;
  std::vector<std::string> code;
  std::vector<std::string> edits;
  for (const Cause& cause : finding.causes) {
    if (cause.factor) fitted[cause.name + ".factor"] = Json::parse(asNumbers({*cause.factor}));
    // The places differ, and looking each one up would take time by the square of their number.
    for (const FittedValue& value : cause.fitted)
      fitted.get_ref<Json::object_t&>().emplace_back(value.place,
                                                     Json::parse(asNumbers(value.found)));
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

std::vector<Paragraph> describe(const Diagnosis& diagnosis, Outcome outcome) {
  std::vector<Paragraph> paragraphs;
  for (const Finding& finding : diagnosis.explanations) {
    const std::string_view first =
        outcome == Outcome::Fail ? "cause" : "a measured device would draw it with";
    paragraphs.push_back(describe(
        finding, paragraphs.empty() ? first : "or, as this scene cannot tell them apart", false));
  }
  if (paragraphs.empty() && outcome == Outcome::Fail)
    paragraphs.push_back(describeUnexplained(diagnosis.discrepancies));
  if (diagnosis.guess) paragraphs.push_back(describe(*diagnosis.guess, "only a guess", true));
  return paragraphs;
}

std::string asText(const std::vector<Paragraph>& paragraphs) {
  std::string text;
  for (const auto& [heading, lines] : paragraphs) {
    text += fmt::format("  {}\n", heading);
    for (const auto& [label, line] : lines) text += fmt::format("    {:<9}{}\n", label, line);
  }
  return text;
}

void addTo(Json& result, const Diagnosis& diagnosis) {
  result["diagnosis"] = Json::array();
  for (const Finding& finding : diagnosis.explanations)
    result["diagnosis"].push_back(jsonOf(finding));
  if (diagnosis.guess) {
    result["guess"] = jsonOf(*diagnosis.guess);
    for (const char* advice : {"fix", "code", "scene_edits"}) result["guess"].erase(advice);
  }
  for (const Discrepancy& off : diagnosis.discrepancies) {
    result["off"].push_back({{"object", off.object ? Json(*off.object) : Json()},
                             {"pixels", off.pixels},
                             {"outside", off.outside},
                             {"mean_error", off.meanError},
                             {"terms", termsOf(off)}});
  }
}

}  // namespace goldrast::report
