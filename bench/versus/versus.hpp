// Benchmarks that run the programs as a user would. docs/performance.md has the method.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "goldrast/render.hpp"

namespace goldrast::bench {

namespace fs = std::filesystem;

struct Settings {
  fs::path programs;  ///< Holds goldrast and goldrast-gpu.
  fs::path scratch;
  std::vector<fs::path> scenes;
  std::vector<fs::path> mesaPrefixes;
  Backend backend = Backend::Simd;
  int rounds = 3;
  int frames = 9;
};

struct Command {
  std::vector<std::string> arguments;
  std::vector<std::string> environment{};  ///< NAME=value, on top of this process's.
};

struct Finished {
  bool succeeded;
  std::string output;  ///< stdout, and then stderr if it failed.
  double milliseconds;
  double peakMegabytes;
};

Finished run(const Command& command);

/// Throws Error if it fails.
Finished runOrThrow(const Command& command);

double median(std::vector<double> values);

/// From the JSON of `goldrast bench` or `goldrast-gpu --frames`.
double frameMilliseconds(const Finished& finished);

/// `goldrast bench`, with JSON output.
Command benchCommand(const Settings& settings, const fs::path& scene);

/// A software driver, through one API.
struct Peer {
  std::string label;
  std::string driver;
  Api api;
  Device device;
  Command command;  ///< Lacks the scene.
};

/// Throws Error if there is none.
std::vector<Peer> findPeers(const Settings& settings);

/// Writes the project's own workloads, and returns their files.
std::vector<fs::path> writeWorkloads(const fs::path& folder);
fs::path writeDense(const fs::path& folder, int millionTriangles);
fs::path writeCrowd(const fs::path& folder, int objects);
fs::path writeFill(const fs::path& folder, ImageSize size);

// Each prints a Markdown table.

/// Returns false if a peer drew another picture.
bool compareFrames(const Settings& settings);
void compareProcesses(const Settings& settings);
void measureGrowth(const Settings& settings);
void measureThreads(const Settings& settings);

}  // namespace goldrast::bench
