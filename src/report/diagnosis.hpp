// A diagnosis in words and as JSON.
#pragma once

#include <nlohmann/json_fwd.hpp>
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

/// Adds `diagnosis`, and for an unexplained failure `guess` and `off`.
void addTo(nlohmann::ordered_json& result, const Diagnosis& diagnosis);

}  // namespace goldrast::report
