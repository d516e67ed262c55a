// The renderer's own equations, on arrays. Compiled once for each back end.
#include "micro.hpp"
#include "pow_formulas.hpp"
#include "raster/shade.hpp"
#include "raster/this_backend.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {

void registerStages(const std::string& backend);

namespace {

void light(const Uniforms& uniforms, const bench::Pixels& pixels, bench::Colors& colors) {
  for (std::size_t i = 0; i < bench::kPixels; i += Pack::kCount) {
    Varyings<Pack> varyings;
#pragma GCC unroll 6
    for (std::size_t v = 0; v < kVaryingCount; ++v) varyings[v] = Pack::load(&pixels[v][i]);
    Vec4<Pack> color = pixelStage(PlainSteps(), uniforms, varyings);
    color.x.store(&colors[0][i]);
    color.y.store(&colors[1][i]);
    color.z.store(&colors[2][i]);
  }
}

template <typename Formula>
HWY_FLATTEN void applyFormula(const bench::Channel& x, float n, bench::Channel& result) {
  const std::conditional_t<std::is_invocable_v<Formula, Pack, float>, float, Exponent> exponent(n);
  for (std::size_t i = 0; i < bench::kPixels; i += Pack::kCount)
    Formula()(Pack::load(&x[i]), exponent).store(&result[i]);
}

bench::BackendCode code() {
  bench::BackendCode result{light, {}, registerStages};
  listPowFormulas<Pack>([&]<typename Formula>(const char* name, Formula) {
    result.powFormulas.push_back({name, applyFormula<Formula>});
  });
  return result;
}

}  // namespace
}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

namespace {
[[maybe_unused]] const auto kRegistered =
    goldrast::bench::backendCodes()[goldrast::HWY_NAMESPACE::kThisBackend] =
        goldrast::HWY_NAMESPACE::code;
}
