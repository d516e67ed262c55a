// Everyday bugs, drawn by the renderer: the cause that each gets, and those that must get none.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <functional>
#include <nlohmann/json.hpp>

#include "goldrast/goldrast.hpp"
#include "support/files.hpp"
#include "support/pictures.hpp"

namespace goldrast::test {
namespace {

using Edit = std::function<void(Scene&)>;

Material paint(const glm::vec3& color, float shininess) {
  return {.ambient = {color, 1},
          .diffuse = {color, 1},
          .specular = Color(0.5F),
          .shininess = shininess};
}

Scene threeShapes(float away = 0) {
  const glm::vec3 origin(away, 0, 0.7F * away);
  const auto at = [&](float x, float y, float z) { return origin + glm::vec3(x, y, z); };
  Scene scene;
  scene.api = Api::Vulkan;
  scene.image.size = {160, 120};
  scene.camera.view = LookAt{at(0.5F, 1.1F, 3.3F), origin};
  scene.ambient = Color(0.2F);
  scene.lights = {PointLight{.position = at(-1.8F, 2.2F, 1.6F)}};
  scene.objects = {
      {makeSphere({24, 12}), worldMatrix(glm::vec3(0.7F), {}, at(-0.8F, 0, 0)),
       paint({0.7, 0.25, 0.1}, 24)},
      {makeTorus({24, 12}), worldMatrix(glm::vec3(0.9F), {50, -25, 5}, at(0.75F, 0, 0.2F)),
       paint({0.1, 0.4, 0.7}, 80)},
      {makeQuad(), worldMatrix(glm::vec3(3), {-90, 0, 0}, at(0, -0.8F, -0.5F)),
       paint({0.4, 0.45, 0.3}, 8)}};
  return scene;
}

Image drawn(Scene scene, const Edit& edit) {
  edit(scene);
  return render(scene);
}

Diagnosis diagnosisOf(const Scene& scene, const Image& image, int threads = 0) {
  const Capture frame{image};
  const Verdict verdict = validate(scene, frame);
  CHECK(verdict.outcome != Outcome::Pass);
  return diagnose(scene, frame, verdict, {.device = {}, .threads = threads});
}

// The first explanation, as in "object-moved objects[0].translate=1 2 3". Empty if there is none.
std::string summaryOf(const Diagnosis& diagnosis) {
  if (diagnosis.explanations.empty()) return "";
  std::vector<std::string> words;
  for (const Cause& cause : diagnosis.explanations.front().causes) {
    words.push_back(cause.name);
    for (const FittedValue& value : cause.fitted)
      words.push_back(
          fmt::format("{}={:.5g}{}", value.place, fmt::join(value.found, " "), value.foundWord));
  }
  return fmt::format("{}", fmt::join(words, " "));
}

std::string causeOf(const Edit& edit, const Scene& scene = threeShapes()) {
  return summaryOf(diagnosisOf(scene, drawn(scene, edit)));
}

Edit dropping(std::size_t object) {
  return [=](Scene& scene) { scene.objects[object].mesh = Mesh(); };
}

Edit moving(std::size_t object, const glm::vec3& by) {
  return [=](Scene& scene) { scene.objects[object].world[3] += glm::vec4(by, 0); };
}

Edit both(const Edit& first, const Edit& second) {
  return [=](Scene& scene) {
    first(scene);
    second(scene);
  };
}

Edit withLens(double widening, double right, double down) {
  return [=](Scene& scene) {
    const double focal = 60 * cameraMatrices(scene).projection[1].y;
    scene.camera.projection = Intrinsics{focal * widening, focal, 79.5 + right, 59.5 + down};
  };
}

Perspective& lensOf(Scene& scene) { return std::get<Perspective>(scene.camera.projection); }
PointLight& lampOf(Scene& scene) { return std::get<PointLight>(scene.lights.front()); }

Image plus(Image image, int codes) {
  for (Rgba8& pixel : image.pixels) {
    for (std::uint8_t* code : {&pixel.r, &pixel.g, &pixel.b})
      *code = static_cast<std::uint8_t>(std::min(255, *code + codes));
  }
  return image;
}

}  // namespace

TEST_CASE("an empty frame is nothing-drawn, whatever its colour") {
  const Edit clear = [](Scene& scene) { scene.objects.clear(); };
  CHECK(causeOf(clear) == "nothing-drawn");
  CHECK(causeOf(both(clear, [](Scene& scene) { scene.image.background = Color(0); })) ==
        "nothing-drawn image.background=0 0 0");
}

TEST_CASE("missing objects are named, however far the scene is from the origin") {
  for (const float away : {0.0F, 100.0F, 5000.0F}) {
    CAPTURE(away);
    CHECK(causeOf(dropping(1), threeShapes(away)) == "object-missing objects[1]=missing");
  }
  CHECK(causeOf(both(dropping(0), dropping(2))) ==
        "object-missing objects[0]=missing objects[2]=missing");
}

TEST_CASE("moved objects are found where they were drawn") {
  CHECK(causeOf(moving(0, {0.1, 0.05, 0})) == "object-moved objects[0].translate=-0.7 0.05 0");
  CHECK(causeOf(moving(0, {1.5, 1, -1})) == "object-moved objects[0].translate=0.7 1 -1");
  CHECK(causeOf(moving(1, {0, 0.3, 0}), threeShapes(100)) ==
        "object-moved objects[1].translate=100.75 0.3 70.2");
  checkMentions(causeOf(both(moving(0, {0.1, 0, 0}), moving(1, {0, 0.2, 0}))),
                {"objects[0].translate=-0.7 0 0", "objects[1].translate=0.75 0.2 0.2"});
}

TEST_CASE("a picture that is shifted or stretched gets the most specific name") {
  CHECK(causeOf(withLens(1, 0.25, -0.4)) == "picture-shifted shift=0.25 -0.4");
  CHECK(causeOf(withLens(1, -14, 9)) == "picture-shifted shift=-14 9");
  CHECK(causeOf(withLens(1, 0.5, 0.5)) == "half-pixel-offset");
  CHECK(causeOf(withLens(1, 0.47, 0.47)) == "picture-shifted shift=0.47 0.47");
  CHECK(causeOf(withLens(4.0 / 3, 0, 0)) == "aspect-differs camera.aspect=1");
}

TEST_CASE("a cause is found under either of OpenGL's sample patterns") {
  Scene scene = threeShapes();
  scene.api = Api::OpenGL;
  scene.image.samples = 4;
  // The default framebuffer has Vulkan's.
  for (const Api pattern : {Api::OpenGL, Api::Vulkan}) {
    const Edit api = [=](Scene& changed) { changed.api = pattern; };
    CHECK(causeOf(both(api, moving(1, {0, 0.3, -0.4})), scene) ==
          "object-moved objects[1].translate=0.75 0.3 -0.2");
    CHECK(causeOf(both(api, dropping(0)), scene) == "object-missing objects[0]=missing");
  }
}

TEST_CASE("wrong colours and light terms are fitted to the object or light that has them") {
  CHECK(causeOf([](Scene& s) { s.objects[0].material = paint({0.1, 0.4, 0.6}, 24); }) ==
        "material-color-differs objects[0].material.diffuse=0.1 0.4 0.6 "
        "objects[0].material.ambient=0.1 0.4 0.6");
  CHECK(causeOf([](Scene& s) { s.objects[1].material.emissive.r = 0.2F; }) ==
        "emissive-differs objects[1].material.emissive=0.2 0 0");
  CHECK(causeOf([](Scene& s) { s.objects[1].material.specular = Color(0); }) ==
        "specular-missing objects[1]=affected");
  CHECK(causeOf([](Scene& s) { lampOf(s).attenuation.z = 0.05F; }) ==
        "attenuation-differs lights[0].attenuation=1 0 0.05");
  const Edit blue = [](Scene& s) { s.image.background = {0, 0, 0.4F, 1}; };
  CHECK(causeOf(both(blue, dropping(0))) ==
        "object-missing objects[0]=missing background-differs image.background=0 0 0.4");
}

TEST_CASE("a factor on one light comes before the fits that imitate it") {
  const Edit brighten = [](Scene& s) { lampOf(s).color *= Color(glm::vec3(1.02F), 1); };
  Scene scene = threeShapes();
  scene.lights.emplace_back(PointLight{.position = {2, 1, 2}, .color = Color(0.3F)});
  CHECK(causeOf(brighten, scene) == "light-color-differs lights[0].color=1.02 1.02 1.02");

  // On a matt floor, the light and the diffuse colour are one factor.
  Scene floor = threeShapes();
  floor.objects.erase(floor.objects.begin(), floor.objects.begin() + 2);
  floor.objects[0].material.specular = Color(0);
  std::vector<std::string> names;
  for (const Finding& finding : diagnosisOf(floor, drawn(floor, brighten)).explanations)
    names.push_back(finding.causes.at(0).name);
  CHECK_MESSAGE(std::ranges::count(names, "light-color-differs") == 1,
                fmt::format("{}", fmt::join(names, " ")));
}

TEST_CASE("a spot that is drawn as a point light has no cone, rather than a wide one") {
  const Edit point = [](Scene& s) { lampOf(s).cone.reset(); };
  Scene scene = threeShapes();
  lampOf(scene).cone = coneOf(-lampOf(scene).position, 10, 20);
  CHECK(causeOf(point, scene) == "spot-cone-missing");
  scene.lights.emplace_back(
      PointLight{.position = {2, 1, 2}, .color = Color(0.3F), .cone = coneOf({-2, -1, -2}, 5, 15)});
  CHECK(causeOf(point, scene) == "spot-cone-missing lights[0]=affected");
}

TEST_CASE("a viewport that is one row short is not taken for a zoom") {
  Scene scene = threeShapes();
  scene.objects.pop_back();
  const Edit shorten = [](Scene& s) {
    const double focal = 60 * cameraMatrices(s).projection[1].y;
    s.camera.projection = Intrinsics{focal, focal * 119 / 120, 79.5, 60};
  };
  CHECK(causeOf(shorten, scene) == "viewport-differs viewport=0 1 160 119");
}

TEST_CASE("wrong numbers are named under MSAA and sRGB together") {
  Scene scene = threeShapes();
  scene.image.samples = 4;
  scene.image.encoding = Encoding::Srgb;
  for (const Api api : {Api::OpenGL, Api::Vulkan}) {
    scene.api = api;
    checkMentions(causeOf([](Scene& s) { s.ambient = Color(0.1F); }, scene), {"ambient-differs"});
    CHECK(causeOf([](Scene& s) { lampOf(s).attenuation = {1, 0.09, 0.032}; }, scene) ==
          "attenuation-differs lights[0].attenuation=1 0.09 0.032");
  }
}

TEST_CASE("bugs outside the catalogue get no cause") {
  const std::vector<std::pair<std::string, Edit>> bugs{
      {"field of view", [](Scene& s) { lensOf(s).fovY = 40; }},
      {"near plane", [](Scene& s) { lensOf(s).nearPlane = 2.6F; }},
      {"far plane", [](Scene& s) { lensOf(s).farPlane = 5; }},
      {"scale", [](Scene& s) { s.objects[0].world[1].y = 0.8F; }},
      {"flat shading", [](Scene& s) { s.objects[0].material.shading = Shading::Flat; }},
      {"other gamma", [](Scene& s) { s.conventions.shaderGamma = 1.8F; }},
      {"no light", [](Scene& s) { s.lights.clear(); }},
      {"black object", [](Scene& s) { s.objects[0].material = paint({}, 24); }}};
  for (const auto& bug : bugs) CHECK_MESSAGE(causeOf(bug.second).empty(), bug.first);
  // In parallel light, a larger object is just like a nearer one.
  Scene sunlit = threeShapes();
  sunlit.lights = {DirectionalLight()};
  sunlit.objects.erase(sunlit.objects.begin() + 1, sunlit.objects.end());
  const Edit enlarge = [](Scene& s) {
    s.objects[0].world *= worldMatrix(glm::vec3(1.25F), {}, {});
  };
  CHECK(causeOf(enlarge, sunlit).empty());
}

TEST_CASE("a fit to zero is at most a guess") {
  Scene scene = threeShapes();
  scene.lights.emplace_back(PointLight{.position = {2, 1, 2}, .color = Color(0.3F)});
  const Diagnosis diagnosis =
      diagnosisOf(scene, drawn(scene, [](Scene& s) { s.lights.pop_back(); }));
  CHECK(diagnosis.explanations.empty());
  REQUIRE(diagnosis.guess);
  CHECK(diagnosis.guess->outside == 0);
}

TEST_CASE("no cause rests on loose limits, or on a handful of pixels") {
  Scene scene = threeShapes();
  scene.image.encoding = Encoding::Srgb;
  CHECK(summaryOf(diagnosisOf(scene, plus(render(scene), 1))).empty());
  scene.objects.push_back({makeQuad(), worldMatrix(glm::vec3(0.025F), {}, {0, 1, 0})});
  CHECK(causeOf(dropping(3), scene).empty());
}

TEST_CASE("errors in opposite channels do not cancel, and a stray edge pixel hides no lead") {
  const Scene scene = threeShapes();
  Image image = drawn(scene, [](Scene& s) { s.objects[0].material.emissive.r = 0.04F; });
  Maps maps;
  Renderer().render(scene, maps);
  for (std::size_t i = 0; i < maps.id.size(); ++i) {
    if (maps.id[i] == 1) image.pixels[i].g -= std::min<std::uint8_t>(image.pixels[i].g, 10);
  }
  const auto top = std::ranges::find(maps.id, 1) - maps.id.begin();
  image.pixels[static_cast<std::size_t>(top - image.width)].r += 90;
  const Diagnosis diagnosis = diagnosisOf(scene, image);
  const Discrepancy& sphere = diagnosis.discrepancies.at(0);
  CHECK(sphere.object == 0);
  CHECK(sphere.leads == std::vector{Lead::Ambient});
  CHECK(std::abs(sphere.meanError) < 0.5);
  CHECK(glm::distance(sphere.channelErrors, {10, -10, 0}) < 1);

  const TempFolder folder;
  const fs::path file = folder.write("scene.json", R"({"image": {"width": 8, "height": 8}})");
  Image small = render(loadScene(file));
  small.pixels[0].r += 20;
  small.pixels[0].b -= 20;
  writePng(small, folder / "frame.png");
  const auto json =
      nlohmann::json::parse(folder.run("goldrast validate scene.json frame.png --json").out);
  CHECK(json.at("off").at(0).at("mean_error") == 0);
  CHECK(json.at("off").at(0).at("channel_errors") == nlohmann::json{20, 0, -20});
}

TEST_CASE("a search that runs out of work says so, alike on any number of threads") {
  Scene scene = threeShapes();
  scene.lights.clear();
  for (int i = 0; i < 128; ++i) {
    const auto turn = static_cast<float>(i);
    scene.lights.emplace_back(
        PointLight{.position = {3 * std::sin(turn), 2, 3 * std::cos(turn)}, .color = Color(0.01F)});
  }
  const Image image = drawn(scene, [](Scene& s) { s.conventions.shaderGamma = 1.4F; });
  const Verdict verdict = validate(scene, {image});
  const Diagnosis diagnosis = diagnosisOf(scene, image, 1);
  CHECK(diagnosis.cutShort);
  checkMentions(describe(verdict, diagnosis), {"limit on work"});
  CHECK(describe(verdict, diagnosisOf(scene, image, 3)) == describe(verdict, diagnosis));
}

}  // namespace goldrast::test
