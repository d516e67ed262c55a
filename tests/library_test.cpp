// The public API as an engine uses it, through the examples of docs/library.md.
#include <doctest/doctest.h>

#include <future>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <regex>

#include "library_example_1.inc"
#include "support/files.hpp"
#include "support/pictures.hpp"
#include "support/random_scene.hpp"

namespace goldrast::test {
namespace {

// Stands in for an engine that draws the example's scene.
struct Engine {
  static constexpr std::size_t kPitch = 1536;
  Mesh mesh = makeTorus();
  glm::mat4 world = worldMatrix(glm::vec3(1), {40, 10, 0}, glm::vec3(0));
  glm::mat4 view = glm::lookAtRH<float>(glm::vec3(0, 1, 3), glm::vec3(0), glm::vec3(0, 1, 0));
  glm::mat4 projection = glm::perspectiveRH_ZO(0.8F, 4.0F / 3, 0.1F, 50.0F);

  [[nodiscard]] std::vector<Rgba8> readBack(float shininess) const {
    Scene scene;
    scene.api = Api::Vulkan;
    scene.image = {.size = {320, 240}, .background = {0, 0, 0, 1}};
    scene.camera = {view, projection};
    scene.lights = {PointLight()};
    scene.objects = {{mesh, world, {.specular = Color(0.5F), .shininess = shininess}}};
    const Image image = render(scene, {.device = Device::Nvidia});
    std::vector<Rgba8> mapped(kPitch / 4 * 256, Rgba8{1, 2, 3, 4});
    for (std::size_t i = 0; const Rgba8& pixel : image.pixels) {
      mapped[i / 320 * kPitch / 4 + i % 320] = {pixel.b, pixel.g, pixel.r, pixel.a};
      ++i;
    }
    return mapped;
  }

  [[nodiscard]] std::string test(float shininess) const {
    std::vector<Vertex> vertices(mesh.positions().size());
    for (std::size_t i = 0; i < vertices.size(); ++i)
      vertices[i] = {mesh.positions()[i], mesh.normals()[i], mesh.texcoords()[i]};
    const std::vector<std::uint16_t> indices(mesh.indices().begin(), mesh.indices().end());
    const std::vector<Rgba8> mapped = readBack(shininess);
    return whatIsWrong(vertices, indices, world, view, projection, std::as_bytes(std::span(mapped)),
                       kPitch);
  }
};

}  // namespace

TEST_CASE("the manual's example passes a correct frame, and names the bug in a wrong one") {
  CHECK(Engine().test(40) == "");
  checkMentions(Engine().test(50), {"fail: ", "shininess-differs", "is 50, the scene says 40"});
}

TEST_CASE("the manual's program draws a triangle") {
  const TempFolder folder;
  REQUIRE(folder.run("goldrast_example").exitCode == 0);
  const Rgba8 middle = readPng(folder / "triangle.png").at(400, 300);
  CHECK((middle.r > 200 && middle.g < 100 && middle.b < 30));
}

TEST_CASE("the usual slips in describing an engine's scene are pointed out") {
  const Engine engine;
  Scene scene;
  scene.image.size = {80, 60};
  scene.camera = {engine.view, engine.projection};
  scene.lights = {PointLight()};
  scene.objects = {{engine.mesh, engine.world}};
  const Capture frame{render(scene)};
  const auto wordsFor = [&](const Scene& stated) {
    const Verdict verdict = validate(stated, frame);
    return describe(verdict, diagnose(stated, frame, verdict));
  };
  Scene flipped = scene;
  std::get<glm::mat4>(flipped.camera.projection)[1][1] *= -1;
  checkMentions(wordsFor(flipped), {"y-flipped", "Vulkan's minus sign"});
  scene.image.background = Color(0);
  checkMentions(wordsFor(scene), {"background-differs", "clear colour"});
  scene.objects.clear();
  checkMentions(describe(validate(scene, {render(scene)})), {"pass", "shows nothing"});
}

TEST_CASE("a picture whose size is not that of its pixels is refused") {
  const Image cut{2, 2, false, std::vector<Rgba8>(3)};
  const Maps empty{2, 2, {}, {}, {}};
  CHECK_THROWS_AS(compare({cut}, {cut}), Error);
  CHECK_THROWS_AS(Texture{cut}, Error);
  CHECK_THROWS_AS(encodeNpy(empty, MapKind::Id), Error);
  CHECK_THROWS_AS(previewOf(empty, MapKind::Id), Error);
}

TEST_CASE("a mesh takes plain floats with a stride") {
  const std::array<float, 12> floats{0, 1, 2, 9, 3, 4, 5, 9, 6, 7, 9, 9};
  const Mesh mesh({.positions = {floats.data(), 3, 16}, .texcoords = {&floats[2], 3, 16}});
  CHECK(mesh.positions()[2] == glm::vec3(6, 7, 9));
  CHECK(mesh.texcoords()[1] == glm::vec2(5, 9));
}

TEST_CASE("threads that share a scene get the results of one thread alone") {
  Scene scene = paintedScene(5);
  scene.conventions.shaderGamma = 2.2F;
  const Capture frame{render(scene)};
  scene.conventions.shaderGamma = 1;
  const auto work = [&](int threads) {
    const Verdict verdict = validate(scene, frame, {.device = {}, .threads = threads});
    return encodePng(render(scene, {.threads = threads})) +
           describe(verdict, diagnose(scene, frame, verdict, {.device = {}, .threads = threads}));
  };
  std::vector<std::future<std::string>> results(4);
  for (int threads = 0; auto& result : results)
    result = std::async(std::launch::async, work, threads++);
  const std::string expected = work(1);
  checkMentions(expected, {"cause: gamma-applied"});
  for (auto& result : results) CHECK(result.get() == expected);
}

TEST_CASE("the public headers include only each other, glm and the standard library") {
  const std::regex allowed(R"(#include (<\w+>|<glm/.*>|"goldrast/\w+\.hpp".*))");
  for (const fs::path& header : filesIn(sourceFolder() / "include/goldrast")) {
    std::istringstream lines(readFile(header));
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with("#include")) CHECK_MESSAGE(std::regex_match(line, allowed), line);
    }
  }
}

}  // namespace goldrast::test
