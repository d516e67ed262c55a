#include "diagnose/costs.hpp"

namespace goldrast {
namespace {

constexpr Work kFootprint = 250;  // Setting a triangle up for a tile or a pixel.
constexpr Work kCover = 12;       // Testing a sample of its box.

Work pixelsOf(const Scene& scene) {
  return static_cast<Work>(scene.image.size.width) * static_cast<Work>(scene.image.size.height);
}

Work samplesOf(const Scene& scene) { return static_cast<Work>(scene.image.samples); }

Work trianglesOf(const Scene& scene) {
  Work count = 0;
  for (const Object& object : scene.objects) count += object.mesh.triangleCount();
  return count;
}

// Of shading one fragment over one range of its weights.
Work costOfItem(const Scene& scene, bool isPainted) {
  return 40 + 22 * scene.lights.size() + (isPainted ? 350 : 0);
}

Work costOfStoring(const Scene& scene) {
  return Work{samplesOf(scene) > 1 ? 100U : 50U} * (scene.image.encoding == Encoding::Srgb ? 2 : 1);
}

}  // namespace

Work costOfPlacing(const Scene& scene) {
  return 100 * trianglesOf(scene) + 500 * scene.objects.size();
}

Work costOfCovering(const ExactScene& geometry) {
  Work pixels = 0;
  for (std::size_t tile = 0; tile < geometry.tiles.size(); ++tile) {
    const PixelBox box = geometry.pixelsOf(tile);
    for (const TileEntry& entry : geometry.tiles[tile]) {
      const glm::ivec2 size =
          glm::min(box.last, glm::ivec2(entry.last)) - glm::max(box.first, glm::ivec2(entry.first));
      pixels += static_cast<Work>((size.x + 1) * (size.y + 1));
    }
  }
  return kFootprint * geometry.entries + kCover * pixels * geometry.pass.samples.count;
}

Work costOfLayers(const Scene& scene, Work layers) {
  return kCover * layers * pixelsOf(scene) * samplesOf(scene);
}

Work costOfListing(const ExactScene& geometry, std::span<const glm::ivec2> pixels) {
  const auto perLayer = static_cast<Work>(geometry.pass.image.size.width) *
                        static_cast<Work>(geometry.pass.image.size.height);
  Work cost = costOfCovering(geometry) * (kFootprint / kCover) / perLayer * pixels.size();
  for (const glm::ivec2 pixel : pixels) cost += 500 + geometry.tiles[geometry.tileAt(pixel)].size();
  return cost;
}

Work costOfColoring(const FragmentList& list, std::size_t pixels, const Scene& scene) {
  constexpr Work kEmptyLanes = 8;  // In each object's last register.
  const Work perItem = costOfItem(scene, !list.paintCorners.empty());
  const Work ofTriangles =
      100 * list.triangles.size() + perItem * kEmptyLanes * list.batches.size();
  Work cost = 1000 + 20 * scene.objects.size() + ofTriangles * pixels / list.pixelEnds.size();
  for (std::size_t begin = 0; const std::size_t end : std::span(list.pixelEnds).first(pixels)) {
    // Each mix of the fragments is a range, and is compared with the others, up to a limit.
    const Work fragments = end - begin;
    const Work mixes = std::min<Work>(32, fragments * fragments);
    cost += costOfStoring(scene) + fragments * mixes * (samplesOf(scene) > 1 ? mixes * 2 : 1);
    for (; begin < end; ++begin) cost += perItem * list.fragments[begin].weightCount;
  }
  return cost;
}

Budgets budgetsFor(const Scene& scene) {
  // For a picture of up to kUsualPixels. A larger one gets more in proportion.
  constexpr Work kUsualPixels = Work{480} * 360;
  constexpr Work kSearching = 900'000'000;
  constexpr Work kJudging = 400'000'000;
  const Work pixels = std::max(pixelsOf(scene), kUsualPixels);
  // A scene that is heavy to draw may still try each geometry, and judge three frames.
  const Work frames = 3 * (6 * costOfPlacing(scene) + costOfLayers(scene, 2) +
                           pixelsOf(scene) * (costOfStoring(scene) + costOfItem(scene, true)));
  return {Budget(std::max(kSearching / kUsualPixels * pixels, frames + 24 * costOfPlacing(scene))),
          Budget(std::max(kJudging / kUsualPixels * pixels, frames))};
}

Work costOfSketching(const Scene& scene) {
  const bool isPainted = std::ranges::any_of(
      scene.objects, [](const Object& object) { return object.material.texture.has_value(); });
  return pixelsOf(scene) * (5 + samplesOf(scene) + scene.lights.size() + (isPainted ? 4 : 0)) / 2 +
         15 * trianglesOf(scene) + 500 * scene.objects.size();
}

}  // namespace goldrast
