#include <limits>

#include "../support/random.hpp"
#include "each_backend.hpp"
#include "math/power.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {
namespace {

float powOf(float x, float y) { return lastLane(pow(Float(x), Exponent(y))); }

void powIsAccurate() {
  test::Random random(2);
  for (const float y :
       {0.01F, 0.5F, 1.0F, 2.0F, 5.0F, 17.3F, 32.0F, 255.0F, 999.5F, 1000.0F, 1e5F}) {
    double worst = 0;
    for (int i = 0; i < 20'000; ++i) {
      const auto x = static_cast<float>(
          std::pow(2.0, -std::min(100.0, 34.0 / y) * std::pow(random.between(0, 1), 3)));
      const double exact = std::pow(double{x}, double{y});
      if (powOf(x, y) == 0) REQUIRE(exact <= std::ldexp(1.0, -kPowCutoffBits));
      worst = std::max(worst, std::abs(powOf(x, y) - exact));
    }
    // Each squaring doubles the error so far.
    CHECK_MESSAGE(worst < (Exponent(y).whole ? 6e-8 * y : 4e-7), "exponent ", y);
    CHECK(powOf(0, y) == 0);
    CHECK(powOf(1, y) == 1);
  }
  CHECK(powOf(0, 0) == 1);
}

void cornerCasesAreFixed() {
  const Float nan(std::numeric_limits<float>::quiet_NaN());
  CHECK(lastLane(max(nan, Float(2))) == 2);
  CHECK(lastLane(min(nan, Float(2))) == 2);
  CHECK(lastLane(round(Float(0.49999997F))) == 0);
  CHECK(lastLane(round(Float(2.5F))) == 2);
  CHECK(lastLane(round(Float(-3.5F))) == -4);
  const Float x(1 + 0x1p-20F);
  CHECK(lastLane(fms(x, x, x * x)) == 0x1p-40F);
}

void compressKeepsOrder() {
  for (int bits = 0; bits < 1 << kLanes; ++bits) {
    LaneArray<std::int32_t> flags;
    std::vector<std::int32_t> expected;
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      flags[lane] = bits >> lane & 1;
      if (flags[lane] == 1) expected.push_back(static_cast<std::int32_t>(lane));
    }
    std::vector<std::int32_t> kept(kLanes);
    kept.resize(compress(laneIndex(), flags.lanes() == Int(1), kept.data()));
    REQUIRE(kept == expected);
  }
}

}  // namespace
}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

BACKEND_TEST_CASE("pow is accurate, and zero only below its cutoff", powIsAccurate)
BACKEND_TEST_CASE("NaN, ties and fusing are the same on every target", cornerCasesAreFixed)
BACKEND_TEST_CASE("compress keeps the chosen lanes in order", compressKeepsOrder)
