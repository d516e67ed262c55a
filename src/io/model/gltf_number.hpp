#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <nlohmann/json.hpp>

namespace goldrast::io {

/// An index, count or offset. A wild one becomes the greatest of 32 bits, which nothing can hold,
/// and with which no sum or product overflows.
inline std::size_t wholeNumber(const nlohmann::json& value) {
  constexpr double kGreatest = std::numeric_limits<std::uint32_t>::max();
  const auto number = value.get<double>();
  return static_cast<std::size_t>(number < 0 ? kGreatest : std::min(number, kGreatest));
}

inline std::size_t wholeNumber(const nlohmann::json& object, const char* key, std::size_t absent) {
  return object.contains(key) ? wholeNumber(object[key]) : absent;
}

}  // namespace goldrast::io
