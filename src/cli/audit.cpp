// goldrast audit
#include <fmt/format.h>

#include <map>
#include <memory>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/output_names.hpp"
#include "cli/protected_files.hpp"

namespace goldrast::cli {
namespace {

struct Arguments {
  std::vector<std::string> scenes;
  bool json = false;
  std::string pictures;
  SceneOverrides overrides;
  ValidateOptions options;
};

void printAsJson(const std::string& scene, const std::vector<Exposure>& exposures) {
  using Json = nlohmann::ordered_json;
  Json result{{"scene", scene}, {"revealed", Json::array()}, {"hidden", Json::array()}};
  for (const auto& [cause, outside, sameAs] : exposures) {
    result[outside > 0 ? "revealed" : "hidden"].push_back(cause.name);
    result["mistakes"].push_back({{"name", cause.name},
                                  {"outside", outside},
                                  {"same_as", sameAs ? Json(*sameAs) : Json()},
                                  {"problem", cause.problem},
                                  {"fix", cause.fix},
                                  {"code", cause.code},
                                  {"scene_edit", cause.edit}});
  }
  printJson(result);
}

void printText(const std::string& scene, const std::vector<Exposure>& exposures) {
  const auto hidden = std::ranges::count(exposures, std::size_t{0}, &Exposure::outside);
  fmt::print("{} reveals {} of {} mistakes\n", scene, std::ssize(exposures) - hidden,
             exposures.size());
  for (const auto& [cause, outside, sameAs] : exposures) {
    if (outside == 0) continue;
    fmt::print("  reveals  {:<30}{:>8} pixels{}{}\n", cause.name, outside,
               cause.factor ? fmt::format(", at {} times", *cause.factor) : "",
               sameAs ? ", and looks just like " + *sameAs : "");
  }
  for (const Exposure& exposure : exposures) {
    if (exposure.outside == 0) fmt::print("  hides    {}\n", exposure.cause.name);
  }
}

std::vector<Exposure> auditScene(const std::string& name, const std::filesystem::path& picture,
                                 const Arguments& arguments, const ProtectedFiles& files) {
  const Scene scene = loadScene(name, arguments.overrides);
  return audit(scene, arguments.options, [&](const Exposure& exposure, const Image& image) {
    if (arguments.pictures.empty() || exposure.outside == 0) return;
    files.write(std::filesystem::path(picture).replace_extension(exposure.cause.name + ".png"),
                encodePng(image), scene);
  });
}

ExitCode auditAll(const Arguments& arguments) {
  ExitCode exitCode = ExitCode::Done;
  std::map<std::string, std::size_t> outsideInAll;
  const OutputNames names({arguments.scenes.begin(), arguments.scenes.end()},
                          {.output = arguments.pictures + "/"});
  ProtectedFiles files;
  if (!arguments.pictures.empty() && arguments.scenes.size() > 1) {
    for (const std::string& name : arguments.scenes) files.add(name, arguments.overrides);
  }
  for (std::size_t i = 0; const std::string& name : arguments.scenes) {
    try {
      const std::vector<Exposure> exposures =
          auditScene(name, names.picture(i++, 0), arguments, files);
      (arguments.json ? printAsJson : printText)(name, exposures);
      for (const Exposure& exposure : exposures)
        outsideInAll[exposure.cause.name] += exposure.outside;
    } catch (const std::exception& error) {
      exitCode = reportError(error, name);
    }
  }
  if (arguments.json || arguments.scenes.size() == 1 || exitCode != ExitCode::Done) return exitCode;
  std::vector<std::string> hidden;
  for (const auto& [name, outside] : outsideInAll) {
    if (outside == 0) hidden.push_back(name);
  }
  fmt::print("together they hide {}{}\n", hidden.empty() ? "nothing" : "", fmt::join(hidden, ", "));
  return exitCode;
}

}  // namespace

void addAuditCommand(CLI::App& app, ExitCode& exitCode) {
  const auto arguments = std::make_shared<Arguments>();
  CLI::App& command = *app.add_subcommand(
      "audit", "List the mistakes that a scene would reveal, and those that it would hide");
  command.add_option("SCENE", arguments->scenes, "Scene files")->required()->type_name("");
  command.add_flag("--json", arguments->json, "Print one JSON object a scene");
  command
      .add_option("-o,--output", arguments->pictures,
                  "Also write a picture of each mistake that shows")
      ->type_name("DIR");
  addSceneFlags(command, arguments->overrides);
  addValidateFlags(command, arguments->options);
  addExamples(command, {"goldrast audit scene.json", "goldrast audit probes/*.json -o mistakes/"});
  command.callback([arguments, &exitCode] { exitCode = auditAll(*arguments); });
}

}  // namespace goldrast::cli
