#include "validate/tile_bounder.hpp"

#include <algorithm>

namespace goldrast {

Standard::Standard(Api api, const ImageSettings& image, Device device, Precision precision,
                   EngineChoices choices)
    : latitude(latitudeOf(device, api, choices)), storage(image, latitude, precision) {}

LegalTile TileBounder::bound(const ExactScene& scene, std::size_t tile, const ShaderModel& shaders,
                             const Standard& standard) {
  const PixelBox box = scene.pixelsOf(tile);
  const glm::ivec2 size = box.last - box.first + 1;
  LegalTile legal(standard.storage.precision(), static_cast<unsigned>(size.x * size.y));
  contenders_.find(scene, standard.latitude, box);
  list_.setTriangles(scene, standard.latitude, contenders_.triangles());
  colorer_.begin(list_, shaders);
  // A few rows at a time fill the lanes, and stay in the cache.
  constexpr int kRows = 4;
  for (int top = box.first.y; top <= box.last.y; top += kRows) {
    list_.clearPixels();
    for (int y = top; y <= std::min(box.last.y, top + kRows - 1); ++y) {
      for (int x = box.first.x; x <= box.last.x; ++x)
        list_.addPixel(contenders_, scene.pass.samples.count, {x, y});
    }
    colorer_.addPixels(standard.storage, legal);
  }
  return legal;
}

}  // namespace goldrast
