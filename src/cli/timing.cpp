#include "cli/timing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <nlohmann/json.hpp>
#include <vector>

namespace goldrast::cli {

Timing timeFrames(int frames, const std::function<void()>& drawFrame) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point warm = Clock::now() + std::chrono::milliseconds(100);
  do {
    drawFrame();
  } while (Clock::now() < warm);
  std::vector<double> times(static_cast<std::size_t>(frames));
  for (double& time : times) {
    const Clock::time_point start = Clock::now();
    drawFrame();
    time = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
  }
  std::ranges::sort(times);
  return {frames, (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2, times.front()};
}

std::string describe(const Timing& timing) {
  return fmt::format("{:.3f} ms a frame (median of {}, fastest {:.3f})", timing.medianMs,
                     timing.frames, timing.fastestMs);
}

void addTo(nlohmann::ordered_json& result, const Timing& timing) {
  result["frames"] = timing.frames;
  result["median_ms"] = timing.medianMs;
  result["fastest_ms"] = timing.fastestMs;
}

}  // namespace goldrast::cli
