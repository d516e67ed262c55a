// goldrast compare
#include <fmt/core.h>

#include <cmath>
#include <memory>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "report/html.hpp"

namespace goldrast::cli {
namespace {

struct Arguments {
  std::string a, b;
  double maxError = 0;
  std::size_t maxPixels = 0;
  bool json = false;
  std::string report;
};

ExitCode compareFiles(const Arguments& arguments) {
  if (std::isnan(arguments.maxError)) throw Error("--max-error: expected a number");
  const Capture a = loadCapture(arguments.a);
  const Capture b = loadCapture(arguments.b);
  Difference difference;
  try {
    difference = compare(a, b);
  } catch (const Error& error) {
    throw Error(fmt::format("{} and {}: {}", arguments.a, arguments.b, error.what()));
  }
  std::vector<PixelStatus> pixels(difference.pixels);
  std::ranges::transform(difference.errors, pixels.begin(), [&](float error) {
    return error > arguments.maxError ? PixelStatus::Outside : PixelStatus::Legal;
  });
  const auto outside = static_cast<std::size_t>(std::ranges::count(pixels, PixelStatus::Outside));
  const Outcome outcome = outside > arguments.maxPixels ? Outcome::Fail : Outcome::Pass;
  const std::string summary = fmt::format(
      "{}: {} of {} pixels differ{}; largest error {:.4g} codes, mean {:.4g}, PSNR {:.2f} dB",
      nameOf(outcome), difference.differing, difference.pixels,
      arguments.maxError > 0 ? fmt::format(", {} by more than {}", outside, arguments.maxError)
                             : "",
      difference.largestError, difference.meanError, difference.psnr);
  if (arguments.json) {
    printJson({{"a", arguments.a},
               {"b", arguments.b},
               {"verdict", nameOf(outcome)},
               {"pixels", difference.pixels},
               {"differing", difference.differing},
               {"outside", outside},
               {"max_error", difference.largestError},
               {"mean_error", difference.meanError},
               {"psnr", difference.psnr}});
  } else {
    fmt::print("{}\n", summary);
  }
  if (!arguments.report.empty()) {
    report::HtmlPage page(arguments.a);
    page.addComparison(arguments.b, summary, outcome, {a, b}, pixels);
    writeFile(arguments.report, page.html(),
              std::array<std::filesystem::path, 2>{arguments.a, arguments.b});
  }
  return outcome == Outcome::Pass ? ExitCode::Done : ExitCode::Mismatch;
}

}  // namespace

void addCompareCommand(CLI::App& app, ExitCode& exitCode) {
  const auto arguments = std::make_shared<Arguments>();
  CLI::App& command =
      *app.add_subcommand("compare", "Measure how two frames differ, with no scene");
  command.add_option("A", arguments->a, "The expected frame")->required()->type_name("");
  command.add_option("B", arguments->b, "The other frame")->required()->type_name("");
  command
      .add_option("--max-error", arguments->maxError,
                  "8-bit codes by which any pixel may differ (default: 0)")
      ->check(CLI::NonNegativeNumber);
  command
      .add_option("--max-pixels", arguments->maxPixels,
                  "Pixels that may differ by more (default: 0)")
      ->check(CLI::NonNegativeNumber);
  command.add_flag("--json", arguments->json, "Print one JSON object");
  addFileFlag(command, "--report", arguments->report, ".html",
              "Write a page that shows the frames");
  addExamples(command, {"goldrast compare expected.png frame.png --report report.html",
                        "goldrast compare expected.png frame.png --max-error 1 --max-pixels 10"});
  command.callback([arguments, &exitCode] { exitCode = compareFiles(*arguments); });
}

}  // namespace goldrast::cli
