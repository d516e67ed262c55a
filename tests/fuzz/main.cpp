// libFuzzer's entry point. GOLDRAST_FUZZ names the target, and it writes in the current folder.
#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "fuzz/targets.hpp"
#include "goldrast/error.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  const char* const name = std::getenv("GOLDRAST_FUZZ");
  const auto targets = goldrast::test::fuzzTargets();
  const auto target =
      std::ranges::find(targets, name != nullptr ? name : "", &goldrast::test::FuzzTarget::name);
  if (target == targets.end()) throw std::invalid_argument("GOLDRAST_FUZZ names no target");
  try {
    target->run({reinterpret_cast<const char*>(bytes), size}, ".");
  } catch (const goldrast::Error&) {  // NOLINT(bugprone-empty-catch): refusing is right.
  }
  return 0;
}
