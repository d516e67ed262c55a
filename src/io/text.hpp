// Users' words, in comparisons and in messages.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace goldrast {

std::string lowerCase(std::string text);

/// In quotes, cut short and with control characters made harmless.
std::string inQuotes(std::string_view text);

/// Whole, but with control characters made harmless. The end of a path is the part that matters.
std::string printable(std::string_view text);

/// What stands between each pair of double quotes on one line.
std::vector<std::string_view> quotedTextsIn(std::string_view text);

/// "; did you mean X?" for the nearest of `known`, or nothing if none is near.
std::string suggestion(std::string_view given, std::span<const std::string_view> known);

}  // namespace goldrast
