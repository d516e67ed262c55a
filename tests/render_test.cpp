// The library's rendering API, and what it does with odd scenes.
#include <doctest/doctest.h>

#include <glm/ext/matrix_clip_space.hpp>
#include <limits>

#include "support/files.hpp"
#include "support/pictures.hpp"
#include "support/random.hpp"
#include "support/random_scene.hpp"

namespace goldrast::test {
namespace {

constexpr float kInfinity = std::numeric_limits<float>::infinity();

Scene litShapes() {
  Scene scene;
  scene.image.size = {96, 64};
  scene.lights = {PointLight{}};
  scene.objects = {
      {.mesh = makeSphere()},
      {.mesh = makeCube(), .world = worldMatrix(glm::vec3(0.6F), {20, 30, 0}, {0.8F, 0, 0})}};
  return scene;
}

Rgba8 codesOf(Color background, Device device, Encoding encoding = Encoding::Linear) {
  Scene scene;
  scene.image = {.size = {1, 1}, .background = background, .encoding = encoding, .alpha = true};
  return render(scene, {.device = device}).at(0, 0);
}

}  // namespace

TEST_CASE("colours round to nearest, or by NVIDIA's rule") {
  const Color color(0.1F, 0.5F, 7, -1);
  CHECK(codesOf(color, Device::Spec) == Rgba8{26, 128, 255, 0});
  CHECK(codesOf(color, Device::Nvidia) == Rgba8{25, 127, 255, 0});
  CHECK(codesOf({0.002F, 0.5F, 1, 0.5F}, Device::Spec, Encoding::Srgb) == Rgba8{7, 188, 255, 128});
}

TEST_CASE("a camera given as matrices draws the same picture, with reversed Z too") {
  Scene scene = litShapes();
  const Image expected = render(scene);
  const CameraMatrices matrices = cameraMatrices(scene);
  scene.camera = {glm::mat4(matrices.view), glm::mat4(matrices.projection)};
  CHECK(pixelsApart(render(scene), expected, 1) == 0);

  scene.camera.projection = glm::perspectiveRH_ZO(glm::radians(45.0F), 1.5F, 100.0F, 0.1F);
  CHECK(depthTestOf(scene) == DepthTest::Greater);
  CHECK(pixelsApart(render(scene), expected, 1) == 0);
  scene.depthTest = DepthTest::Less;
  CHECK(pixelsApart(render(scene), expected, 1) > 50);
}

TEST_CASE("a triangle in the far plane fails a less-than test") {
  Scene scene = pixelGrid(Api::D3D11, {4, 4});
  scene.objects = {glowing(makeQuad(), glm::vec3(1))};
  scene.objects[0].world = worldMatrix(glm::vec3(9), glm::vec3(0), {0, 0, -1});
  CHECK(render(scene).at(1, 1).r == 0);
  scene.depthTest = DepthTest::LessEqual;
  CHECK(render(scene).at(1, 1).r == 255);
}

TEST_CASE("normals from faces light the outside of a mesh, however it is wound and seen") {
  Scene scene;
  scene.image.size = {8, 8};
  scene.ambient = Color(0);
  scene.lights = {DirectionalLight{.toLight = {0, 0, 1, 0}}};
  scene.objects = {{.mesh = makeQuad(), .material = {.shading = Shading::Flat}}};
  CHECK(render(scene).at(4, 4).r == 204);

  scene.objects[0].frontFace = Winding::Clockwise;
  scene.camera.handedness = Handedness::Left;
  CHECK(render(scene).at(4, 4).r == 204);

  scene.camera.handedness = Handedness::Right;
  scene.objects[0].mesh = Mesh(std::vector<glm::vec3>{{-1, -1, 0}, {0, 1, 0}, {1, -1, 0}});
  CHECK(render(scene).at(4, 4).r == 204);
  scene.objects[0].material.shading = Shading::Pixel;
  CHECK(render(scene).at(4, 4).r == 204);
}

TEST_CASE("degenerate and non-finite triangles draw nothing and disturb nothing") {
  Scene scene = litShapes();
  const Image expected = render(scene);
  std::vector<glm::vec3> positions{{0, 0, 2}, {0, 0, 2},    {1, 1, 2},
                                   {0, 0, 2}, {0.1F, 0, 2}, {0.2F, 0, 2}};
  for (const float bad : {kInfinity, -kInfinity, std::numeric_limits<float>::quiet_NaN()}) {
    positions.insert(positions.end(),
                     {{bad, 0, 2}, {1, 0, 2}, {0, 1, 2}, {0, 0, bad}, {1, 0, 2}, {0, bad, 2}});
  }
  scene.objects.insert(scene.objects.begin(), {glowing(Mesh(positions), glm::vec3(1)), Object{}});
  for (const Backend backend : availableBackends()) {
    CHECK(pixelsApart(render(scene, {.backend = backend}), expected, 0) == 0);
  }
}

TEST_CASE("triangles of every size that a float can hold give one picture on every back end") {
  Random random(5);
  std::vector<glm::vec3> positions(3000);
  for (glm::vec3& position : positions) {
    for (int axis = 0; axis < 3; ++axis) {
      const float size =
          random.oneOf({0.0F, 1e-42F, 1e-20F, 1.0F, 1.0F, 3.0F, 1e4F, 1e9F, 1e25F, 3e38F});
      position[axis] = size * random.between(-1, 1);
    }
  }
  Scene scene = litShapes();
  scene.image.samples = 4;
  scene.objects = {{.mesh = Mesh(positions), .cull = Cull::None}};
  const Image expected = render(scene, {.backend = Backend::Scalar});
  CHECK(pixelsCovered(expected) > 0);
  for (const Backend backend : availableBackends()) {
    CHECK(pixelsApart(render(scene, {.backend = backend}), expected, 0) == 0);
  }
}

TEST_CASE("a huge triangle fills the widest and the tallest picture") {
  for (const ImageSize size : {ImageSize{kMaxImageSide, 3}, ImageSize{3, kMaxImageSide}}) {
    Scene scene = pixelGrid(Api::Vulkan, size);
    const std::vector<glm::vec3> corners{{-1e7, -1e7, 0}, {1e7, -1e7, 0}, {0, 1e7, 0}};
    scene.objects = {glowing(Mesh(corners), glm::vec3(1))};
    const Image image = render(scene);
    CHECK(image.at(0, 0).r == 255);
    CHECK(pixelsCovered(image) == 0);
  }
}

TEST_CASE("scenes and options from code are checked too") {
  Scene scene = litShapes();
  checkMentions(errorOf([&] { render(scene, {.threads = -1}); }), {"threads", "-1"});
  scene.objects[1].world[3].x = kInfinity;
  checkMentions(errorOf([&] { render(scene); }), {"objects[1].matrix", "finite"});
}

TEST_CASE("framing fills the picture and cuts nothing off") {
  for (unsigned seed = 0; seed < 20; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Scene scene = pixelGrid(Api::D3D11, {random.whole(60, 200), random.whole(60, 200)});
    const float size = random.oneOf({1e-6F, 1.0F, 1e6F});
    scene.objects = {glowing(makeTorus(), glm::vec3(1))};
    scene.objects[0].world =
        worldMatrix(random.vector(0.2F, 3) * size, {40, 0, 0}, glm::vec3(50 * size));
    frameObjects(scene);
    const Image image = render(scene);
    float reach = 0;
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width; ++x) {
        const glm::vec2 ndc =
            (glm::vec2(x, y) + 0.5F) / glm::vec2(image.width, image.height) * 2.0F - 1.0F;
        if (image.at(x, y).r != 0) reach = std::max({reach, std::abs(ndc.x), std::abs(ndc.y)});
      }
    }
    CHECK(reach > 0.8F);
    CHECK(reach < 0.9F);
  }
}

}  // namespace goldrast::test
