// Google Benchmark's part: the lighting maths and the pipeline's stages, on one core.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "goldrast/render.hpp"
#include "lighting/uniforms.hpp"

namespace goldrast::bench {

/// Few enough to stay in the first cache, as a slice of a tile does.
inline constexpr std::size_t kPixels = 1024;

struct alignas(64) Channel : std::array<float, kPixels> {};

/// P and then N, as they arrive at the pixel stage.
using Pixels = std::array<Channel, 6>;
using Colors = std::array<Channel, 3>;

/// A way to compute x^n for each x.
struct PowFormula {
  std::string name;
  std::function<void(const Channel& x, float n, Channel& result)> apply;
};

/// What is compiled for each back end.
struct BackendCode {
  void (*light)(const Uniforms&, const Pixels&, Colors&);
  std::vector<PowFormula> powFormulas;
  void (*registerStages)(const std::string& backend);
};

/// Holds every back end that was compiled, runnable or not.
std::map<Backend, BackendCode (*)()>& backendCodes();

/// Nanoseconds an item, by benchmark name.
using Timings = std::map<std::string, double>;

/// Registers a benchmark that works on `items` things each time that it is called.
void addBenchmark(const std::string& name, std::size_t items, const std::function<void()>& work);

struct Series {
  std::string name;
  struct Point {
    double nanoseconds, codes;
    std::string label;
  };
  std::vector<Point> points;
};

/// Error against time, both on log scales, as SVG.
std::string drawChart(const std::string& title, const std::vector<Series>& series);

// Each registers its benchmarks, and returns what prints their table afterwards.
using Report = std::function<void(const Timings&)>;
Report registerLighting();
Report registerPowers(const std::string& chartFile);

void registerFiles();

}  // namespace goldrast::bench
