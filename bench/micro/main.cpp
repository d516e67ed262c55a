// goldrast-micro takes Google Benchmark's flags, and prints Markdown tables.
#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "goldrast/names.hpp"
#include "micro.hpp"

namespace goldrast::bench {
namespace {

// With --benchmark_repetitions it keeps the fastest.
class Collector final : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration) continue;
      const double nanoseconds = run.GetAdjustedRealTime() / run.counters.at("items");
      double& kept = timings.try_emplace(run.run_name.function_name, nanoseconds).first->second;
      kept = std::min(kept, nanoseconds);
    }
  }

  Timings timings;
};

void printStages(const Timings& timings) {
  std::string rows;
  for (const auto& [name, nanoseconds] : timings) {
    if (name.starts_with("stage/"))
      rows += fmt::format("| {} | {:.2f} |\n", name.substr(6), nanoseconds);
  }
  if (!rows.empty()) fmt::print("\n| Stage | ns |\n|---|---|\n{}", rows);
}

int measure() {
  const std::array reports{registerLighting(), registerPowers("out/pow.svg"), Report(printStages)};
  for (const Backend backend : availableBackends())
    backendCodes().at(backend)().registerStages(std::string(nameOf(backend)));
  registerFiles();
  Collector collector;
  if (benchmark::RunSpecifiedBenchmarks(&collector) == 0) return 2;
  for (const Report& report : reports) report(collector.timings);
  return 0;
}

}  // namespace

std::map<Backend, BackendCode (*)()>& backendCodes() {
  static std::map<Backend, BackendCode (*)()> codes;
  return codes;
}

void addBenchmark(const std::string& name, std::size_t items, const std::function<void()>& work) {
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library's registry owns it.
  benchmark::RegisterBenchmark(name.c_str(), [items, work](benchmark::State& state) {
    for ([[maybe_unused]] auto iteration : state) work();
    state.counters["items"] = static_cast<double>(items);
  });
}

}  // namespace goldrast::bench

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  try {
    return goldrast::bench::measure();
  } catch (const std::exception& error) {
    fmt::print(stderr, "error: {}\n", error.what());
    return 2;
  }
}
