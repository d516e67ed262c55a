#include "validate/exact_scene.hpp"

#include <algorithm>

#include "validate/latitude.hpp"

namespace goldrast {
namespace {

void applyChoices(Pass& pass, EngineChoices choices) {
  if (choices.framebuffer == Framebuffer::Default) {
    for (glm::ivec2& offset : pass.samples.offsets) offset.y = -offset.y;
  }
  for (Draw& draw : pass.draws) {
    Uniforms& u = draw.uniforms;
    if (u.texels != nullptr)
      u.texels = &MipChain::of(u.texture->image, u.texelEncoding, choices.mipLevels);
  }
}

}  // namespace

ExactScene::ExactScene(const Scene& scene, EngineChoices engine, Workers& workers,
                       std::size_t mostEntries)
    : choices(engine) {
  lowerScene(pass, scene, Device::Spec, workers);
  applyChoices(pass, choices);
  transforms = exactTransforms(pass);
  const double snapPixels = std::max(latitudeOf(Device::Spec, scene.api).snapPixels(),
                                     latitudeOf(Device::SwiftShader, scene.api).snapPixels());
  constexpr std::size_t kChunk = 4096;
  const std::vector<std::size_t>& starts = pass.firstTriangle;
  std::vector<std::vector<TileEntry>> chunks((starts.back() + kChunk - 1) / kChunk);
  workers.run(chunks.size(), [&](std::size_t chunk, std::size_t /*worker*/) {
    auto draw = static_cast<std::uint32_t>(std::ranges::upper_bound(starts, chunk * kChunk) -
                                           starts.begin() - 1);
    for (std::size_t i = chunk * kChunk; i < std::min(starts.back(), (chunk + 1) * kChunk); ++i) {
      while (i >= starts[draw + 1]) ++draw;
      const TriangleId id{draw, static_cast<std::uint32_t>(i - starts[draw])};
      const ExactTriangle exact = triangle(id);
      if (!exact.isDrawnBy(pass.draws[draw]) && exact.facingIsSure(snapPixels + exact.pixelError))
        continue;
      if (const std::optional<PixelBox> box = exact.reach(pass, snapPixels))
        chunks[chunk].push_back({id, box->first, box->last});
    }
  });

  for (const std::vector<TileEntry>& chunk : chunks) {
    for (const TileEntry& entry : chunk) {
      const glm::ivec2 span =
          glm::ivec2(entry.last) / kTileSide - glm::ivec2(entry.first) / kTileSide + 1;
      entries += static_cast<unsigned>(span.x * span.y);
    }
  }
  if (entries > mostEntries) return;
  tiles.resize(static_cast<unsigned>(pass.tiles.x * pass.tiles.y));
  for (const std::vector<TileEntry>& chunk : chunks) {
    for (const TileEntry& entry : chunk) {
      for (int y = entry.first.y / kTileSide; y <= entry.last.y / kTileSide; ++y) {
        for (int x = entry.first.x / kTileSide; x <= entry.last.x / kTileSide; ++x)
          tiles[tileAt(glm::ivec2(x, y) * kTileSide)].push_back(entry);
      }
    }
  }
}

PixelBox ExactScene::pixelsOf(std::size_t tile) const {
  const glm::ivec2 first =
      glm::ivec2(static_cast<int>(tile) % pass.tiles.x, static_cast<int>(tile) / pass.tiles.x) *
      kTileSide;
  return {
      first,
      glm::min(first + kTileSide, glm::ivec2(pass.image.size.width, pass.image.size.height)) - 1};
}

}  // namespace goldrast
