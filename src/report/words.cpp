#include "report/words.hpp"

#include <fmt/format.h>

#include "goldrast/describe.hpp"
#include "goldrast/names.hpp"

namespace goldrast::report {
namespace {

constexpr std::size_t kMostListed = 6;

std::string limitsOf(const Finding& finding, Outcome outcome) {
  const bool goesWithoutSaying = outcome == Outcome::Fail && finding.device != Device::Spec;
  return goesWithoutSaying ? "" : fmt::format(" as {}", nameOf(finding.device));
}

// A guess gets no fix, so that no one acts on it as if it were known.
Paragraph paragraphOf(const Finding& finding, std::string_view label, Outcome outcome,
                      bool isGuess) {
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
  if (isGuess && finding.outside == 0) {
    lines.emplace_back("but", "it fits only through loose limits, a value of zero or few pixels");
  } else if (isGuess) {
    lines.emplace_back("but", fmt::format("{} pixels would still be outside", finding.outside));
  } else {
    lines.emplace_back("proof",
                       "drawn that way, every pixel is legal" + limitsOf(finding, outcome));
  }
  return paragraph;
}

Paragraph describeUnexplained(const Diagnosis& diagnosis) {
  const std::vector<Discrepancy>& discrepancies = diagnosis.discrepancies;
  Paragraph paragraph{
      diagnosis.cutShort
          ? "unexplained: the search reached its limit on work before it found a cause"
          : "unexplained: no mistake or pair of mistakes in the catalogue accounts for the frame"};
  for (const Discrepancy& off :
       std::span(discrepancies).first(std::min(discrepancies.size(), kMostListed))) {
    paragraph.lines.emplace_back(
        "off", fmt::format("{}: {} of {} pixels, on average by {:+.1f} codes of red, {:+.1f} of "
                           "green and {:+.1f} of blue{}{}",
                           off.object ? fmt::format("objects[{}]", *off.object) : "the background",
                           off.outside, off.pixels, off.channelErrors.r, off.channelErrors.g,
                           off.channelErrors.b, off.leads.empty() ? "" : "; look at ",
                           fmt::join(termsOf(off), " and ")));
  }
  const auto background =
      std::ranges::find(discrepancies, std::optional<std::size_t>(), &Discrepancy::object);
  if (background != discrepancies.end() && 2 * background->outside > background->pixels)
    paragraph.lines.emplace_back("first",
                                 "check that the clear colour is the scene's image.background");
  if (discrepancies.size() > kMostListed)
    paragraph.lines.emplace_back("off",
                                 fmt::format("and {} more", discrepancies.size() - kMostListed));
  return paragraph;
}

}  // namespace

std::string asNumbers(const std::vector<float>& values) {
  const std::string text = fmt::format("{:.6g}", fmt::join(values, ", "));
  return values.size() == 1 ? text : "[" + text + "]";
}

std::string describe(const FittedValue& value) {
  if (!value.foundWord.empty()) {
    return fmt::format("{} is {}{}{}", value.place, value.foundWord,
                       value.statedWord.empty() ? "" : ", the scene says ", value.statedWord);
  }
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

std::vector<Paragraph> describe(const Diagnosis& diagnosis, Outcome outcome) {
  std::vector<Paragraph> paragraphs;
  for (const Finding& finding : diagnosis.explanations) {
    const std::string_view first = outcome == Outcome::Fail ? "cause" : "likely cause";
    paragraphs.push_back(paragraphOf(
        finding, paragraphs.empty() ? first : "or, as this scene cannot tell them apart", outcome,
        false));
  }
  if (paragraphs.empty() && outcome == Outcome::Fail)
    paragraphs.push_back(describeUnexplained(diagnosis));
  if (diagnosis.guess)
    paragraphs.push_back(paragraphOf(*diagnosis.guess, "only a guess", outcome, true));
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

}  // namespace goldrast::report

namespace goldrast {

std::string describe(const Verdict& verdict, const Diagnosis& diagnosis) {
  return describe(verdict) + '\n' + report::asText(report::describe(diagnosis, verdict.outcome));
}

}  // namespace goldrast
