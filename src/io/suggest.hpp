#pragma once

#include <span>
#include <string>
#include <string_view>

namespace goldrast {

/// "; did you mean X?" for the nearest of `known`, or nothing if none is near.
std::string suggestion(std::string_view given, std::span<const std::string_view> known);

}  // namespace goldrast
