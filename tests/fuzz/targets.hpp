// What libFuzzer feeds, and what the tests replay cases/ through.
#pragma once

#include <filesystem>
#include <span>
#include <string_view>

namespace goldrast::test {

struct FuzzTarget {
  std::string_view name;
  /// Writes its files in `folder`. Any exception but Error is a fault.
  void (*run)(std::string_view bytes, const std::filesystem::path& folder);
};

std::span<const FuzzTarget> fuzzTargets();

/// Takes the bytes as a scene's numbers, and throws if the back ends or the validator disagree.
void fuzzGeometry(std::string_view bytes, const std::filesystem::path& folder);

}  // namespace goldrast::test
