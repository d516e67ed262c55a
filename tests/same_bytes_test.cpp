#include <doctest/doctest.h>

#include <algorithm>
#include <ostream>

#include "support/pictures.hpp"
#include "support/random_scene.hpp"

namespace goldrast::test {
namespace {

template <typename T>
bool sameBytes(const std::vector<T>& a, const std::vector<T>& b) {
  return std::ranges::equal(std::as_bytes(std::span(a)), std::as_bytes(std::span(b)));
}

// Enough triangles and objects for several chunks and jobs, cut by the near plane.
Scene crowdedScene() {
  Scene scene = randomScene(1);
  scene.image.size = {333, 222};
  scene.camera = {LookAt{.eye = {0.2F, 0.3F, 1.4F}}, Perspective{70, 0.5F, 9}};
  scene.objects = {
      {.mesh = makeTorus({200, 100}), .material = {.specular = Color(1)}, .cull = Cull::None}};
  for (int i = 0; i < 600; ++i) {
    const auto t = static_cast<float>(i);
    scene.objects.push_back({makeCube(), worldMatrix(glm::vec3(0.05F), {t, 2 * t, 0},
                                                     {t / 200 - 1.5F, std::sin(t), -1})});
  }
  return scene;
}

}  // namespace

TEST_CASE("every back end and thread count gives the same float colour, depth and codes") {
  for (const Device device : {Device::Spec, Device::Nvidia, Device::SwiftShader}) {
    // The renderers live through all the scenes, so leftovers from a frame would show too.
    std::vector<Renderer> renderers;
    for (const Backend backend : availableBackends()) {
      for (const int threads : {1, 5})
        renderers.emplace_back(RenderOptions{device, backend, threads});
    }
    for (unsigned i = 0; i < 30; ++i) {
      const unsigned seed = 100 * static_cast<unsigned>(device) + i;
      const Scene scene = i == 7       ? crowdedScene()
                          : i % 3 == 0 ? paintedScene(seed)
                                       : randomScene(seed);
      const RenderOptions plainest{device, Backend::Scalar, 1};
      const FloatImage expectedFloats = renderFloats(scene, plainest);
      const Maps expectedMaps = renderMaps(scene, plainest);
      const Image expected = render(scene, plainest);
      for (Renderer& renderer : renderers) {
        INFO("seed ", seed, ", ", nameOf(renderer.backend()), ", threads ", renderer.threads());
        Image image;
        FloatImage floats;
        Maps maps;
        renderer.render(scene, floats);
        renderer.render(scene, maps);
        renderer.render(scene, image);
        CHECK(sameBytes(floats.pixels, expectedFloats.pixels));
        CHECK(sameBytes(maps.depth, expectedMaps.depth));
        CHECK(sameBytes(image.pixels, expected.pixels));
      }
    }
  }
}

}  // namespace goldrast::test
