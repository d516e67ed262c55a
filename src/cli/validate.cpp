// goldrast validate
#include <fmt/format.h>

#include <chrono>
#include <memory>
#include <nlohmann/json.hpp>
#include <utility>

#include "cli/commands.hpp"
#include "io/file.hpp"
#include "io/scene/named_files.hpp"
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
    if (std::optional<Validator> validator = load()) {
      for (const std::string& name : arguments_.frames) attempt(*validator, name);
    }
    if (!arguments_.junit.empty())
      write(arguments_.junit, [&] { return report::junitXml(arguments_.scene, cases_); });
    if (!arguments_.report.empty()) write(arguments_.report, [&] { return page_.html(); });
    return exitCode_;
  }

 private:
  using Clock = std::chrono::steady_clock;

  std::optional<Validator> load() {
    std::optional<Validator> validator;
    std::vector<std::filesystem::path> sources;
    try {
      validator.emplace(loadScene(arguments_.scene, arguments_.overrides), arguments_.options);
      warnAbout(validator->scene());
      sources = validator->scene().sources;
    } catch (const std::exception& error) {
      // A bad scene goes into the reports too, or those of an earlier run would pass for this
      // one's.
      exitCode_ = reportError(error, arguments_.scene);
      for (const std::string& name : arguments_.frames)
        addError(name, messageOf(error, arguments_.scene));
      if (!arguments_.junit.empty() || !arguments_.report.empty())
        sources = filesNamedBy(arguments_.scene, arguments_.overrides);
    }
    inputs_.insert(inputs_.end(), sources.begin(), sources.end());
    return validator;
  }

  void attempt(Validator& validator, const std::string& name) {
    try {
      judge(validator, name);
    } catch (const std::exception& error) {
      exitCode_ = reportError(error, name);
      addError(name, messageOf(error, name));
    }
    std::fflush(stdout);
  }

  void addError(const std::string& name, const std::string& reason) {
    if (arguments_.json) printJson({{"frame", name}, {"verdict", "error"}, {"reason", reason}});
    page_.addError(name, reason);
    cases_.push_back({name, std::nullopt, reason, "", lap()});
  }

  void judge(Validator& validator, const std::string& name) {
    const Capture frame = arguments_.frameFlags.load(name, validator.scene().image.size);
    const Verdict verdict = blaming(name, [&] { return validator.judge(frame); });
    if (verdict.outcome != Outcome::Pass) exitCode_ = std::max(exitCode_, ExitCode::Mismatch);
    const std::string summary = describe(verdict);
    if (!arguments_.json) print(stdout, fmt::format("{}: {}\n", name, summary));
    std::fflush(stdout);  // A diagnosis under many lights takes a while.

    Diagnosis diagnosis;
    std::vector<report::Paragraph> words;
    const std::optional<std::string> failure = besidesVerdict(name, "diagnosis", [&] {
      diagnosis = diagnose(validator.scene(), frame, verdict, arguments_.options);
      words = report::describe(diagnosis, verdict.outcome);
    });
    if (failure) words = {{*failure}};
    if (arguments_.json) printJson(report::jsonOf(name, verdict, diagnosis));
    if (!arguments_.json) print(stdout, report::asText(words));
    cases_.push_back({name, verdict.outcome, summary, report::asText(words), lap()});
    if (arguments_.report.empty()) return;
    page_.addVerdict(name, summary, words, verdict.outcome);
    besidesVerdict(name, "picture in the report",
                   [&] { page_.addPictures(frame, verdict, validator); });
  }

  // The verdict stands whatever becomes of `work`. Returns what went wrong.
  static std::optional<std::string> besidesVerdict(const std::string& name, std::string_view what,
                                                   const std::function<void()>& work) {
    try {
      work();
      return std::nullopt;
    } catch (const std::exception& error) {
      std::string problem = fmt::format("there is no {}: {}", what, messageOf(error, ""));
      warn(fmt::format("{}: {}", name, problem));
      return problem;
    }
  }

  // One report that cannot be written does not stop the other.
  void write(const std::string& file, const std::function<std::string()>& bytes) {
    try {
      writeFile(file, bytes(), inputs_);
    } catch (const std::exception& error) {
      exitCode_ = reportError(error, file);
    }
  }

  std::chrono::duration<double> lap() {
    const Clock::time_point start = std::exchange(lapStart_, Clock::now());
    return lapStart_ - start;
  }

  const Arguments& arguments_;
  report::HtmlPage page_;
  std::vector<report::TestCase> cases_;
  std::vector<std::filesystem::path> inputs_;
  Clock::time_point lapStart_ = Clock::now();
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
  command.add_flag("--json", arguments->json, "Print one JSON object a frame, even for a bad one");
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
