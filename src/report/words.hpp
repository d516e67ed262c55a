// A diagnosis in words, for the terminal and for the reports.
#pragma once

#include <string>
#include <vector>

#include "goldrast/diagnose.hpp"

namespace goldrast::report {

/// A heading, and labelled lines under it.
struct Paragraph {
  std::string heading;
  std::vector<std::pair<std::string, std::string>> lines{};
};

std::vector<Paragraph> describe(const Diagnosis& diagnosis, Outcome outcome);

/// Indented, and with a line end after each line.
std::string asText(const std::vector<Paragraph>& paragraphs);

/// One number, or a list, as a scene file spells it.
std::string asNumbers(const std::vector<float>& values);

std::string describe(const FittedValue& value);
std::vector<std::string> namesOf(const Finding& finding);
std::vector<std::string_view> termsOf(const Discrepancy& discrepancy);

}  // namespace goldrast::report
