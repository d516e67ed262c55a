// The border between code that is compiled once and code that is compiled for each back end.
#pragma once

#include <memory>
#include <variant>

#include "goldrast/image.hpp"
#include "raster/bins.hpp"

namespace goldrast {

/// The triangle that a pixel's first sample shows.
struct Hit {
  std::uint32_t draw = 0;
  std::int32_t triangle = -1;  ///< Negative for the background.

  bool operator==(const Hit&) const = default;
};

using RenderTarget = std::variant<Image*, FloatImage*, std::vector<Hit>*>;

/// The two stages of a pass, with the scratch memory of one worker.
class Stages {
 public:
  Stages() = default;
  Stages(const Stages&) = delete;
  Stages& operator=(const Stages&) = delete;
  virtual ~Stages() = default;

  virtual void binChunk(const Pass& pass, Bins& bins, std::size_t chunk) = 0;
  virtual void drawTile(const Pass& pass, const Bins& bins, glm::ivec2 index,
                        const RenderTarget& target) = 0;
};

/// `backend` is one of availableBackends().
std::unique_ptr<Stages> makeStages(Backend backend);

}  // namespace goldrast
