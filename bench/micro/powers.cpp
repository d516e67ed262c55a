// The ways to raise to a power, on the widest back end.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "goldrast/files.hpp"
#include "goldrast/names.hpp"
#include "micro.hpp"

namespace goldrast::bench {
namespace {

constexpr std::array kTimedExponents{1, 5, 32, 127, 1000};
constexpr int kGreatestExponent = 1000;

// Bases whose powers are spread evenly from 0 to 1, so that every exponent is tried where it shows.
Channel basesFor(int n) {
  Channel x{};
  for (std::size_t i = 0; i < kPixels; ++i)
    x[i] = static_cast<float>(std::pow(static_cast<double>(i + 1) / kPixels, 2.0 / n));
  return x;
}

double worstCodes(const PowFormula& formula, int n) {
  const Channel x = basesFor(n);
  Channel result{};
  formula.apply(x, static_cast<float>(n), result);
  double worst = 0;
  for (std::size_t i = 0; i < kPixels; ++i)
    worst = std::max(worst, 255 * std::abs(result[i] - std::pow(double{x[i]}, n)));
  return worst;
}

std::string nameOf(const PowFormula& formula, int n) {
  return fmt::format("pow/{}/{}", formula.name, n);
}

void report(const std::vector<PowFormula>& formulas, const Timings& timings,
            const std::string& chartFile) {
  std::vector<Series> chart;
  std::string rows;
  for (const PowFormula& formula : formulas) {
    if (!std::ranges::all_of(kTimedExponents,
                             [&](int n) { return timings.contains(nameOf(formula, n)); }))
      continue;
    Series& series = chart.emplace_back(Series{formula.name, {}});
    rows += fmt::format("| {} |", formula.name);
    for (const int n : kTimedExponents) {
      series.points.push_back(
          {timings.at(nameOf(formula, n)), worstCodes(formula, n), fmt::format("n = {}", n)});
      rows += fmt::format(" {:.3f}, {:.2g} |", series.points.back().nanoseconds,
                          series.points.back().codes);
    }
    double worst = 0;
    for (int n = 1; n <= kGreatestExponent; ++n) worst = std::max(worst, worstCodes(formula, n));
    rows += fmt::format(" {:.2g} |\n", worst);
  }
  if (chart.empty()) return;
  const std::string_view backend = nameOf(availableBackends().front());
  fmt::print("\nns a pixel on {}, worst error in codes\n\n| x^n |", backend);
  std::string rule = "|---|---|";
  for (const int n : kTimedExponents) {
    fmt::print(" n = {} |", n);
    rule += "---|";
  }
  fmt::print(" Worst, 1 to {} |\n{}\n{}", kGreatestExponent, rule, rows);
  const std::string svg =
      drawChart(fmt::format("x^n for n from 1 to {}, on {}", kGreatestExponent, backend), chart);
  writeFile(chartFile, svg, {});
  fmt::print("\n{}\n", chartFile);
}

}  // namespace

Report registerPowers(const std::string& chartFile) {
  std::vector<PowFormula> formulas = backendCodes().at(availableBackends().front())().powFormulas;
  formulas.insert(formulas.begin(), {"libm", [](const Channel& x, float n, Channel& result) {
                                       for (std::size_t i = 0; i < kPixels; ++i)
                                         result[i] = std::pow(x[i], n);
                                     }});
  for (const PowFormula& formula : formulas) {
    for (const int n : kTimedExponents) {
      const auto arrays =
          std::make_shared<std::array<Channel, 2>>(std::array{basesFor(n), Channel{}});
      addBenchmark(nameOf(formula, n), kPixels, [formula, n, arrays] {
        formula.apply((*arrays)[0], static_cast<float>(n), (*arrays)[1]);
      });
    }
  }
  return [formulas, chartFile](const Timings& timings) { report(formulas, timings, chartFile); };
}

}  // namespace goldrast::bench
