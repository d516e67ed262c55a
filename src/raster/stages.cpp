// The path of a triangle and of a pixel through the pipeline. Compiled once for each back end.
#include "raster/stages.hpp"

#include <algorithm>

#include "raster/binner.hpp"
#include "raster/output.hpp"
#include "raster/resolve.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {
namespace {

// Another core wrote it.
void prefetch(const Draw& draw) {
  for (std::size_t line = 0; line < sizeof draw; line += 64)
    __builtin_prefetch(reinterpret_cast<const char*>(&draw) + line);
}

class LaneStages final : public Stages {
 public:
  void binChunk(const Frame& frame, Bins& bins, std::size_t chunk) override {
    binner_.bin(frame, bins.chunk(chunk), chunk);
  }

  void drawTile(const Frame& frame, const Bins& bins, glm::ivec2 index,
                const RenderTarget& target) override {
    const glm::ivec2 origin = index * kTileSide;
    const glm::ivec2 imageSize(frame.image.size.width, frame.image.size.height);
    const Tile tile{origin, glm::min(imageSize - origin, kTileSide)};

    list_.collect(bins, index);
    rasterize(frame, tile);
    Image* const* const codes = std::get_if<Image*>(&target);
    if (const auto* const hits = std::get_if<std::vector<Hit>*>(&target)) {
      visibility_.fillSamples();
      writeHits(frame, tile, visibility_, list_, **hits);
    } else if (codes != nullptr && visibility_.isUniform() &&
               visibility_.uniformSlot() == kBackgroundSlot) {
      writeBackground(frame, tile, **codes);
    } else {
      shade(frame, tile, target);
    }
  }

 private:
  // Near objects go first, so that what they hide need not be rasterized.
  HWY_NOINLINE void rasterize(const Frame& frame, const Tile& tile) {
    for (const Segment& segment : list_.segments()) prefetch(frame.draws[segment.draw]);
    nearFirst_.assign(list_.segments().begin(), list_.segments().end());
    std::ranges::sort(nearFirst_, std::greater{}, [&](const Segment& segment) {
      return frame.draws[segment.draw].roughPriority;
    });
    visibility_.begin(frame, tile);
    for (const Segment& segment : nearFirst_) {
      visibility_.noteFarthest();
      for (std::size_t slot = segment.begin; slot < segment.end; slot += kLanes) {
        visibility_.draw(TriangleBatch(frame.draws[segment.draw], list_.refs() + slot,
                                       segment.end - slot, list_.pieces()),
                         static_cast<Slot>(slot));
      }
    }
  }

  HWY_NOINLINE void shade(const Frame& frame, const Tile& tile, const RenderTarget& target) {
    const PlainSteps steps;
    fragments_.collect(visibility_, tile, frame.samples.count, list_.slotCount());
    surfaces_.build(steps, frame, list_, fragments_.shown());
    const Shader shader(steps, frame, surfaces_);
    for (int i = 0; i < tile.slices(); ++i) {
      const int top = i * kSliceRows;
      const Tile slice{tile.origin + glm::ivec2(0, top),
                       {tile.size.x, std::min(kSliceRows, tile.size.y - top)}};
      const ShadedBatch& colors =
          resolver_.resolve(frame, shader, fragments_, static_cast<std::size_t>(i), slice.origin);
      if (Image* const* const codes = std::get_if<Image*>(&target)) {
        writeCodes(frame, slice, colors, **codes);
      } else {
        writeFloatColors(frame, slice, colors, *std::get<FloatImage*>(target));
      }
    }
  }

  Binner binner_;
  TileList list_;
  std::vector<Segment> nearFirst_;
  SurfaceTable surfaces_;
  VisibilityBuffer visibility_;
  Fragments fragments_;
  Resolver resolver_;
};

}  // namespace

// Most of the scratch is for MSAA. Left unwritten, its pages cost nothing.
std::unique_ptr<Stages> makeStages() { return std::make_unique_for_overwrite<LaneStages>(); }

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
