#include <doctest/doctest.h>
#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "support/files.hpp"
#include "support/pictures.hpp"

namespace goldrast::test {
namespace {

Diagnosis diagnosisOf(const Scene& scene, const Capture& frame,
                      const ValidateOptions& options = {}) {
  return diagnose(scene, frame, validate(scene, frame, options), options);
}

std::set<std::string> namesOf(const Finding& finding) {
  std::set<std::string> names;
  for (const Cause& cause : finding.causes) names.insert(cause.name);
  return names;
}

Scene smallProbe() {
  return loadScene(sourceFolder() / "scenes/probes/point-light.json", {{}, ImageSize{160, 120}});
}

}  // namespace

TEST_CASE("each faulty frame of the corpus gets its cause, and no oddity gets any" *
          withSharedFiles()) {
  for (const fs::path& file : filesIn(sharedFolder() / "corpus/faults")) {
    INFO(file.string());
    const std::string planted = file.stem().extension().string().substr(1);
    const std::size_t plus = planted.find('+');
    const std::set<std::string> expected{planted.substr(0, plus), planted.substr(plus + 1)};
    const Scene scene = loadScene(
        (sharedFolder() / "corpus/scenes" / file.stem().stem()).concat(".json"), {Api::Vulkan, {}});
    const std::vector<Finding> findings = diagnosisOf(scene, loadCapture(file)).explanations;
    if (planted.starts_with("unlisted")) {
      CHECK(findings.empty());
    } else {
      CHECK(std::ranges::count(findings, expected, namesOf) == 1);
    }
  }
}

TEST_CASE("one stray pixel keeps a cause from being claimed") {
  const Scene scene = smallProbe();
  Scene drawn = scene;
  drawn.depthTest = DepthTest::Off;
  Capture frame{render(drawn)};
  CHECK(namesOf(diagnosisOf(scene, frame).explanations.at(0)) ==
        std::set<std::string>{"depth-test-off"});
  frame.image.pixels.back().g += 9;
  const Diagnosis diagnosis = diagnosisOf(scene, frame);
  CHECK(diagnosis.explanations.empty());
  REQUIRE(diagnosis.guess);
  CHECK(diagnosis.guess->outside == 1);
}

TEST_CASE("a frame of floats is diagnosed too, the same on every back end and thread count") {
  const Scene scene = smallProbe();
  Scene drawn = scene;
  for (Object& object : drawn.objects) object.material.shininess *= 1.5F;
  const std::vector<glm::vec4> colors = renderFloats(drawn).pixels;
  const Capture frame =
      captureFromBuffer(std::as_bytes(std::span(colors)), {scene.image.size, RawFormat::Rgba32f});
  for (const Backend backend : availableBackends()) {
    const Diagnosis diagnosis =
        diagnosisOf(scene, frame, {{}, backend, backend == Backend::Scalar ? 1 : 3});
    REQUIRE(diagnosis.explanations.size() == 1);
    CHECK(diagnosis.explanations[0].causes.at(0).name == "shininess-differs");
    CHECK(diagnosis.explanations[0].causes.at(0).factor == 1.5F);
  }
}

TEST_CASE("a scene with no lights or no objects is diagnosed and audited") {
  Scene scene;
  scene.image.size = {8, 8};
  Capture frame{render(scene)};
  frame.image.pixels[3].r = 200;
  CHECK(diagnosisOf(scene, frame).discrepancies.at(0).object == std::nullopt);
  for (const Exposure& exposure : audit(scene))
    CHECK_MESSAGE((exposure.outside > 0) == (exposure.cause.name == "srgb-mismatch" ||
                                             exposure.cause.name == "background-differs"),
                  exposure.cause.name);
}

TEST_CASE("a flat, evenly scaled scene hides what it should") {
  Scene scene;
  scene.image.size = {64, 48};
  scene.lights = {PointLight{.position = {1, 1, 2}}};
  scene.objects = {{.mesh = makeQuad(), .material = {.specular = Color(0.2F)}}};
  std::map<std::string, bool> revealed;
  for (const Exposure& exposure : audit(scene))
    revealed[exposure.cause.name] = exposure.outside > 0;
  for (const char* name :
       {"normal-not-renormalized", "normal-matrix-missing", "depth-test-off", "red-blue-swapped"})
    CHECK_MESSAGE(!revealed.at(name), name);
  for (const char* name : {"lit-per-vertex", "y-flipped", "winding-reversed"})
    CHECK_MESSAGE(revealed.at(name), name);
}

TEST_CASE("the probes together reveal the whole catalogue, and the manual shows it") {
  const std::string manual = readFile(sourceFolder() / "docs/mistakes.md");
  std::map<std::string, std::size_t> outside;
  for (const fs::path& file : filesIn(sourceFolder() / "scenes/probes", ".json")) {
    for (const Exposure& exposure : audit(loadScene(file))) {
      outside[exposure.cause.name] = std::max(outside[exposure.cause.name], exposure.outside);
      checkMentions(manual, {exposure.cause.name, exposure.cause.code});
    }
  }
  for (const auto& mistake : outside) CHECK_MESSAGE(mistake.second >= 100, mistake.first);
}

TEST_CASE("the diagnosis is in the terminal, the JSON, the report and the JUnit file") {
  const TempFolder folder;
  const std::string scene = quote(sourceFolder() / "scenes/probes/mirror.json") + " --size 96x72";
  const auto audited = nlohmann::json::parse(folder.run("goldrast audit --json -o . " + scene).out);
  CHECK(std::ranges::count(audited.at("hidden"), "depth-test-off") == 1);
  CHECK(fs::exists(folder / "mirror.half-precision.png"));
  Scene drawn = loadScene(sourceFolder() / "scenes/probes/mirror.json", {{}, ImageSize{96, 72}});
  drawn.objects[0].material.shininess = 675;
  writePng(render(drawn), folder / "frame.png");
  const std::string command = "goldrast validate " + scene + " frame.png ";
  const CommandResult text = folder.run(command + "--report r.html --junit j.xml");
  CHECK(text.exitCode == 1);
  for (const std::string& output :
       {text.out, readFile(folder / "r.html"), readFile(folder / "j.xml")})
    checkMentions(output, {"cause: shininess-differs", "shininess is 675, the scene says 600"});
  const auto finding =
      nlohmann::json::parse(folder.run(command + "--json").out).at("diagnosis").at(0);
  CHECK(finding.at("causes") == nlohmann::json::array({"shininess-differs"}));
  CHECK(finding.at("fitted").at("objects[0].material.shininess") == 675);
  checkMentions(finding.at("fix"), {"the scene says 600"});
}

}  // namespace goldrast::test
