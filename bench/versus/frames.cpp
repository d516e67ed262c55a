// goldrast against the software drivers.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "goldrast/goldrast.hpp"
#include "versus/versus.hpp"

namespace goldrast::bench {
namespace {

// Guards against timing different work.
std::size_t pixelsOutside(const Peer& peer, const fs::path& scene, const fs::path& picture) {
  return validate(loadScene(scene, {peer.api, {}}), loadCapture(picture), {.device = peer.device})
      .outside;
}

Command drawCommand(const Peer& peer, const fs::path& scene, const fs::path& picture) {
  Command command = peer.command;
  command.arguments.insert(command.arguments.end(), {scene, "-o", picture});
  return command;
}

class Table {
 public:
  explicit Table(const std::vector<Peer>& peers) {
    fmt::print("| ms | goldrast |");
    for (const Peer& peer : peers) fmt::print(" {} |", peer.label);
    fmt::print(" Fastest peer / goldrast |\n|---|---|{}---|\n",
               fmt::join(std::vector<std::string>(peers.size(), "---|"), ""));
  }

  // goldrast's times come first. A peer that cannot draw the scene has none.
  void addRow(const fs::path& scene, const std::vector<std::vector<double>>& times) {
    std::vector<double> medians;
    fmt::print("| {} |", scene.stem().string());
    for (const std::vector<double>& rounds : times) {
      if (!rounds.empty()) medians.push_back(median(rounds));
      fmt::print(" {} |", rounds.empty() ? "none"
                                         : fmt::format("{:.{}f}", medians.back(),
                                                       medians.back() < 1    ? 3
                                                       : medians.back() < 10 ? 2
                                                                             : 1));
    }
    if (medians.size() < 2) throw Error(scene.string() + ": no peer can draw it");
    const double ratio = *std::min_element(medians.begin() + 1, medians.end()) / medians.front();
    logSum_ += std::log(ratio);
    ++rows_;
    fmt::print(" {:.1f} |\n", ratio);
    std::fflush(stdout);
  }

  void printMean() const { fmt::print("\nGeometric mean: {:.1f}x\n", std::exp(logSum_ / rows_)); }

 private:
  double logSum_ = 0;
  int rows_ = 0;
};

}  // namespace

bool compareFrames(const Settings& settings) {
  const std::vector<Peer> peers = findPeers(settings);
  const fs::path picture = settings.scratch / "peer.png";
  Table table(peers);
  bool allLegal = true;
  for (const fs::path& scene : settings.scenes) {
    std::vector<std::vector<double>> times(1 + peers.size());
    for (int round = 0; round < settings.rounds; ++round) {
      times[0].push_back(frameMilliseconds(runOrThrow(benchCommand(settings, scene))));
      for (std::size_t i = 0; i < peers.size(); ++i) {
        Command command = drawCommand(peers[i], scene, picture);
        command.arguments.insert(command.arguments.end(),
                                 {"--frames", std::to_string(settings.frames)});
        const Finished finished = run(command);
        if (finished.succeeded) times[1 + i].push_back(frameMilliseconds(finished));
        if (round > 0) continue;
        if (!finished.succeeded) {
          fmt::print(stderr, "{}: {}", peers[i].label, finished.output);
          continue;
        }
        const std::size_t outside = pixelsOutside(peers[i], scene, picture);
        if (outside > 0)
          fmt::print(stderr, "{}: {} drew {} illegal pixels\n", scene.string(), peers[i].label,
                     outside);
        allLegal &= outside == 0;
      }
    }
    table.addRow(scene, times);
  }
  table.printMean();
  return allLegal;
}

void compareProcesses(const Settings& settings) {
  const std::vector<Peer> peers = findPeers(settings);
  const fs::path picture = settings.scratch / "process.png";
  Table table(peers);
  for (const fs::path& scene : settings.scenes) {
    std::vector<Command> commands{{{settings.programs / "goldrast", "render", scene, "-o", picture,
                                    "--backend", std::string(nameOf(settings.backend))}}};
    for (const Peer& peer : peers) commands.push_back(drawCommand(peer, scene, picture));
    std::vector<std::vector<double>> times(commands.size());
    // Round 0 fills the file cache and the drivers' shader caches.
    for (int round = 0; round <= settings.frames; ++round) {
      for (std::size_t i = 0; i < commands.size(); ++i) {
        const Finished finished = i == 0 ? runOrThrow(commands[i]) : run(commands[i]);
        if (finished.succeeded && round > 0) times[i].push_back(finished.milliseconds);
      }
    }
    table.addRow(scene, times);
  }
  table.printMean();
}

}  // namespace goldrast::bench
