// Users' words, in comparisons and in messages.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace goldrast {

std::string lowerCase(std::string text);

/// In quotes, cut short and with control characters made harmless.
std::string inQuotes(std::string_view text);

/// "; did you mean X?" for the nearest of `known`, or nothing if none is near.
std::string suggestion(std::string_view given, std::span<const std::string_view> known);

}  // namespace goldrast
