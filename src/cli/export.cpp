// goldrast export
#include <fmt/core.h>

#include <memory>

#include "cli/commands.hpp"

namespace goldrast::cli {

void addExportCommand(CLI::App& app, ExitCode& /*exitCode*/) {
  struct Arguments {
    std::string scene, folder;
    SceneOverrides overrides;
  };
  const auto arguments = std::make_shared<Arguments>();
  CLI::App& command = *app.add_subcommand(
      "export", "Write a scene's triangles, matrices and constants, for your own engine");
  command.add_option("SCENE", arguments->scene, "A scene file or a mesh")
      ->required()
      ->type_name("");
  command.add_option("-o,--output", arguments->folder, "The folder to write")
      ->required()
      ->type_name("DIR");
  addSceneFlags(command, arguments->overrides);
  addExamples(command, {"goldrast export scene.json --api vulkan -o exported/"});
  command.callback([arguments] {
    const Scene scene = loadScene(arguments->scene, arguments->overrides);
    warnAbout(scene);
    for (const auto& file : exportScene(scene, arguments->folder))
      fmt::print("{}\n", file.string());
  });
}

}  // namespace goldrast::cli
