// The path of a triangle and of a pixel through the pipeline. Compiled once for each back end.
#include "raster/stages.hpp"

#include <algorithm>

#include "raster/binner.hpp"
#include "raster/output.hpp"
#include "raster/resolve.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {
namespace {

// Another core set the draw up, so it is not in this one's cache.
void prefetch(const Draw& draw) {
  for (std::size_t line = 0; line < sizeof draw; line += 64)
    __builtin_prefetch(reinterpret_cast<const char*>(&draw) + line);
}

class LaneStages final : public Stages {
 public:
  void binChunk(const Pass& pass, Bins& bins, std::size_t chunk) override {
    binner_.bin(pass, bins.chunk(chunk), chunk);
  }

  void drawTile(const Pass& pass, const Bins& bins, glm::ivec2 index,
                const RenderTarget& target) override {
    const glm::ivec2 origin = index * kTileSide;
    const glm::ivec2 imageSize(pass.image.size.width, pass.image.size.height);
    const Tile tile{origin, glm::min(imageSize - origin, kTileSide)};

    list_.collect(bins, index);
    rasterize(pass, tile);
    Image* const* const codes = std::get_if<Image*>(&target);
    if (const auto* const hits = std::get_if<std::vector<Hit>*>(&target)) {
      visibility_.fillSamples();
      writeHits(pass, tile, visibility_, list_, **hits);
    } else if (codes != nullptr && visibility_.isUniform() &&
               visibility_.uniformSlot() == kBackgroundSlot) {
      writeBackground(pass, tile, **codes);
    } else {
      shade(pass, tile, target);
    }
  }

 private:
  // Near objects go first, so that what they hide need not be rasterized.
  HWY_NOINLINE void rasterize(const Pass& pass, const Tile& tile) {
    for (const Segment& segment : list_.segments()) prefetch(pass.draws[segment.draw]);
    nearFirst_.assign(list_.segments().begin(), list_.segments().end());
    std::ranges::sort(nearFirst_, std::greater{}, [&](const Segment& segment) {
      return pass.draws[segment.draw].roughPriority;
    });
    visibility_.begin(pass, tile);
    for (const Segment& segment : nearFirst_) {
      visibility_.noteFarthest();
      for (std::size_t slot = segment.begin; slot < segment.end; slot += kLanes) {
        visibility_.draw(TriangleBatch(pass.draws[segment.draw], list_.refs() + slot,
                                       segment.end - slot, list_.pieces()),
                         static_cast<Slot>(slot));
      }
    }
  }

  HWY_NOINLINE void shade(const Pass& pass, const Tile& tile, const RenderTarget& target) {
    const PlainSteps steps;
    fragments_.collect(visibility_, tile, pass.samples.count, list_.slotCount());
    surfaces_.build(steps, pass, list_, fragments_.shown());
    const Lighter lighter(steps, pass, surfaces_);
    for (int i = 0; i < tile.slices(); ++i) {
      const int top = i * kSliceRows;
      const Tile slice{tile.origin + glm::ivec2(0, top),
                       {tile.size.x, std::min(kSliceRows, tile.size.y - top)}};
      const ShadedBatch& colors =
          resolver_.resolve(pass, lighter, fragments_, static_cast<std::size_t>(i), slice.origin);
      if (Image* const* const codes = std::get_if<Image*>(&target)) {
        writeCodes(pass, slice, colors, **codes);
      } else {
        writeFloatColors(pass, slice, colors, *std::get<FloatImage*>(target));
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
