// Each operation's bound holds the exact result, and what floats make of it.
#include "math/bounded.hpp"

#include "../support/random.hpp"
#include "each_backend.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {
namespace {

// A bounded number, and one value that it stands for.
struct Sample {
  Bounded bounds;
  double exact;
};

class World {
 public:
  explicit World(test::Random& random) : random_(random), p_(unknown()), q_(unknown()) {}

  Sample number(float low, float high) {
    const float centre = random_.between(low, high);
    const float size = random_.oneOf({0.0F, 1e-6F, 1e-3F, 0.05F, 0.5F}) * std::abs(centre);
    const glm::vec3 terms = random_.vector(-size, size);
    const float radius = std::abs(terms.z);
    return {{Float(centre), Float(terms.x), Float(terms.y), Float(radius)},
            centre + p_ * terms.x + q_ * terms.y + unknown() * radius};
  }

  // With the same p and q, which is more than lying between low() and high().
  [[nodiscard]] bool holds(const Bounded& result, double exact) const {
    if (!any(result.isDefined())) return true;
    ++defined_;
    const double predicted =
        lastLane(result.centre) + p_ * lastLane(result.u) + q_ * lastLane(result.v);
    return std::abs(exact - predicted) <= lastLane(result.radius) * (1 + 1e-5);
  }

  [[nodiscard]] int defined() const { return defined_; }

 private:
  // Bounds fail at their ends first.
  double unknown() { return random_.oneOf({-1.0F, 1.0F, random_.between(-1, 1)}); }

  test::Random& random_;
  double p_, q_;
  mutable int defined_ = 0;
};

void holdsExactResults() {
  test::Random random(4);
  int defined = 0;
  constexpr int kTrials = 20'000;
  for (int i = 0; i < kTrials; ++i) {
    World world(random);
    const float scale = random.oneOf({1e-4F, 1.0F, 1e4F});
    const auto [a, x] = world.number(-scale, scale);
    const auto [b, y] = world.number(-scale, scale);
    const auto [c, z] = world.number(-scale, scale);
    REQUIRE(world.holds(a + b, x + y));
    REQUIRE(world.holds(a - b, x - y));
    REQUIRE(world.holds(a * b, x * y));
    REQUIRE(world.holds(a / b, x / y));
    REQUIRE(world.holds(fma(a, b, c), x * y + z));
    REQUIRE(world.holds(fms(a, b, c), x * y - z));
    REQUIRE(world.holds(min(a, b), std::min(x, y)));
    REQUIRE(world.holds(max(a, b), std::max(x, y)));
    REQUIRE(world.holds(select(a > b, c, a), x > y ? z : x));
    REQUIRE(world.holds(sqrt(a * a), std::abs(x)));

    const Vec3<Bounded> unit = normalize(Vec3<Bounded>{a, b, c});
    const double size = std::hypot(x, y, z);
    REQUIRE((world.holds(unit.x, x / size) && world.holds(unit.y, y / size) &&
             world.holds(unit.z, z / size)));

    const float n = random.oneOf({0.5F, 1.0F, 5.0F, 32.0F, 77.7F, 1000.0F});
    const auto [base, t] = world.number(std::max(0.0F, 1 - 8 / n), 1);
    if (std::pow(std::max(t, 0.0), n) < 1e5)
      REQUIRE(world.holds(pow(max(base, Bounded(0)), Exponent(n)), std::pow(std::max(t, 0.0), n)));
    defined += world.defined();
  }
  CHECK(defined > 13 * kTrials);
}

void knowsWhatIsUndefined() {
  const Bounded zero(0);
  const Bounded undefined = pow(zero, Exponent(0));
  CHECK(!any(undefined.isDefined()));
  CHECK(!any(normalize(Vec3<Bounded>{zero, zero, zero}).x.isDefined()));
  CHECK(!any((Bounded(1) / zero).isDefined()));
  CHECK(!any(max(undefined * zero, zero).isDefined()));
  CHECK(all(pow(zero, Exponent(2)).isDefined()));
  CHECK(all(select(zero > Bounded(1), undefined, zero).isDefined()));
}

// An interval would be 0.02 wide here.
void cancelsSharedErrors() {
  const Bounded x(Float(1), Float(0.01F), Float(0), Float(0));
  const Vec3<Bounded> unit = normalize(Vec3<Bounded>{x, x, x});
  CHECK(lastLane(unit.x.spread()) < 2e-4F);
}

}  // namespace
}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

BACKEND_TEST_CASE("each bound holds the exact result", holdsExactResults)
BACKEND_TEST_CASE("bounds know what is undefined", knowsWhatIsUndefined)
BACKEND_TEST_CASE("bounds cancel shared errors", cancelsSharedErrors)
