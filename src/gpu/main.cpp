// goldrast-gpu
#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "cli/output_names.hpp"
#include "cli/program.hpp"
#include "cli/timing.hpp"
#include "gpu/runner.hpp"

namespace goldrast::gpu {
namespace {

struct Arguments {
  std::string scene;
  std::optional<std::string> output;
  SceneOverrides overrides;
  std::string adapter;
  bool listAdapters = false;
  ShaderLanguage language = ShaderLanguage::Glsl;
  std::optional<int> frames;
  bool json = false;
};

// Vulkan can follow the rules of Direct3D too.
Api driverFor(Api api) { return api == Api::OpenGL ? Api::OpenGL : Api::Vulkan; }

std::unique_ptr<Driver> open(Api api) {
  return driverFor(api) == Api::OpenGL ? openOpenGl() : openVulkan();
}

cli::ExitCode listAdapters(std::optional<Api> only) {
  cli::ExitCode exitCode = cli::ExitCode::Done;
  for (const Api api : {Api::OpenGL, Api::Vulkan}) {
    if (only && driverFor(*only) != api) continue;
    try {
      fmt::print("--api {}\n{}\n", nameOf(api), describe(open(api)->adapters()));
    } catch (const Error& error) {
      exitCode = cli::reportError(error);
    }
  }
  return exitCode;
}

Image readImage(Runner& runner, const ImageSettings& settings) {
  Image image{settings.size.width, settings.size.height, settings.alpha, {}};
  image.pixels.resize(static_cast<unsigned>(image.width * image.height));
  runner.readBack(image.pixels);
  if (!settings.alpha) {
    for (Rgba8& pixel : image.pixels) pixel.a = 255;
  }
  return image;
}

// Nothing in the APIs is an error about a frame with nothing in it, but it is seldom meant.
void warnIfBlank(const Image& image, const Scene& scene) {
  const Rgba8 first = image.pixels.front();
  const auto isBlank = [&](Rgba8 pixel) {
    return pixel == first || (pixel.r | pixel.g | pixel.b) == 0;
  };
  if (scene.objects.empty() || !std::ranges::all_of(image.pixels, isBlank)) return;
  cli::warn(scene.shader ? "the frame is one colour, or that and black; check the shader's "
                           "\"vectors\" and what its uniforms are bound to"
                         : "the frame is one colour, or that and black; check the camera, the "
                           "lights and the culling");
}

void printResult(const Arguments& arguments, Api api, const Adapter& adapter,
                 const std::string& picture, const std::optional<cli::Timing>& timing) {
  if (!arguments.json) {
    fmt::print("{}: {}{}, {}\n", picture.empty() ? arguments.scene : picture,
               timing ? describe(*timing) + "; " : "", adapter.name, adapter.driver);
    return;
  }
  nlohmann::ordered_json result{{"scene", arguments.scene},
                                {"api", nameOf(api)},
                                {"adapter", adapter.name},
                                {"driver", adapter.driver}};
  if (!picture.empty()) result["output"] = picture;
  if (timing) addTo(result, *timing);
  cli::printJson(result);
}

void drawScene(const Arguments& arguments) {
  if (arguments.scene.empty()) throw CLI::RequiredError("SCENE");
  std::filesystem::path picture;
  if (arguments.output || !arguments.frames) {
    picture = cli::OutputNames({arguments.scene},
                               {.output = arguments.output.value_or(cli::kDefaultOutput)})
                  .picture(0, 0);
  }
  if (picture.extension() == ".exr") throw Error(picture.string() + ": expected a .png file");
  Scene scene = loadScene(arguments.scene, arguments.overrides);
  cli::warnAbout(scene);
  const DrawList list = makeDrawList(scene, arguments.language);
  for (const std::string& warning : list.warnings) cli::warn(warning);
  for (const Program& program : list.programs)
    scene.sources.insert(scene.sources.end(), program.includes.begin(), program.includes.end());

  const std::unique_ptr<Driver> driver = open(scene.api);
  const std::size_t adapter = chooseAdapter(driver->adapters(), arguments.adapter);
  const std::unique_ptr<Runner> runner = driver->load(adapter, list);
  std::optional<cli::Timing> timing;
  if (arguments.frames) {
    timing = cli::timeFrames(*arguments.frames, [&] { runner->drawFrame(); });
  } else {
    runner->drawFrame();
  }
  const Image image = readImage(*runner, scene.image);
  warnIfBlank(image, scene);
  if (!picture.empty()) writePng(image, picture, scene.sources);
  printResult(arguments, scene.api, driver->adapters()[adapter], picture.string(), timing);
}

void define(CLI::App& app, cli::ExitCode& exitCode) {
  const auto arguments = std::make_shared<Arguments>();
  app.name("goldrast-gpu");
  app.description("Draws a goldrast scene on a real OpenGL or Vulkan driver, with no window.");
  app.add_option("SCENE", arguments->scene, "A scene file or a mesh")->type_name("");
  app.add_option("-o,--output", arguments->output,
                 "A .png file or a folder (default: out/, or none with --frames)")
      ->type_name("FILE|DIR");
  cli::addSceneFlags(app, arguments->overrides);
  app.add_option("--adapter", arguments->adapter,
                 "Its number, or part of its name (default: the first GPU)");
  app.add_flag("--list-adapters", arguments->listAdapters, "List them, and draw nothing");
  cli::addEnumFlag<ShaderLanguage>(app, "--language", arguments->language,
                                   "Which built-in shaders to run (default: glsl)");
  app.add_option("--frames", arguments->frames, "Time this many frames")
      ->check(CLI::Range(1, cli::kMaxFrames));
  app.add_flag("--json", arguments->json, "Print the result as one JSON object");
  cli::addExamples(app, {"goldrast-gpu scene.json --api vulkan -o frame.png",
                         "goldrast-gpu scene.json --api opengl --adapter llvmpipe --frames 30"});
  app.callback([arguments, &exitCode] {
    if (arguments->listAdapters) {
      exitCode = listAdapters(arguments->overrides.api);
    } else {
      drawScene(*arguments);
    }
  });
}

}  // namespace
}  // namespace goldrast::gpu

int main(int argc, char** argv) {
  return goldrast::cli::runProgram(argc, argv, goldrast::gpu::define);
}
