// Each file in cases/TARGET is a seed for the fuzzer, or once made it find a fault. Those whose
// names start with bad- must be refused, and the others accepted.
#include <doctest/doctest.h>

#include "fuzz/targets.hpp"
#include "goldrast/error.hpp"
#include "support/files.hpp"

namespace goldrast::test {

TEST_CASE("the fuzzer's seeds load, and what it found is drawn or refused") {
  for (const FuzzTarget& target : fuzzTargets()) {
    for (const fs::path& file : filesIn(sourceFolder() / "tests/fuzz/cases" / target.name)) {
      INFO(file.string());
      const TempFolder folder;
      const auto run = [&] { target.run(readFile(file), folder / ""); };
      if (file.stem().string().starts_with("bad-")) {
        CHECK_THROWS_AS(run(), Error);
      } else {
        CHECK_NOTHROW(run());
      }
    }
  }
}

}  // namespace goldrast::test
