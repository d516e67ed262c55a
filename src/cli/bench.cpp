// goldrast bench
#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/timing.hpp"

namespace goldrast::cli {
namespace {

struct Arguments {
  std::vector<std::string> inputs;
  int frames = 30;
  bool json = false;
  SceneOverrides overrides;
  RenderOptions options;
};

void bench(const std::string& input, const Arguments& arguments) {
  const Scene scene = loadScene(input, arguments.overrides);
  warnAbout(scene);
  std::size_t triangles = 0;
  for (const Object& object : scene.objects) triangles += object.mesh.triangleCount();

  Renderer renderer(arguments.options);
  Image image;
  const Timing timing = timeFrames(arguments.frames, [&] { renderer.render(scene, image); });

  if (!arguments.json) {
    fmt::print("{}: {}; {}x{}, {} triangles, {}, {} threads\n", input, describe(timing),
               image.width, image.height, triangles, nameOf(renderer.backend()),
               renderer.threads());
    return;
  }
  nlohmann::ordered_json result{{"scene", input},
                                {"width", image.width},
                                {"height", image.height},
                                {"triangles", triangles},
                                {"backend", nameOf(renderer.backend())},
                                {"threads", renderer.threads()}};
  addTo(result, timing);
  printJson(result);
}

}  // namespace

void addBenchCommand(CLI::App& app, ExitCode& exitCode) {
  const auto arguments = std::make_shared<Arguments>();
  CLI::App& command =
      *app.add_subcommand("bench", "Time frames, from the vertex transform to the 8-bit image");
  command.add_option("SCENE", arguments->inputs, "Scene files or meshes")
      ->required()
      ->type_name("");
  command.add_option("--frames", arguments->frames, "How many to time (default: 30)")
      ->check(CLI::Range(1, kMaxFrames));
  command.add_flag("--json", arguments->json, "Print one JSON object a scene");
  addSceneFlags(command, arguments->overrides);
  addRenderFlags(command, arguments->options);
  addExamples(command, {"goldrast bench scene.json --frames 100",
                        "goldrast bench scene.json --backend scalar --threads 1 --json"});
  command.callback([arguments, &exitCode] {
    for (const std::string& input : arguments->inputs) {
      try {
        bench(input, *arguments);
      } catch (const std::exception& error) {
        exitCode = reportError(error, input);
      }
    }
  });
}

}  // namespace goldrast::cli
