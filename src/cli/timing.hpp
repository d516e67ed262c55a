// Times frames, the same way for every program.
#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string>

namespace goldrast::cli {

inline constexpr int kMaxFrames = 1'000'000;

struct Timing {
  int frames;
  double medianMs;
  double fastestMs;
};

/// First draws for a tenth of a second, uncounted, so that memory is touched and new threads have
/// found their cores.
Timing timeFrames(int frames, const std::function<void()>& drawFrame);

/// "1.234 ms a frame (median of 20, fastest 1.200)"
std::string describe(const Timing& timing);

void addTo(nlohmann::ordered_json& result, const Timing& timing);

}  // namespace goldrast::cli
