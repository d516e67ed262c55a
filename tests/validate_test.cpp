#include <doctest/doctest.h>
#include <fmt/core.h>

#include "support/files.hpp"
#include "support/pictures.hpp"
#include "support/random_scene.hpp"

namespace goldrast::test {
namespace {

Rgba8& pixelAt(Capture& frame, int x, int y) {
  return frame.image.pixels[static_cast<unsigned>(y * frame.image.width + x)];
}

// A square whose left edge and diagonal run exactly through pixel centres.
Scene squareOnCentres(Api api) {
  Scene scene = pixelGrid(api, {16, 16});
  scene.objects = {glowing(makeQuad(), glm::vec3(0.8F))};
  scene.objects[0].world = worldMatrix(glm::vec3(4), glm::vec3(0), {8.5F, 8.5F, 0});
  return scene;
}

struct Driver {
  const char* folder;
  Api api;
  Device device;
};

constexpr std::array<Driver, 5> kDrivers{
    {{"h100-vulkan", Api::Vulkan, Device::Nvidia},
     {"h100-opengl", Api::OpenGL, Device::Nvidia},
     {"lavapipe26-vulkan", Api::Vulkan, Device::Mesa},
     {"llvmpipe22-opengl", Api::OpenGL, Device::Mesa},
     {"swiftshader-vulkan", Api::Vulkan, Device::SwiftShader}}};

Scene corpusScene(const fs::path& frame, Api api) {
  const std::string name = frame.filename().string();
  return loadScene(sharedFolder() / "corpus/scenes" / (name.substr(0, name.find('.')) + ".json"),
                   {api, {}});
}

// Of all changes of one channel of one lit pixel by `codes`, the share that no validator admits.
double shareCaught(std::span<Validator> validators, const Capture& frame, int codes) {
  const std::size_t count = frame.image.pixels.size();
  const Rgba8 background = frame.image.at(0, 0);
  double tried = 0;
  double caught = 0;
  for (const auto channel : {&Rgba8::r, &Rgba8::g, &Rgba8::b}) {
    for (const int change : {-codes, codes}) {
      // Pixels are judged one by one, so all can be changed at once.
      Capture changed = frame;
      for (Rgba8& pixel : changed.image.pixels)
        pixel.*channel = static_cast<std::uint8_t>(pixel.*channel + change);
      std::vector<bool> admitted(count);
      for (Validator& validator : validators) {
        const Verdict verdict = validator.judge(changed);
        for (std::size_t i = 0; i < count; ++i)
          admitted[i] = admitted[i] || verdict.pixels[i] != PixelStatus::Outside;
      }
      for (std::size_t i = 0; i < count; ++i) {
        const Rgba8 pixel = frame.image.pixels[i];
        if (pixel == background || pixel.*channel + change < 0 || pixel.*channel + change > 255)
          continue;
        ++tried;
        caught += admitted[i] ? 0 : 1;
      }
    }
  }
  return caught / tried;
}

// With no device, it takes each one that passes the unchanged frame by default.
void forEachTightness(std::optional<Device> device,
                      const std::function<void(const std::string&, double)>& visit) {
  for (const fs::path& file : filesIn(sharedFolder() / "corpus/frames/h100-vulkan")) {
    if (file.stem() == "slivers" || file.stem() == "fill-rule-ties") continue;
    const Scene scene = corpusScene(file, Api::Vulkan);
    const Capture frame = loadCapture(file);
    std::vector<Validator> validators;
    for (const auto& [name, one] : kNames<Device>) {
      if (device ? one != device : one == Device::Spec) continue;
      Validator validator(scene, {.device = one});
      if (device || validator.judge(frame).outside == 0) validators.push_back(std::move(validator));
    }
    visit(file.stem(), shareCaught(validators, frame, scene.image.samples > 1 ? 3 : 2));
  }
}

}  // namespace

TEST_CASE("the reference's own frames of harsh scenes are legal, for every API") {
  for (unsigned seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    const Scene scene = harshScene(seed);
    CHECK(Validator(scene, {.device = Device::Nvidia})
              .judge({render(scene, {.device = Device::Nvidia})})
              .outside == 0);
    CHECK(Validator(scene).judge({render(scene)}).outside == 0);
  }
}

TEST_CASE("the reference's own frames of painted scenes are legal, and few ranges are vague") {
  double caught = 0;
  double covered = 0;
  for (unsigned seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    const Scene scene = paintedScene(seed);
    Capture frame{render(scene, {.device = Device::Nvidia})};
    Validator validator(scene, {.device = Device::Nvidia});
    const Verdict verdict = validator.judge(frame);
    CHECK(verdict.outside == 0);
    for (Rgba8& pixel : frame.image.pixels) pixel.g ^= 8U;
    const std::size_t uncovered = verdict.pixels.size() - verdict.covered;
    caught += static_cast<double>(validator.judge(frame).outside - uncovered);
    covered += static_cast<double>(verdict.covered);
  }
  CHECK(caught > 0.9 * covered);
}

TEST_CASE("one wrong pixel fails a frame, and is the one that is named") {
  const Scene scene = loadScene(sourceFolder() / "scenes/own-shader.json");
  Validator validator(scene);
  Capture frame{render(scene, {.device = Device::Nvidia})};
  CHECK(validator.judge(frame).outcome == Outcome::Pass);
  CHECK(validator.judge(frame).device == Device::Nvidia);
  pixelAt(frame, 160, 200).g += 3;
  const Verdict verdict = validator.judge(frame);
  CHECK(std::tuple(verdict.outcome, verdict.device, verdict.outside) ==
        std::tuple(Outcome::Fail, Device::Spec, std::size_t{1}));
  CHECK(verdict.pixels[200 * 640 + 160] == PixelStatus::Outside);
}

TEST_CASE("an edge pixel may be either surface, but not a blend, and a seam may not crack") {
  const Scene scene = squareOnCentres(Api::Vulkan);
  Validator validator(scene, {.device = Device::Spec});
  const auto outcomeWith = [&](int x, int y, std::uint8_t grey) {
    Capture frame{render(scene)};
    pixelAt(frame, x, y) = {grey, grey, grey, 255};
    return validator.judge(frame).outcome;
  };
  CHECK(outcomeWith(4, 8, 0) == Outcome::Pass);
  CHECK(outcomeWith(4, 8, 204) == Outcome::Pass);
  CHECK(outcomeWith(4, 8, 100) == Outcome::Fail);
  CHECK(outcomeWith(8, 8, 0) == Outcome::Fail);
}

TEST_CASE("another tie rule passes only as Vulkan's spec, and fails in Direct3D") {
  const Capture bottomLeft{render(squareOnCentres(Api::OpenGL))};
  const Verdict verdict = Validator(squareOnCentres(Api::Vulkan)).judge(bottomLeft);
  CHECK(std::tuple(verdict.outcome, verdict.doubt, verdict.device) ==
        std::tuple(Outcome::Inconclusive, Doubt::OnlySpecAllows, Device::Spec));
  checkMentions(describe(verdict), {"--device spec accepts it"});
  CHECK(validate(squareOnCentres(Api::Vulkan), bottomLeft, {Device::Spec}).outcome ==
        Outcome::Pass);
  CHECK(Validator(squareOnCentres(Api::D3D11)).judge(bottomLeft).outcome == Outcome::Fail);
}

TEST_CASE("a frame with many undefined pixels is inconclusive") {
  Scene scene;
  scene.image.size = {64, 64};
  scene.lights = {DirectionalLight{.toLight = {1, 0, 0.2F, 0}}};
  scene.objects = {
      {.mesh = makeSphere(),
       .material = {.model = LightingModel::Phong, .specular = Color(0.2F), .shininess = 0}}};
  const Verdict verdict = Validator(scene).judge({render(scene)});
  CHECK(verdict.outcome == Outcome::Inconclusive);
  CHECK(verdict.unjudged > verdict.covered / 20);
  CHECK(verdict.unjudged < verdict.covered / 2);
}

TEST_CASE("an empty frame does not pass where floats cannot place the triangles") {
  Scene scene;
  scene.image.size = {64, 48};
  const Capture empty{render(scene)};
  scene.camera.view = LookAt{{1e5F, 0, 1e5F + 3}, {1e5F, 0, 1e5F}};
  scene.objects = {{makeSphere({16, 8}), worldMatrix(glm::vec3(1), glm::vec3(0), {1e5F, 0, 1e5F})}};
  CHECK(Validator(scene).judge(empty).outcome != Outcome::Pass);
}

TEST_CASE("a float buffer is judged as floats, whatever its pitch and row order") {
  const Scene scene = loadScene(sourceFolder() / "scenes/own-shader.json");
  const std::vector<glm::vec4> colors = renderFloats(scene).pixels;
  std::vector<glm::vec4> buffer(std::size_t{643} * 400);
  for (std::size_t i = 0; i < colors.size(); ++i)
    buffer[(399 - i / 640) * 643 + i % 640] = colors[i];
  const RawLayout layout{scene.image.size, RawFormat::Rgba32f, 643 * sizeof(glm::vec4),
                         RowOrder::BottomFirst};
  Validator validator(scene, {.device = Device::Nvidia});
  CHECK(validator.judge(captureFromBuffer(std::as_bytes(std::span(buffer)), layout)).outcome ==
        Outcome::Pass);
  buffer[200 * 643 + 160].b += 0.25F / 255;
  buffer[0].r = std::nanf("");
  CHECK(validator.judge(captureFromBuffer(std::as_bytes(std::span(buffer)), layout)).outside == 2);
}

TEST_CASE("legal values are the same on every back end") {
  for (unsigned seed = 0; seed < 6; ++seed) {
    const Scene scene = harshScene(seed);
    Validator widest(scene);
    Validator scalar(scene, {.device = {}, .backend = Backend::Scalar, .threads = 1});
    for (int x = 0; x < 60; ++x) {
      const auto ranges = [&](Validator& validator) {
        return validator.legalValues(x, 40, Device::Mesa, Precision::Float).ranges;
      };
      CHECK(std::ranges::equal(ranges(widest), ranges(scalar),
                               [](const ColorRange& a, const ColorRange& b) {
                                 return a.low == b.low && a.high == b.high;
                               }));
    }
  }
}

TEST_CASE("an explanation's terms add up to the pixel") {
  const Scene scene = loadScene(sourceFolder() / "scenes/own-shader.json");
  const Explanation explanation = Validator(scene).explain(160, 200, Device::Nvidia);
  REQUIRE(explanation.candidates.size() == 1);
  const Candidate& candidate = explanation.candidates[0];
  float red = 0;
  std::string names;
  for (const Term& term : candidate.terms) {
    names += term.name + " ";
    if (term.name == "ambient" || term.name == "diffuse" || term.name == "specular")
      red += term.value[0];
  }
  checkMentions(names, {"N ", "L ", "V ", "H ", "d ", "s "});
  CHECK(red == doctest::Approx(candidate.color.r));
  CHECK(red == doctest::Approx(renderFloats(scene).pixels[200 * 640 + 160].r).epsilon(1e-3));
  CHECK((candidate.sure && candidate.object == 0 && !explanation.backgroundMayShow));
}

TEST_CASE("an exported scene draws the same picture") {
  for (unsigned seed = 0; seed < 10; ++seed) {
    const TempFolder folder;
    const Scene scene = seed % 2 == 0 ? randomScene(seed) : paintedScene(seed);
    exportScene(scene, folder / "");
    CHECK(pixelsApart(render(loadScene(folder / "scene.json")), render(scene), 1) <= 2);
  }
}

TEST_CASE("the NVIDIA frames of the project's scenes are legal") {
  for (const fs::path& file : filesIn(sourceFolder() / "tests/frames/nvidia")) {
    INFO(file.string());
    const Capture frame = loadCapture(file);
    const Scene scene = loadScene((sourceFolder() / "scenes" / file.stem().stem()).concat(".json"),
                                  {file.stem().extension() == ".opengl" ? Api::OpenGL : Api::Vulkan,
                                   ImageSize{frame.image.width, frame.image.height}});
    const Verdict verdict = Validator(scene).judge(frame);
    CHECK(std::tuple(verdict.outcome, verdict.device) == std::tuple(Outcome::Pass, Device::Nvidia));
  }
}

TEST_CASE("every correct frame of the corpus passes") {
  NEEDS_SHARED_FILES();
  for (const Driver& driver : kDrivers) {
    for (const fs::path& file : filesIn(sharedFolder() / "corpus/frames" / driver.folder)) {
      INFO(file.string());
      const Scene scene = corpusScene(file, driver.api);
      for (const std::optional<Device> device :
           {std::optional<Device>(), std::optional(driver.device), std::optional(Device::Spec)}) {
        const Verdict verdict = Validator(scene, {.device = device}).judge(loadCapture(file));
        CHECK(verdict.outcome == Outcome::Pass);
        CHECK(verdict.unjudged <= verdict.pixels.size() / 1000);
      }
    }
  }
}

TEST_CASE("every faulty frame of the corpus fails") {
  NEEDS_SHARED_FILES();
  for (const fs::path& file : filesIn(sharedFolder() / "corpus/faults")) {
    CHECK_MESSAGE(
        Validator(corpusScene(file, Api::Vulkan)).judge(loadCapture(file)).outcome == Outcome::Fail,
        file.string());
  }
}

TEST_CASE("one frame, as many tools save it, passes") {
  NEEDS_SHARED_FILES();
  Validator validator(loadScene(sharedFolder() / "corpus/scenes/cube-per-vertex.json"));
  for (const fs::path& file : filesIn(sharedFolder() / "inputs/frames")) {
    CHECK_MESSAGE(validator.judge(loadCapture(file)).outcome == Outcome::Pass, file.string());
  }
}

TEST_CASE("as NVIDIA, 99% of small changes to one pixel are caught") {
  NEEDS_SHARED_FILES();
  forEachTightness(Device::Nvidia, [](const std::string& scene, double share) {
    CHECK_MESSAGE(share >= 0.99, scene);
  });
}

// It prints the table of docs/validation.md.
TEST_CASE("tightness of each device") {
  SKIP_IF_SANITIZED();
  NEEDS_SHARED_FILES();
  std::vector<std::optional<Device>> devices{std::nullopt};
  for (const auto& [name, device] : kNames<Device>) devices.emplace_back(device);
  for (const std::optional<Device> device : devices) {
    std::vector<std::pair<double, std::string>> shares;
    forEachTightness(
        device, [&](const std::string& scene, double share) { shares.emplace_back(share, scene); });
    std::ranges::sort(shares);
    const double median = shares[shares.size() / 2].first;
    fmt::print("{}: median {:.2f}%, worst {:.2f}% on {}, then {:.2f}% on {}\n",
               device ? nameOf(*device) : "default", 100 * median, 100 * shares[0].first,
               shares[0].second, 100 * shares[1].first, shares[1].second);
    CHECK(median > (device == Device::Spec ? 0.9 : 0.99));
  }
}

TEST_CASE("a floor too wide for floats to place makes no correct frame fail") {
  Scene scene;
  scene.image.size = {40, 30};
  for (const float width : {1e4F, 1e7F, 1e10F, 1e20F}) {
    const std::vector<glm::vec3> corners{{-1, -1, 0}, {1, -1, 0},  {0, -1, -width},
                                         {1, -1, 0},  {-1, -1, 0}, {0, -1, width}};
    scene.objects = {glowing(Mesh(corners), {1, 0, 0})};
    const Image image = render(scene);
    CHECK(pixelsCovered(image) > 20);
    CHECK(validate(scene, {image}).outside == 0);
  }
}

}  // namespace goldrast::test
