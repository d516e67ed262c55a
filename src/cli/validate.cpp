// goldrast validate
#include <fmt/format.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/load.hpp"
#include "io/file.hpp"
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

class Run {
 public:
  explicit Run(const Arguments& arguments)
      : arguments_(arguments),
        page_(arguments.scene),
        inputs_(arguments.frames.begin(), arguments.frames.end()) {}

  ExitCode judgeAll() {
    // A bad scene goes into the reports too, or those of an earlier run would pass for this one's.
    attempt(arguments_.scene, [&] {
      Validator validator(loadInput(arguments_.scene, arguments_.overrides), arguments_.options);
      warnAbout(validator.scene());
      inputs_.insert(inputs_.end(), validator.scene().sources.begin(),
                     validator.scene().sources.end());
      for (const std::string& name : arguments_.frames)
        attempt(name, [&] { judge(validator, name); });
    });
    if (!arguments_.junit.empty())
      writeFile(arguments_.junit, report::junitXml(arguments_.scene, cases_), inputs_);
    if (!arguments_.report.empty()) writeFile(arguments_.report, page_.html(), inputs_);
    return exitCode_;
  }

 private:
  void attempt(const std::string& name, const std::function<void()>& work) {
    try {
      work();
    } catch (const std::exception& error) {
      exitCode_ = reportError(error, name);
      page_.addError(name, error.what());
      cases_.push_back({name, std::nullopt, error.what(), ""});
    }
    std::fflush(stdout);
  }

  void judge(Validator& validator, const std::string& name) {
    const Capture frame = arguments_.frameFlags.load(name, validator.scene().image.size);
    const Verdict verdict = blaming(name, [&] { return validator.judge(frame); });
    if (verdict.outcome != Outcome::Pass) exitCode_ = std::max(exitCode_, ExitCode::Mismatch);
    const std::string summary = describe(verdict);
    if (!arguments_.json) fmt::print("{}: {}\n", name, summary);
    std::fflush(stdout);  // A diagnosis under many lights takes a while.

    const Diagnosis diagnosis = diagnose(validator.scene(), frame, verdict, arguments_.options);
    const std::vector<report::Paragraph> words = report::describe(diagnosis, verdict.outcome);
    if (arguments_.json) printJson(report::jsonOf(name, verdict, diagnosis));
    if (!arguments_.json) fmt::print("{}", report::asText(words));
    if (!arguments_.report.empty())
      page_.addVerdict(name, summary, words, frame, verdict, validator);
    cases_.push_back({name, verdict.outcome, summary, report::asText(words)});
  }

  const Arguments& arguments_;
  report::HtmlPage page_;
  std::vector<report::TestCase> cases_;
  std::vector<std::filesystem::path> inputs_;
  ExitCode exitCode_ = ExitCode::Done;
};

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
  command.callback([arguments, &exitCode] { exitCode = Run(*arguments).judgeAll(); });
}

}  // namespace goldrast::cli
