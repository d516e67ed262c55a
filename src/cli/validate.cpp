// goldrast validate
#include <fmt/format.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/load.hpp"
#include "cli/timing.hpp"
#include "report/html.hpp"
#include "report/json.hpp"
#include "report/junit.hpp"

namespace goldrast::cli {
namespace {

struct Arguments {
  std::string scene;
  std::vector<std::string> frames;
  bool json = false;
  std::string report, junit;
  SceneOverrides overrides;
  ValidateOptions options;
  FrameFlags frameFlags;
};

Verdict judge(Validator& validator, const Capture& frame, const std::string& name) {
  try {
    return validator.judge(frame);
  } catch (const Error& error) {
    throw Error(name + ": " + error.what());
  }
}

ExitCode validateAll(const Arguments& arguments) {
  Validator validator(loadInput(arguments.scene, arguments.overrides), arguments.options);
  warnAbout(validator.scene());
  report::HtmlPage page(arguments.scene);
  std::vector<report::TestCase> cases;
  ExitCode exitCode = ExitCode::Done;
  for (const std::string& name : arguments.frames) {
    try {
      const Capture frame = arguments.frameFlags.load(name, validator.scene().image.size);
      const Verdict verdict = judge(validator, frame, name);
      const std::string summary = describe(verdict);
      const Diagnosis diagnosis = diagnose(validator.scene(), frame, verdict, arguments.options);
      const std::vector<report::Paragraph> words = report::describe(diagnosis, verdict.outcome);
      if (arguments.json) printJson(report::jsonOf(name, verdict, diagnosis));
      if (!arguments.json) fmt::print("{}: {}", name, describe(verdict, diagnosis));
      if (!arguments.report.empty())
        page.addVerdict(name, summary, words, frame, verdict, validator);
      cases.push_back({name, verdict.outcome, summary, report::asText(words)});
      if (verdict.outcome != Outcome::Pass) exitCode = std::max(exitCode, ExitCode::Mismatch);
    } catch (const std::exception& error) {
      exitCode = reportError(error, name);
      page.addError(name, error.what());
      cases.push_back({name, std::nullopt, error.what(), ""});
    }
  }
  std::vector<std::filesystem::path> inputs = validator.scene().sources;
  inputs.insert(inputs.end(), arguments.frames.begin(), arguments.frames.end());
  if (!arguments.junit.empty())
    writeFile(arguments.junit, report::junitXml(arguments.scene, cases), inputs);
  if (!arguments.report.empty()) writeFile(arguments.report, page.html(), inputs);
  return exitCode;
}

}  // namespace

void addValidateCommand(CLI::App& app, ExitCode& exitCode) {
  const auto arguments = std::make_shared<Arguments>();
  CLI::App& command = *app.add_subcommand(
      "validate", "Check that a correct GPU may draw a frame, and name the mistake if not");
  command.add_option("SCENE", arguments->scene, "What the frames should show")
      ->required()
      ->type_name("");
  command.add_option("FRAME", arguments->frames, "PNG, BMP, TGA, PPM, EXR or PFM files")
      ->required()
      ->type_name("");
  command.add_flag("--json", arguments->json, "Print one JSON object a frame");
  addFileFlag(command, "--report", arguments->report, ".html",
              "Write a page that shows the frames");
  addFileFlag(command, "--junit", arguments->junit, ".xml", "Write the results for a CI system");
  addSceneFlags(command, arguments->overrides);
  addValidateFlags(command, arguments->options);
  arguments->frameFlags.addTo(command);
  addExamples(command,
              {"goldrast validate scene.json frame.png --api vulkan --report report.html",
               "goldrast validate scene.json frames/*.png --device nvidia --junit results.xml",
               "goldrast validate scene.json dump.bin --raw bgra8 --row-pitch 4096"});
  command.callback([arguments, &exitCode] { exitCode = validateAll(*arguments); });
}

}  // namespace goldrast::cli
