// goldrast-gpu with its own shaders.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "gpu/mesa.hpp"

namespace goldrast::test {
namespace {

// A row of tori, one for each model and shading rate that the lights allow, over a floor.
fs::path writeSampler(const TempFolder& folder, std::string_view settings, bool oneSun) {
  std::vector<std::string> objects{
      R"({"shape": "quad", "scale": 9, "rotate": [-90, 0, 0], "translate": [0, -4, 0], "cull": "none"})"};
  for (int model = 0; model < (oneSun ? 3 : 2); ++model) {
    for (int shading = 0; shading < 3; ++shading) {
      objects.push_back(fmt::format(
          R"({{"shape": "torus", "segments": [14, 9], "scale": [1, 1.4, 0.9], "rotate": [50, 10, 5], "translate": [{}, {}, 0],
              "cull": "{}", "material": {{"model": "{}", "shading": "{}", "emissive": [0.1, 0, 0], "diffuse": [0.2, 0.5, 0.7, 0.5],
              "specular": [0.6, 0.5, 0.4], "shininess": 9.5}}}})",
          2.1 * (shading - 1), 2.1 * (model - 1), model == 1 ? "front" : "back",
          nameOf(static_cast<LightingModel>(model)), nameOf(static_cast<Shading>(shading))));
    }
  }
  const std::string_view lamps =
      R"(, {"position": [-2, 3, 4], "attenuation": [1, 0.1, 0.02]}, {"position": [3, -1, 2], "color": [0.3, 0.2, 0.1]})";
  return folder.write(
      "sampler.json",
      fmt::format(
          R"({{{}, "camera": {{"eye": [1, 1, 9]}}, "lights": [{{"to_light": [1, 2, 3, 1]}}{}], "objects": [{}]}})",
          settings, oneSun ? "" : lamps, fmt::join(objects, ",")));
}

constexpr std::string_view kPlain = R"("image": {"width": 240, "height": 201, "alpha": true})";
constexpr std::string_view kMsaaSrgb =
    R"("image": {"width": 240, "height": 201, "samples": 4, "encoding": "srgb"})";

void checkCorpusOn(Api api, const std::string& driver) {
  for (const fs::path& scene : filesIn(sharedFolder() / "corpus/scenes")) {
    const fs::path frame =
        (sharedFolder() / "corpus/frames" / driver / scene.stem()).concat(".png");
    INFO(frame.string());
    if (scene.stem() == "msaa8") continue;  // Debian's Mesa lacks it.
    CHECK(pixelsApart(drawOnMesa(scene, api), readPng(frame), 1) <= 12);
  }
}

}  // namespace

TEST_CASE("the GLSL and HLSL shaders agree with the reference for every model and shading rate") {
  const TempFolder folder;
  for (const bool oneSun : {true, false}) {
    const fs::path scene = writeSampler(folder, kPlain, oneSun);
    for (const Api api : kGpuApis) {
      for (const std::string language : {"glsl", "hlsl"}) {
        INFO(nameOf(api), " ", language);
        CHECK(pixelsApart(drawOnMesa(scene, api, "--language " + language),
                          referenceFor(scene, api), 1) <= 8);
      }
    }
  }
}

TEST_CASE("MSAA, sRGB, the depth test and Direct3D 9's pixel centre reach the driver") {
  const TempFolder folder;
  for (const Api api : {Api::OpenGL, Api::Vulkan, Api::D3D9}) {
    INFO(nameOf(api));
    // Each sample is rounded to a code, and then their mean is.
    fs::path scene = writeSampler(folder, kMsaaSrgb, false);
    CHECK(pixelsApart(drawOnMesa(scene, api), referenceFor(scene, api), 2) <= 8);
    scene = writeSampler(folder, std::string(kPlain) + R"(, "depth_test": "greater")", false);
    CHECK(pixelsApart(drawOnMesa(scene, api), referenceFor(scene, api), 1) <= 8);
  }
}

TEST_CASE("the corpus on OpenGL is within 12 pixels of llvmpipe's frames") {
  NEEDS_SHARED_FILES();
  checkCorpusOn(Api::OpenGL, "llvmpipe22-opengl");
}

TEST_CASE("the corpus on Vulkan is within 12 pixels of lavapipe's frames") {
  NEEDS_SHARED_FILES();
  checkCorpusOn(Api::Vulkan, "lavapipe26-vulkan");
}

TEST_CASE("the Vulkan validation layer is silent") {
  const TempFolder folder;
  for (const fs::path& scene :
       {writeSampler(folder, kMsaaSrgb, true), sourceFolder() / "scenes/xna-specular.json",
        sourceFolder() / "scenes/own-shader.json", sourceFolder() / "scenes/probes/texture.json",
        folder.write("empty.json", "{}")}) {
    const CommandResult outcome =
        runOnMesa(folder, scene, Api::Vulkan, "--frames 2 --json",
                  "VK_LOADER_DEBUG=layer VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation "
                  "VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT");
    CHECK(outcome.exitCode == 0);
    checkMentions(outcome.err, {"Insert instance layer \"VK_LAYER_KHRONOS_validation\""});
    CHECK_MESSAGE(nlohmann::json::accept(outcome.out), outcome.out);  // The layer prints to stdout.
  }
}

TEST_CASE("the output names the driver, and --frames gives a time") {
  const TempFolder folder;
  const fs::path scene = sourceFolder() / "scenes/cube-point.json";
  checkMentions(folder.run("goldrast-gpu --list-adapters").out,
                {"--api opengl", "--api vulkan", "llvmpipe"});
  for (const Api api : kGpuApis) {
    const auto result =
        nlohmann::json::parse(runOnMesa(folder, scene, api, "--frames 3 --json").out);
    checkMentions(result.at("driver"), {"Mesa"});
    CHECK(result.at("median_ms") > 0);
  }
}

TEST_CASE("no driver, no such adapter and too many samples exit with 2 and say what to do") {
  const TempFolder folder;
  const fs::path scene = folder.write("a.json", R"({"image": {"samples": 2}})");
  const auto checkRefused = [&](const CommandResult& outcome,
                                std::initializer_list<std::string_view> parts) {
    CHECK(outcome.exitCode == 2);
    checkMentions(outcome.err, parts);
    CHECK(!fs::exists(folder / "frame.png"));
  };
  checkRefused(runOnMesa(folder, scene, Api::Vulkan, "", "VK_DRIVER_FILES=none.json"),
               {"no driver", "mesa-vulkan-drivers"});
  checkRefused(
      runOnMesa(folder, scene, Api::OpenGL, "", "__EGL_VENDOR_LIBRARY_FILENAMES=none.json"),
      {"no driver", "libegl-mesa0"});
  checkRefused(folder.run("goldrast-gpu a.json --adapter abacus"), {"abacus", "llvmpipe"});
  for (const Api api : kGpuApis) checkRefused(runOnMesa(folder, scene, api), {"2 samples", "1, 4"});
}

}  // namespace goldrast::test
