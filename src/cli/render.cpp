// goldrast render
#include <memory>

#include "cli/batch.hpp"
#include "cli/commands.hpp"

namespace goldrast::cli {
namespace {

constexpr int kMaxTurns = 100'000;

void addMapsFlag(CLI::App& command, std::vector<MapKind>& maps) {
  const auto store = [&maps](const std::vector<std::string>& names) {
    for (const auto& [name, kind] : kNames<MapKind>) {
      if (std::ranges::count(names, name) > 0) maps.push_back(kind);
    }
  };
  command
      .add_option_function<std::vector<std::string>>("--maps", store,
                                                     "Also write these as .npy, with previews")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->type_name("")
      ->check(CLI::IsMember(namesOf<MapKind>()));
}

}  // namespace

void addRenderCommand(CLI::App& app, ExitCode& exitCode) {
  const auto request = std::make_shared<BatchRequest>();
  const auto inputs = std::make_shared<std::vector<std::string>>();
  CLI::App& command = *app.add_subcommand("render", "Draw scenes or models");
  command.add_option("INPUT", *inputs, "Scene files, or models to frame and light")
      ->required()
      ->type_name("");
  command
      .add_option("-o,--output", request->outputs.output,
                  "A .png, .bmp, .tga, .jpg or .exr file, or a folder (default: out/)")
      ->type_name("FILE|DIR");
  addEnumFlag<PictureFormat>(command, "--format", request->outputs.format,
                             "Of the pictures in a folder (default: png)");
  addMapsFlag(command, request->outputs.maps);
  command.add_option("--turntable", request->outputs.turns, "Draw this many frames of one turn")
      ->type_name("N")
      ->check(CLI::Range(1, kMaxTurns));
  command.add_flag("--transparent", request->transparent, "Leave the background transparent");
  addSceneFlags(command, request->overrides);
  addRenderFlags(command, request->options);
  addExamples(command, {"goldrast render teapot.obj",
                        "goldrast render models/*.glb --size 256x256 --transparent -o thumbnails/",
                        "goldrast render part.stl --up z --turntable 36 --maps depth,normal,id",
                        "goldrast render scene.json --api vulkan --device nvidia -o frame.png"});
  command.callback([request, inputs, &exitCode] {
    request->inputs.assign(inputs->begin(), inputs->end());
    request->overrides.forTurntable = request->outputs.turns.has_value();
    exitCode = renderBatch(*request);
  });
}

}  // namespace goldrast::cli
