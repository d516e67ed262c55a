// The other side of soundness: frames that Mesa draws with a small bug must not pass.
#include <fmt/core.h>

#include <glm/ext/matrix_transform.hpp>
#include <map>

#include "gpu/mesa.hpp"
#include "support/random.hpp"
#include "support/random_scene.hpp"

namespace goldrast::test {
namespace {

// A few shapes over a floor, on each API and kind of target in turn.
Scene ordinaryScene(unsigned seed) {
  Random random(seed);
  Scene scene;
  scene.api = kGpuApis[seed % 2];
  scene.image = {.size = {320, 240},
                 .samples = seed / 2 % 4 < 2 ? 1 : 4,
                 .encoding = seed / 2 % 2 == 0 ? Encoding::Linear : Encoding::Srgb};
  scene.camera.view = LookAt{.eye = random.vector(-0.7F, 0.7F) + glm::vec3(0, 1.2F, 3.5F)};
  scene.ambient = Color(0.2F);
  scene.lights = {PointLight{random.vector(-2, 2) + glm::vec3(0, 3, 3)}};
  const auto material = [&] {
    const Color color(random.vector(0.1F, 0.7F), 1);
    return Material{.ambient = color,
                    .diffuse = color,
                    .specular = Color(0.4F),
                    .shininess = random.between(5, 90)};
  };
  scene.objects = {{makeQuad(), worldMatrix(glm::vec3(3), {-90, 0, 0}, {0, -0.8F, 0}), material()}};
  for (const float x : {-1.0F, 0.0F, 1.0F}) {
    // The middle one is small, and its triangles are far smaller than a pixel.
    const Mesh mesh = x == 0 ? makeSphere({200, 100}) : x < 0 ? makeTorus({24, 12}) : makeCube();
    const float size = x == 0 ? random.between(0.03F, 0.15F) : random.between(0.3F, 0.5F);
    const glm::mat4 world = worldMatrix(glm::vec3(size), random.vector(-60, 60), {x, 0, 0});
    scene.objects.push_back({mesh, world, material()});
  }
  return scene;
}

// The hardest kind: few edges, and mip levels that an engine may have rounded its own way.
Scene texturedFloor(unsigned seed) {
  Random random(seed);
  Image grain{64, 64, false, {}};
  for (int i = 0; i < 64 * 64; ++i) {
    const glm::vec<3, std::uint8_t> codes = random.vector(120, 255);
    grain.pixels.push_back({codes.r, codes.g, codes.b, 255});
  }
  Scene scene = ordinaryScene(seed);
  scene.objects.resize(1);
  scene.objects[0].material.texture = {
      Texture(grain, random.oneOf({Encoding::Srgb, Encoding::Linear}))};
  return scene;
}

Scene shifted(Scene scene, glm::dvec2 pixels) {
  const glm::dvec2 by = 2.0 * pixels / glm::dvec2(scene.image.size.width, scene.image.size.height);
  scene.camera.projection = glm::mat4(glm::translate(glm::dmat4(1), glm::dvec3(by, 0)) *
                                      cameraMatrices(scene).projection);
  return scene;
}

std::map<std::string, Scene> smallBugsIn(const Scene& scene, unsigned seed) {
  Random random(~seed);
  std::map<std::string, Scene> bugs;
  std::get<PointLight>((bugs["a light 1% off"] = scene).lights[0]).color =
      Color(random.oneOf({0.99F, 1.01F}));
  for (const int part : {16, 32, 64}) {
    const auto way = random.oneOf<glm::dvec2>({{1, 0}, {-1, 0}, {0, 1}, {0, -1}});
    bugs[fmt::format("shifted by 1/{}", part)] = shifted(scene, way / static_cast<double>(part));
  }
  std::vector<Object>& objects = (bugs["an object missing"] = scene).objects;
  objects.erase(objects.begin() + random.oneOf({0, 1, 2, 2, 2, 3}) % std::ssize(objects));
  return bugs;
}

// Returns the share that pass.
double sweepSmallBugs(Scene (*makeScene)(unsigned)) {
  const auto count = static_cast<unsigned>(std::stoul(fromEnvironment("GOLDRAST_SCENES", "8")));
  std::map<std::string, std::map<Outcome, unsigned>> outcomes;
  for (unsigned seed = 0; seed < count; ++seed) {
    const Scene scene = makeScene(seed);
    Validator validator(scene);
    CHECK_MESSAGE(validator.judge(drawOnMesa(scene)).outcome == Outcome::Pass, "seed ", seed);
    for (const auto& [name, wrong] : smallBugsIn(scene, seed))
      ++outcomes[name][validator.judge(drawOnMesa(wrong)).outcome];
  }
  unsigned passes = 0;
  for (auto& [name, counts] : outcomes) {
    MESSAGE(name, ": ", counts[Outcome::Pass], " pass, ", counts[Outcome::Inconclusive],
            " inconclusive, ", counts[Outcome::Fail], " fail");
    passes += counts[Outcome::Pass];
  }
  CHECK(outcomes["an object missing"][Outcome::Pass] == 0);
  return passes / static_cast<double>(count * outcomes.size());
}

}  // namespace

TEST_CASE("at most one small bug in ten passes, and no missing object") {
  SKIP_IF_SANITIZED();
  CHECK(sweepSmallBugs(ordinaryScene) <= 0.1);
}

TEST_CASE("even a lone textured floor shows most small bugs") {
  SKIP_IF_SANITIZED();
  CHECK(sweepSmallBugs(texturedFloor) < 0.5);
}

}  // namespace goldrast::test
