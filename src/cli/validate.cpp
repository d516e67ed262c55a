// goldrast validate
#include <fmt/format.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/timing.hpp"
#include "report/diagnosis.hpp"
#include "report/html.hpp"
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

std::string summarize(const Verdict& verdict, const Validator& validator) {
  const std::string_view device = nameOf(verdict.device);
  std::string text = fmt::format("{}: ", nameOf(verdict.outcome));
  if (verdict.outcome == Outcome::Fail) {
    const auto first =
        std::ranges::find(verdict.pixels, PixelStatus::Outside) - verdict.pixels.begin();
    const int width = validator.scene().image.size.width;
    text +=
        fmt::format("{} of {} pixels are outside what {} allows, the first at {} {}",
                    verdict.outside, verdict.pixels.size(), device, first % width, first / width);
  } else {
    text += fmt::format("no pixel is outside what {} allows", device);
    if (verdict.device == Device::Spec && validator.devices().size() > 1)
      text += ", but no measured device draws this frame";
  }
  if (verdict.outcome == Outcome::Inconclusive && verdict.surelyCovered < verdict.covered / 2) {
    text += fmt::format(
        "; only {} of {} pixels are surely covered, so move the scene nearer the origin or off the "
        "clip planes",
        verdict.surelyCovered, verdict.covered);
  }
  if (verdict.unjudged > 0)
    text += fmt::format("; {} of {} covered pixels are unjudged, since their value is undefined",
                        verdict.unjudged, verdict.covered);
  if (verdict.loose > 0)
    text +=
        fmt::format("; {} are judged loosely, since their mip level is left open", verdict.loose);
  return text;
}

void print(const std::string& frame, const Verdict& verdict, const Diagnosis& diagnosis) {
  nlohmann::ordered_json result{{"frame", frame},
                                {"verdict", nameOf(verdict.outcome)},
                                {"device", nameOf(verdict.device)},
                                {"pixels", verdict.pixels.size()},
                                {"covered", verdict.covered},
                                {"outside", verdict.outside},
                                {"unjudged", verdict.unjudged},
                                {"loose", verdict.loose}};
  report::addTo(result, diagnosis);
  printJson(result);
}

Verdict judge(Validator& validator, const Capture& frame, const std::string& name) {
  try {
    return validator.judge(frame);
  } catch (const Error& error) {
    throw Error(name + ": " + error.what());
  }
}

ExitCode validateAll(const Arguments& arguments) {
  Validator validator(loadScene(arguments.scene, arguments.overrides), arguments.options);
  warnAbout(validator.scene());
  report::HtmlPage page(arguments.scene);
  std::vector<report::TestCase> cases;
  ExitCode exitCode = ExitCode::Done;
  for (const std::string& name : arguments.frames) {
    try {
      const Capture frame = arguments.frameFlags.load(name, validator.scene().image.size);
      const Verdict verdict = judge(validator, frame, name);
      const std::string summary = summarize(verdict, validator);
      const Diagnosis diagnosis = diagnose(validator.scene(), frame, verdict, arguments.options);
      const std::vector<report::Paragraph> words = report::describe(diagnosis, verdict.outcome);
      if (arguments.json) print(name, verdict, diagnosis);
      if (!arguments.json) fmt::print("{}: {}\n{}", name, summary, report::asText(words));
      if (!arguments.report.empty())
        page.addVerdict(name, summary, words, frame, verdict, validator);
      cases.push_back({name, verdict.outcome, summary, report::asText(words)});
      if (verdict.outcome != Outcome::Pass) exitCode = std::max(exitCode, ExitCode::Mismatch);
    } catch (const std::exception& error) {
      exitCode = cli::reportError(error);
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
  command.footer(
      "Example:\n  goldrast validate scene.json frame.png --api vulkan --report report.html");
  command.callback([arguments, &exitCode] { exitCode = validateAll(*arguments); });
}

}  // namespace goldrast::cli
