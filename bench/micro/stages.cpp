// Each stage of the pipeline alone, on one tile full of 16-pixel triangles. Compiled once for each
// back end.
#include <benchmark/benchmark.h>

#include <memory>

#include "base/workers.hpp"
#include "micro.hpp"
#include "raster/output.hpp"
#include "raster/resolve.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {
namespace {

// Each stage leaves what the next one needs.
class OneTile {
 public:
  OneTile() {
    scene_.image.size = {kTileSide, kTileSide};
    scene_.lights = {PointLight{}};
    scene_.objects = {{makeQuad({12, 12}),
                       worldMatrix(glm::vec3(1.35F), {3, 4, 2}, glm::vec3(0)),
                       {.specular = Color(0.5F)}}};
    Workers workers(1);
    lowerScene(pass_, scene_, Device::Spec, workers);
    image_.pixels.resize(kTilePixels);
    bin();
    list_.collect(bins_, {0, 0});
    raster();
    surfaces();
    shade();
  }

  [[nodiscard]] std::size_t triangles() const { return list_.slotCount() - 1; }

  void transform() {
    for (std::size_t slot = 1; slot < list_.slotCount(); slot += kLanes) {
      TriangleBatch batch = batchAt(slot);
      SnappedTriangles snapped = snap(pass_.viewport, batch.clipPositions(batch.positions()));
      keep(&snapped);
    }
  }

  void bin() {
    bins_.reset(pass_, 1);
    binner_.bin(pass_, bins_.chunk(0), 0);
    bins_.sortIntoRows();
  }

  void setUp() {
    for (std::size_t slot = 1; slot < list_.slotCount(); slot += kLanes) {
      RasterTriangles triangles;
      setUpTriangles(triangles, pass_, kTile, batchAt(slot));
      keep(&triangles);
    }
  }

  void raster() {
    visibility_.begin(pass_, kTile);
    for (std::size_t slot = 1; slot < list_.slotCount(); slot += kLanes)
      visibility_.draw(batchAt(slot), static_cast<Slot>(slot));
  }

  void surfaces() {
    fragments_.collect(visibility_, kTile, 1, list_.slotCount());
    surfaces_.build(steps_, pass_, list_, fragments_.shown());
  }

  void shade() {
    for (int slice = 0; slice < kTile.slices(); ++slice) {
      colors_ = &resolver_.resolve(pass_, Lighter(steps_, pass_, surfaces_), fragments_,
                                   static_cast<std::size_t>(slice), {0, slice * kSliceRows});
    }
  }

  void encode() { writeCodes(pass_, {{0, 0}, {kTileSide, kSliceRows}}, *colors_, image_); }

 private:
  static constexpr Tile kTile{{0, 0}, {kTileSide, kTileSide}};

  static void keep(const void* result) {
    benchmark::DoNotOptimize(result);
    benchmark::ClobberMemory();
  }

  [[nodiscard]] HWY_INLINE TriangleBatch batchAt(std::size_t slot) const {
    return {pass_.draws[0], list_.refs() + slot, list_.slotCount() - slot, list_.pieces()};
  }

  VisibilityBuffer visibility_;
  Fragments fragments_;
  Resolver resolver_;
  Scene scene_;
  Pass pass_{};
  Bins bins_;
  Binner binner_;
  TileList list_;
  SurfaceTable surfaces_;
  PlainSteps steps_;
  const ShadedBatch* colors_ = nullptr;
  Image image_;
};

}  // namespace

void registerStages(const std::string& backend) {
  const auto tile = std::make_shared<OneTile>();
  const auto add = [&](const std::string& name, std::size_t items, void (OneTile::*stage)()) {
    bench::addBenchmark("stage/" + name + "/" + backend, items,
                        [tile, stage] { (*tile.*stage)(); });
  };
  add("transform, a triangle", tile->triangles(), &OneTile::transform);
  add("transform and bin, a triangle", tile->triangles(), &OneTile::bin);
  add("transform and set-up, a triangle", tile->triangles(), &OneTile::setUp);
  add("transform, set-up and raster, a triangle", tile->triangles(), &OneTile::raster);
  add("vertex lighting and planes, a triangle", tile->triangles(), &OneTile::surfaces);
  add("shade, a pixel", kTilePixels, &OneTile::shade);
  add("encode, a pixel", kSlicePixels, &OneTile::encode);
}

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
