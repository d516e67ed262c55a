#include "io/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <locale>
#include <numeric>
#include <vector>

namespace goldrast {
namespace {

// Levenshtein's, ignoring case.
std::size_t editDistance(std::string_view a, std::string_view b) {
  const auto lower = [](char c) { return std::tolower(c, std::locale::classic()); };
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replace = diagonal + (lower(letter) == lower(b[j - 1]) ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replace, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string suggestion(std::string_view given, std::span<const std::string_view> known) {
  if (known.empty()) return {};
  // The share of the longer word that must change.
  const auto unlikeness = [&](std::string_view name) {
    return static_cast<double>(editDistance(given, name)) /
           static_cast<double>(std::max(given.size(), name.size()));
  };
  const std::string_view nearest = *std::ranges::min_element(known, {}, unlikeness);
  return unlikeness(nearest) <= 0.5 ? "; did you mean " + inQuotes(nearest) + "?" : "";
}

std::string lowerCase(std::string text) {
  for (char& c : text) c = std::tolower(c, std::locale::classic());
  return text;
}

std::string printable(std::string_view text) {
  std::string shown(text);
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' '; }, '?');
  return shown;
}

std::vector<std::string_view> quotedTextsIn(std::string_view text) {
  std::vector<std::string_view> texts;
  for (std::size_t start = text.find('"'); start != text.npos; start = text.find('"')) {
    text.remove_prefix(start + 1);
    const std::size_t end = text.find_first_of("\"\n");
    if (end == text.npos) break;
    if (text[end] == '"') texts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  return texts;
}

std::string inQuotes(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  return fmt::format("{:?}{}", text.substr(0, kLongest), text.size() > kLongest ? "..." : "");
}

}  // namespace goldrast
