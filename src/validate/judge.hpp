// Holds a frame against legal values, tile by tile.
#pragma once

#include <functional>
#include <limits>

#include "validate/exact_scene.hpp"
#include "validate/legal_tile.hpp"
#include "validate/storage.hpp"

namespace goldrast {

/// Throws Error unless the frame has the scene's size, and alpha if the scene does.
void checkFrame(const Capture& frame, const ImageSettings& scene);

/// Floats are judged as a screen would show them. NaN stays, and is in no range.
inline glm::vec4 judgedValueAt(const Capture& frame, std::size_t pixel) {
  const glm::vec4 value = frame.valueAt(pixel);
  return frame.precision == Precision::Codes ? value : glm::clamp(value, 0.0F, 1.0F);
}

/// The result need last only until the worker's next call.
using LegalTiles = std::function<const LegalTile&(std::size_t tile, std::size_t worker)>;

inline constexpr std::size_t kWholeFrame = std::numeric_limits<std::size_t>::max();

/// Stops soon after `enough` pixels are outside, at the same tile for any number of threads. The
/// tiles that it skips count as legal. The verdict's device is left unset.
Verdict judgeFrame(const ExactScene& scene, const Capture& frame, const LegalTiles& legalTiles,
                   Workers& workers, std::size_t enough);

}  // namespace goldrast
