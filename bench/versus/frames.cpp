// goldrast against the software drivers.
#include <fmt/format.h>
#include <stb/stb_image.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "goldrast/goldrast.hpp"
#include "versus/versus.hpp"

namespace goldrast::bench {
namespace {

// This only guards against timing different work. Correct drivers stay far inside it.
constexpr int kCodesApart = 2;
constexpr double kShareApart = 0.002;

double shareApart(const fs::path& picture, const Image& reference) {
  int width = 0;
  int height = 0;
  const std::unique_ptr<stbi_uc, void (*)(void*)> bytes(
      stbi_load(picture.c_str(), &width, &height, nullptr, 3), stbi_image_free);
  if (!bytes || width != reference.width || height != reference.height) return 1;
  const stbi_uc* theirs = bytes.get();
  double apart = 0;
  for (const Rgba8 ours : reference.pixels) {
    apart += std::max({std::abs(ours.r - theirs[0]), std::abs(ours.g - theirs[1]),
                       std::abs(ours.b - theirs[2])}) > kCodesApart
                 ? 1
                 : 0;
    theirs += 3;
  }
  return apart / static_cast<double>(reference.pixels.size());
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
  double worst = 0;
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
        const double apart = shareApart(
            picture, render(loadScene(scene, {peers[i].api, {}}), {.device = peers[i].device}));
        if (apart > kShareApart)
          fmt::print(stderr, "{}: {} drew another picture\n", scene.string(), peers[i].label);
        worst = std::max(worst, apart);
      }
    }
    table.addRow(scene, times);
  }
  table.printMean();
  fmt::print("At most {:.4f}% of a picture's pixels were more than {} codes from goldrast's.\n",
             100 * worst, kCodesApart);
  return worst <= kShareApart;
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
