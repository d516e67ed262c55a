// Cameras as users hold them, and the maps that measure what they see.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include <glm/gtc/matrix_transform.hpp>

#include "support/files.hpp"
#include "support/pictures.hpp"

namespace goldrast::test {
namespace {

// The distance at which a ray enters the cube that spans -1 to 1 in its own space.
double distanceToBox(const glm::dmat4& world, const glm::dvec3& from, const glm::dvec3& along) {
  const glm::dvec3 origin = glm::inverse(world) * glm::dvec4(from, 1);
  const glm::dvec3 direction = glm::inverse(world) * glm::dvec4(along, 0);
  const glm::dvec3 entries = glm::min((-1.0 - origin) / direction, (1.0 - origin) / direction);
  return std::max({entries.x, entries.y, entries.z});
}

Scene loadText(const std::string& text, const SceneOverrides& overrides = {}) {
  const TempFolder folder;
  return loadScene(folder.write("scene.json", text), overrides);
}

// With a blank margin.
bool fillsPicture(const Maps& maps) {
  glm::ivec2 low(maps.width);
  glm::ivec2 high(-1);
  for (int i = 0; i < maps.width * maps.height; ++i) {
    if (maps.id[static_cast<unsigned>(i)] == 0) continue;
    low = glm::min(low, {i % maps.width, i / maps.width});
    high = glm::max(high, {i % maps.width, i / maps.width});
  }
  return low.x > 0 && low.y > 0 && high.x < maps.width - 1 && high.y < maps.height - 1 &&
         std::max(high.x - low.x, high.y - low.y) > maps.height / 2;
}

}  // namespace

TEST_CASE("depth is within 1e-4 of the analytic value, for any lens, API, depth order and MSAA") {
  Scene scene;
  scene.image = {.size = {96, 64}, .samples = 4};
  scene.camera.view = LookAt{.eye = {0, 0, 7}};
  double worst = 0;
  for (int i = 0; i < 16; ++i) {
    const bool perspective = i % 2 == 0;
    const bool isPlane = i / 8 == 0;
    scene.api = i / 2 % 2 == 0 ? Api::Vulkan : Api::OpenGL;
    scene.camera.depthOrder = i / 4 % 2 == 0 ? DepthOrder::NearIsLess : DepthOrder::NearIsGreater;
    scene.camera.projection = Orthographic{4, 0.01F, 1000};
    if (perspective) scene.camera.projection = Perspective{30, 0.01F, 1000};
    const glm::mat4 box = isPlane ? worldMatrix({40, 40, 1}, {-40, 10, 0}, {0, 0, 0})
                                  : worldMatrix({1, 0.8F, 1}, {20, 35, 5}, {0.2F, 0, 0});
    scene.objects = {
        {isPlane ? makeQuad() : makeCube(), isPlane ? glm::translate(box, {0, 0, 1}) : box}};
    const Maps maps = renderMaps(scene);
    CHECK(std::ranges::count(maps.id, 1) > 1000);
    for (std::size_t at = 0; at < maps.id.size(); ++at) {
      const glm::dvec2 point =
          (glm::dvec2(at % 96, at / 96) + 0.5 - glm::dvec2(48, 32)) / glm::dvec2(32, -32);
      const double exact =
          perspective ? distanceToBox(box, {0, 0, 7}, {point * std::tan(glm::radians(15.0)), -1})
                      : distanceToBox(box, {point * 2.0, 7}, {0, 0, -1});
      worst = std::max(worst, std::abs(maps.depth[at] - (maps.id[at] == 1 ? exact : 0)));
    }
  }
  MESSAGE("worst error ", worst);
  CHECK(worst < 1e-4);
}

TEST_CASE("normals have length 1 and ids are whole objects, whatever the MSAA") {
  Scene scene = loadScene(sourceFolder() / "scenes/probes/point-light.json");
  const Maps oneSample = renderMaps(scene);
  scene.image.samples = 8;
  const Maps maps = renderMaps(scene);
  CHECK((maps.id == oneSample.id && maps.depth == oneSample.depth));
  float worst = 0;
  for (std::size_t i = 0; i < maps.id.size(); ++i)
    worst =
        std::max(worst, std::abs(glm::length(maps.normal[i]) - (maps.id[i] == 0 ? 0.0F : 1.0F)));
  CHECK(worst < 1e-6F);
  CHECK(std::tuple(maps.id[0], maps.id[180 * 480 + 130], maps.id.back()) == std::tuple(0, 1, 3));
  CHECK(maps.normal[350 * 480 + 240].y == doctest::Approx(1));
}

TEST_CASE("each pixel's depth, taken back through OpenCV's formula, lands on the surface") {
  // A hundredth of a pixel would move a point on this slanting plane by 1e-4.
  const glm::dvec3 rvec(0.3, -0.5, 0.2);
  const glm::dvec3 t(0.1, -0.2, 5);
  const glm::dmat3 R(glm::rotate(glm::dmat4(1), glm::length(rvec), rvec));
  for (const Api api : {Api::D3D9, Api::D3D11, Api::OpenGL}) {
    const Maps maps = renderMaps(loadText(R"({"image": {"width": 64, "height": 48},
        "camera": {"intrinsics": [[520, 3, 30.25], [0, 490, 26.5], [0, 0, 1]],
                   "pose": {"rotation": [[0.3], [-0.5], [0.2]], "translation": [0.1, -0.2, 5]}},
        "objects": [{"shape": "quad", "scale": 9, "cull": "none"}]})",
                                          {api, {}}));
    double worst = 0;
    for (std::size_t i = 0; i < maps.depth.size(); ++i) {
      const glm::dvec2 pixel(i % 64, i / 64);
      const double y = (pixel.y - 26.5) / 490;
      const glm::dvec3 inCamera =
          glm::dvec3((pixel.x - 30.25 - 3 * y) / 520, y, 1) * double{maps.depth[i]};
      worst = std::max(worst, std::abs((glm::transpose(R) * (inCamera - t)).z));
    }
    CHECK(worst < 2e-6);
  }
}

TEST_CASE("an edge that OpenCV puts a hundredth of a pixel past a centre covers it, at any size") {
  for (const double past : {-0.01, 0.01}) {
    // The quad's right edge is at u = 10 + past, and its bottom edge at v = 20 - past.
    const std::string text = fmt::format(
        R"({{"image": {{"width": 32, "height": 32}}, "camera": {{"intrinsics": {{"fx": 100, "fy": 50, "cx": 15, "cy": 12}}}},
            "objects": [{{"shape": "quad", "cull": "none", "translate": [{}, {}, 2]}}]}})",
        (10 + past - 15) / 50 - 1, (20 - past - 12) / 25 - 1);
    const Maps maps = renderMaps(loadText(text));
    CHECK((maps.id[10] == 1) == (past > 0));
    CHECK((maps.id[std::size_t{20} * 32] == 1) == (past < 0));
    CHECK((renderMaps(loadText(text, {{}, ImageSize{96, 96}})).id[31] == 1) == (past > 0));
  }
}

TEST_CASE("reversed Z draws the same picture") {
  Scene scene = loadScene(sourceFolder() / "scenes/probes/point-light.json");
  const Image usual = render(scene);
  scene.camera.depthOrder = DepthOrder::NearIsGreater;
  CHECK(depthTestOf(scene) == DepthTest::Greater);
  CHECK(pixelsApart(render(scene), usual, 0) == 0);
}

TEST_CASE("framing looks from the given side, and leaves room for a whole turn") {
  const std::string objects =
      R"("image": {"width": 80, "height": 60}, "objects": [{"shape": "cube", "scale": [3, 0.5, 1], "translate": [9, 2, -4]}])";
  const Maps top = renderMaps(
      loadText("{" + objects + R"(, "camera": {"view_from": [0, 0, 1], "up": [0, 0, 1]}})"));
  CHECK(fillsPicture(top));
  CHECK(top.normal[30 * 80 + 40] == glm::vec3(0, 0, 1));
  const Scene scene = loadText(
      "{" + objects + "}", {.api = {}, .size = {}, .up = glm::vec3(0, 0, 1), .forTurntable = true});
  const Turntable turntable(scene, {0, 0, 1});
  for (int degrees = 0; degrees < 360; degrees += 15)
    CHECK_MESSAGE(fillsPicture(renderMaps(turntable.turned(scene, degrees))), degrees);
}

}  // namespace goldrast::test
