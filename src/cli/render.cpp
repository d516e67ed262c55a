// goldrast render
#include <fmt/core.h>

#include <filesystem>
#include <memory>
#include <set>

#include "cli/commands.hpp"

namespace goldrast::cli {
namespace {

namespace fs = std::filesystem;

struct Arguments {
  std::vector<std::string> inputs;
  std::string output = kDefaultOutput;
  SceneOverrides overrides;
  RenderOptions options;
};

ExitCode renderAll(const Arguments& arguments) {
  const std::vector<fs::path> inputs(arguments.inputs.begin(), arguments.inputs.end());
  const std::vector<fs::path> pictures = picturePaths(inputs, arguments.output);
  std::set<fs::path> realInputs;
  for (const fs::path& input : inputs) {
    std::error_code missing;
    realInputs.insert(fs::canonical(input, missing));
  }
  Renderer renderer(arguments.options);
  Image image;
  ExitCode exitCode = ExitCode::Done;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    try {
      Scene scene = loadScene(inputs[i], arguments.overrides);
      renderer.render(scene, image);
      if (realInputs.contains(fs::weakly_canonical(pictures[i])))
        scene.sources.push_back(pictures[i]);
      writePng(image, pictures[i], scene.sources);
      fmt::print("{}\n", pictures[i].string());
    } catch (const std::exception& error) {
      exitCode = reportError(error);
    }
  }
  return exitCode;
}

}  // namespace

void addRenderCommand(CLI::App& app, ExitCode& exitCode) {
  const auto arguments = std::make_shared<Arguments>();
  CLI::App& command = *app.add_subcommand("render", "Draw scenes or meshes as PNG files");
  command.add_option("INPUT", arguments->inputs, "Scene files, or meshes to frame and light")
      ->required()
      ->type_name("");
  command.add_option("-o,--output", arguments->output, "A .png file or a folder (default: out/)")
      ->type_name("FILE|DIR");
  addSceneFlags(command, arguments->overrides);
  addRenderFlags(command, arguments->options);
  command.footer(
      "Examples:\n"
      "  goldrast render teapot.obj\n"
      "  goldrast render scene.json --api vulkan --device nvidia -o frame.png");
  command.callback([arguments, &exitCode] { exitCode = renderAll(*arguments); });
}

}  // namespace goldrast::cli
