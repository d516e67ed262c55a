// goldrast against itself, with more work or more threads.
#include <fmt/core.h>

#include <thread>

#include "goldrast/names.hpp"
#include "versus/versus.hpp"

namespace goldrast::bench {
namespace {

struct Cost {
  double frameMs, processMs, megabytes;
};

Cost costOf(const Settings& settings, const fs::path& scene) {
  std::vector<double> frames;
  std::vector<double> processes;
  double megabytes = 0;
  for (int round = 0; round < settings.rounds; ++round) {
    frames.push_back(frameMilliseconds(runOrThrow(benchCommand(settings, scene))));
    const Finished whole = runOrThrow({{settings.programs / "goldrast", "render", scene, "-o",
                                        settings.scratch / "process.png"}});
    processes.push_back(whole.milliseconds);
    megabytes = std::max(megabytes, whole.peakMegabytes);
  }
  return {median(frames), median(processes), megabytes};
}

void printGrowth(const Settings& settings, std::string_view what, const fs::path& small,
                 const fs::path& large) {
  const Cost from = costOf(settings, small);
  const Cost to = costOf(settings, large);
  fmt::print("| {} |", what);
  for (const auto field : {&Cost::frameMs, &Cost::processMs, &Cost::megabytes}) {
    fmt::print(" {:.1f} to {:.1f} ({:.1f}x) |", from.*field, to.*field, to.*field / from.*field);
  }
  fmt::print("\n");
}

}  // namespace

void measureGrowth(const Settings& settings) {
  const fs::path& folder = settings.scratch;
  fmt::print("| Ten times the | Frame, ms | Process, ms | Peak memory, MB |\n|---|---|---|---|\n");
  printGrowth(settings, "Triangles, from 1 million", writeDense(folder, 1), writeDense(folder, 10));
  printGrowth(settings, "Objects, from 3,000", writeCrowd(folder, 3000),
              writeCrowd(folder, 30'000));
  printGrowth(settings, "Pixels, from 1920x1080", writeFill(folder, {1920, 1080}),
              writeFill(folder, {6072, 3415}));
}

void measureThreads(const Settings& settings) {
  const unsigned cores = std::thread::hardware_concurrency();
  fmt::print("| ms | 1 thread | {} threads | Speed-up |\n|---|---|---|---|\n", cores);
  for (const fs::path& scene : settings.scenes) {
    std::array<std::vector<double>, 2> times;
    for (int round = 0; round < 2 * settings.rounds; ++round) {
      Command command = benchCommand(settings, scene);
      command.arguments.insert(command.arguments.end(),
                               {"--threads", std::to_string(round % 2 == 0 ? 1 : cores)});
      times[static_cast<std::size_t>(round % 2)].push_back(frameMilliseconds(runOrThrow(command)));
    }
    fmt::print("| {} | {:.2f} | {:.2f} | {:.1f} |\n", scene.stem().string(), median(times[0]),
               median(times[1]), median(times[0]) / median(times[1]));
  }
}

}  // namespace goldrast::bench
