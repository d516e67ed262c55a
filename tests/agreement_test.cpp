// The pipeline against the naive renderer.
#include <doctest/doctest.h>

#include "naive/naive.hpp"
#include "support/pictures.hpp"
#include "support/random.hpp"
#include "support/random_scene.hpp"

namespace goldrast::test {

TEST_CASE("random scenes agree with the naive renderer") {
  std::size_t covered = 0;
  std::size_t unequal = 0;
  std::size_t wrong = 0;
  for (unsigned seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    const Scene scene = randomScene(seed);
    const Image ours = render(scene);
    const Image expected = naive::render(scene);
    // A float may snap a vertex to the next subpixel, or settle a depth tie the other way.
    CHECK(pixelsApart(ours, expected, 1) <= 8);
    wrong += pixelsApart(ours, expected, 1);
    unequal += pixelsApart(ours, expected, 0);
    covered += pixelsCovered(expected);
  }
  CHECK(covered > 1'000'000);
  CHECK(wrong < covered / 10'000);
  CHECK(unequal < covered / 1000);
}

// Every coordinate is exact here, so nothing excuses a difference.
TEST_CASE("coverage and depth ties equal the naive renderer's exactly") {
  for (unsigned seed = 0; seed < 160; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Api api = random.oneOf({Api::D3D9, Api::D3D11, Api::OpenGL, Api::Vulkan});
    // 2048 pixels with the guard band round them give the longest edges that there can be.
    const auto size = random.oneOf<ImageSize>({{128, 128}, {128, 128}, {2048, 8}, {8, 2048}});
    Scene scene = pixelGrid(api, size, random.oneOf({1, 2, 4, 8}));
    scene.depthTest = random.oneOf({DepthTest::Less, DepthTest::LessEqual, DepthTest::Off});
    const glm::vec2 extent(size.width, size.height);
    for (int i = 0; i < 40; ++i) {
      const float grid = random.oneOf({0.5F, 0.5F, 1.0F / 16, 1.0F / 256});
      const glm::vec2 reach =
          random.oneOf({glm::vec2(2), glm::vec2(9), extent / 2.0F, extent * 7.4F});
      const glm::vec2 centre = glm::vec2(random.vector(0, 1)) * extent;
      const float z = random.oneOf({-0.5F, 0.0F, 0.5F});
      std::array<glm::vec3, 3> corners{};
      for (glm::vec3& corner : corners) {
        corner = {round((centre + glm::vec2(random.vector(-1, 1)) * reach) / grid) * grid, z};
      }
      // Codes that are multiples of 8 average to whole codes.
      scene.objects.push_back(glowing(Mesh(corners), floor(random.vector(1, 31)) * (8.0F / 255)));
    }
    CHECK(pixelsApart(render(scene), naive::render(scene), 0) == 0);
  }
}

}  // namespace goldrast::test
