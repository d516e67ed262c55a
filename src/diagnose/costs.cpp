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

Work costOfColoring(const FragmentList& list, const Scene& scene) {
  constexpr Work kLanes = 16;  // An object's last register is mostly empty.
  const Work lights = scene.lights.size();
  const Work perItem = 40 + 22 * lights + (list.paintCorners.empty() ? 0 : 200);
  const Work perPixel =
      (samplesOf(scene) > 1 ? 100U : 50U) * (scene.image.encoding == Encoding::Srgb ? 2U : 1U);
  Work cost = 1000 + 20 * scene.objects.size() + 100 * list.triangles.size() +
              perItem * (list.weights.size() + kLanes / 2 * list.batches.size());
  for (std::size_t begin = 0; const std::size_t end : list.pixelEnds) {
    // Each mix of the fragments is a range, and is compared with the others, up to a limit.
    const Work fragments = end - begin;
    const Work ranges =
        std::min<Work>(32, samplesOf(scene) > 1 ? fragments * fragments : fragments);
    cost += perPixel + fragments * ranges * (samplesOf(scene) > 1 ? ranges * samplesOf(scene) : 4);
    begin = end;
  }
  return cost;
}

Work costOfSketching(const Scene& scene) {
  const bool isPainted = std::ranges::any_of(
      scene.objects, [](const Object& object) { return object.material.texture.has_value(); });
  return pixelsOf(scene) * (5 + samplesOf(scene) + scene.lights.size() + (isPainted ? 4 : 0)) / 2 +
         15 * trianglesOf(scene) + 500 * scene.objects.size();
}

}  // namespace goldrast
