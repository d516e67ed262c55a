// Which samples a triangle covers.
#include <doctest/doctest.h>

#include <algorithm>

#include "support/pictures.hpp"
#include "support/random.hpp"
#include "support/random_scene.hpp"

namespace goldrast::test {
namespace {

// For each pixel, the samples that the mesh's triangles cover, each drawn alone, over the samples.
std::vector<float> timesCovered(Scene scene, const Mesh& mesh, const glm::mat4& world,
                                Renderer& renderer) {
  std::vector<float> sum;
  FloatImage floats;
  for (auto rest = mesh.indices(); !rest.empty(); rest = rest.subspan(3)) {
    scene.objects = {glowing(Mesh(mesh.positions(), mesh.normals(), rest.first(3)), glm::vec3(1))};
    scene.objects[0].world = world;
    renderer.render(scene, floats);
    sum.resize(floats.pixels.size());
    for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += floats.pixels[i].r;
  }
  return sum;
}

std::vector<float> coveredByAny(Scene scene, const Mesh& mesh, const glm::mat4& world,
                                Device device) {
  scene.objects = {glowing(mesh, glm::vec3(1))};
  scene.objects[0].world = world;
  std::vector<float> shares;
  for (const glm::vec4& color : renderFloats(scene, {.device = device}).pixels)
    shares.push_back(color.r);
  return shares;
}

Scene emptyRoom(Random& random) {
  const Api api = random.oneOf({Api::D3D9, Api::D3D11, Api::OpenGL, Api::Vulkan});
  Scene scene = pixelGrid(api, {70, 66}, random.oneOf({1, 2, 4, 8}));
  const glm::vec3 eye = random.vector(-0.3F, 0.3F);
  scene.camera = {LookAt{eye, eye + random.vector(-1, 1)},
                  Perspective{random.between(5, 100), 0.001F, 10}};
  return scene;
}

Image squareFromOneToThree(Api api, float shift) {
  Scene scene = pixelGrid(api, {4, 4});
  scene.objects = {glowing(makeQuad(), glm::vec3(1))};
  scene.objects[0].world = worldMatrix(glm::vec3(1), glm::vec3(0), {2 + shift, 2 + shift, 0});
  return render(scene);
}

std::string drawing(const Image& image) {
  std::string text;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) text += image.at(x, y).r == 0 ? '.' : '#';
    text += ' ';
  }
  return text;
}

}  // namespace

// If the triangles together cover every sample, and their counts add up to one, none is covered
// twice.
TEST_CASE(
    "from inside a closed mesh every sample is covered once, through near and side clipping") {
  for (unsigned seed = 0; seed < 48; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Scene scene = emptyRoom(random);
    const Mesh mesh = random.oneOf({makeCube(), makeCube({3, 2}), makeSphere({9, 6})});
    const glm::mat4 world = worldMatrix(glm::vec3(1), random.vector(0, 360), glm::vec3(0));
    const Device device = random.oneOf({Device::Spec, Device::Mesa, Device::SwiftShader});
    Renderer renderer({.device = device});
    const std::vector<float> once(std::size_t{70} * 66, 1);
    CHECK(coveredByAny(scene, mesh, world, device) == once);
    CHECK(timesCovered(scene, mesh, world, renderer) == once);
  }
}

TEST_CASE("a sheet cut by the near and far planes has no cracks and no overlaps") {
  std::size_t cutScenes = 0;
  for (unsigned seed = 0; seed < 32; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Scene scene = emptyRoom(random);
    scene.camera = {LookAt{.eye = {0, 1, 2}}, Perspective{60, 1.8F, 3.5F}};
    const glm::mat4 world =
        worldMatrix(glm::vec3(30), {-90, random.between(0, 360), 0}, {0, 0, 0.3F});
    const Mesh sheet = makeQuad({random.whole(1, 8), random.whole(1, 8)});
    Renderer renderer;
    const std::vector<float> covered = coveredByAny(scene, sheet, world, Device::Spec);
    CHECK(timesCovered(scene, sheet, world, renderer) == covered);

    // The planes cut the floor along two rows, and all between them is covered.
    const auto touched = [](float share) { return share > 0; };
    const auto first = std::ranges::find_if(covered, touched);
    const auto last = std::ranges::find_if(covered.rbegin(), covered.rend(), touched).base();
    REQUIRE(last - first > 70 * 10);
    CHECK(std::count(first + 140, last - 140, 1.0F) == last - first - 280);
    cutScenes += covered.front() == 0 && covered.back() == 0 ? 1U : 0U;
  }
  CHECK(cutScenes == 32);
}

TEST_CASE("samples on an edge go to the top and left, or bottom and left under OpenGL") {
  CHECK(drawing(squareFromOneToThree(Api::D3D11, 0.5F)) == ".... .##. .##. .... ");
  CHECK(drawing(squareFromOneToThree(Api::Vulkan, 0.5F)) == ".... .##. .##. .... ");
  CHECK(drawing(squareFromOneToThree(Api::OpenGL, 0.5F)) == ".... .... .##. .##. ");
}

TEST_CASE("Direct3D 9 shows geometry half a pixel to the right and down") {
  CHECK(drawing(squareFromOneToThree(Api::D3D11, 0.25F)) == ".... .##. .##. .... ");
  CHECK(drawing(squareFromOneToThree(Api::D3D9, 0.25F)) == ".... .... ..## ..## ");
}

}  // namespace goldrast::test
