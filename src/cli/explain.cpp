// goldrast explain
#include <fmt/format.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"

namespace goldrast::cli {
namespace {

struct ExplainArguments {
  std::string scene;
  int x = 0;
  int y = 0;
  std::string frame;
  bool json = false;
  SceneOverrides overrides;
  ValidateOptions options;
  FrameFlags frameFlags;
};

struct Findings {
  Device device;
  Explanation explanation;
  std::optional<PixelStatus> status;  // If there is a frame.
  glm::vec4 value;
  int channels;

  [[nodiscard]] std::vector<float> shown(const glm::vec4& color) const {
    std::vector<float> values{color.r, color.g, color.b, color.a};
    values.resize(static_cast<std::size_t>(channels));
    return values;
  }
};

Findings find(const ExplainArguments& arguments) {
  Validator validator(loadScene(arguments.scene, arguments.overrides), arguments.options);
  const ImageSettings& image = validator.scene().image;
  Findings findings{validator.devices().front(), {}, {}, {}, image.alpha ? 4 : 3};
  if (arguments.frame.empty()) {
    findings.explanation = validator.explain(arguments.x, arguments.y, findings.device);
    return findings;
  }
  const Capture frame = arguments.frameFlags.load(arguments.frame, image.size);
  const Verdict verdict = validator.judge(frame);
  findings.device = verdict.device;
  findings.explanation =
      validator.explain(arguments.x, arguments.y, verdict.device, frame.precision, verdict.choices);
  const auto i = static_cast<unsigned>(arguments.y * image.size.width + arguments.x);
  findings.status = verdict.pixels[i];
  findings.value = frame.valueAt(i);
  return findings;
}

std::vector<float> listOf(const glm::vec3& v) { return {v.x, v.y, v.z}; }

void printFindings(const ExplainArguments& arguments, const Findings& findings) {
  const auto line = [](std::string_view name, const std::vector<float>& values) {
    fmt::print("  {:<13}{:.6g}\n", name, fmt::join(values, "  "));
  };
  fmt::print("pixel {} {}, as {}\n", arguments.x, arguments.y, nameOf(findings.device));
  for (const Candidate& candidate : findings.explanation.candidates) {
    fmt::print("object {}, triangle {}, {} sample {}\n", candidate.object, candidate.triangle,
               candidate.sure ? "wins" : "may win", fmt::join(candidate.samples, " "));
    line("barycentrics", listOf(candidate.barycentrics));
    fmt::print("  {:<13}{:.9f}\n", "depth", candidate.depth);
    for (const Term& term : candidate.terms) line(term.name, term.value);
    line("float color", findings.shown(candidate.color));
  }
  if (findings.explanation.backgroundMayShow)
    fmt::print("the background {}\n",
               findings.explanation.candidates.empty() ? "shows" : "may show");
  for (const auto& [low, high] : findings.explanation.legal.ranges) {
    fmt::print("legal:");
    for (int c = 0; c < findings.channels; ++c)
      fmt::print(" {}{}", low[c], low[c] == high[c] ? "" : fmt::format("..{}", high[c]));
    fmt::print("\n");
  }
  if (findings.explanation.legal.anyValue) fmt::print("legal: any value, since it is undefined\n");
  if (findings.status)
    fmt::print("frame: {}, which is {}\n", fmt::join(findings.shown(findings.value), " "),
               nameOf(*findings.status));
}

void printFindingsAsJson(const ExplainArguments& arguments, const Findings& findings) {
  using Json = nlohmann::ordered_json;
  Json result{{"x", arguments.x},
              {"y", arguments.y},
              {"device", nameOf(findings.device)},
              {"candidates", Json::array()},
              {"background", findings.explanation.backgroundMayShow},
              {"legal", Json::array()},
              {"any_value", findings.explanation.legal.anyValue}};
  for (const Candidate& candidate : findings.explanation.candidates) {
    Json terms = Json::array();
    for (const Term& term : candidate.terms)
      terms.push_back({{"name", term.name}, {"value", term.value}});
    result["candidates"].push_back({{"object", candidate.object},
                                    {"triangle", candidate.triangle},
                                    {"samples", candidate.samples},
                                    {"sure", candidate.sure},
                                    {"barycentrics", listOf(candidate.barycentrics)},
                                    {"depth", candidate.depth},
                                    {"terms", terms},
                                    {"color", findings.shown(candidate.color)}});
  }
  for (const auto& [low, high] : findings.explanation.legal.ranges)
    result["legal"].push_back({{"low", findings.shown(low)}, {"high", findings.shown(high)}});
  if (findings.status)
    result["frame"] = {{"value", findings.shown(findings.value)},
                       {"status", nameOf(*findings.status)}};
  printJson(result);
}

}  // namespace

void addExplainCommand(CLI::App& app, ExitCode& /*exitCode*/) {
  const auto arguments = std::make_shared<ExplainArguments>();
  CLI::App& command =
      *app.add_subcommand("explain", "Show how one pixel gets its colour, and its legal values");
  // CLI11 takes 010 for octal.
  const auto decimal = [](const std::string& text) {
    return text.substr(std::min(text.find_first_not_of('0'), text.size() - 1));
  };
  command.add_option("SCENE", arguments->scene, "A scene file or a mesh")
      ->required()
      ->type_name("");
  command.add_option("X", arguments->x, "From 0 at the left")->required()->transform(decimal);
  command.add_option("Y", arguments->y, "From 0 at the top")->required()->transform(decimal);
  command.add_option("--frame", arguments->frame, "Also show this frame's value");
  command.add_flag("--json", arguments->json, "Print one JSON object");
  addSceneFlags(command, arguments->overrides);
  addValidateFlags(command, arguments->options);
  arguments->frameFlags.addTo(command);
  addExamples(command, {"goldrast explain scene.json 320 240 --frame frame.png --api vulkan"});
  command.callback([arguments] {
    (arguments->json ? printFindingsAsJson : printFindings)(*arguments, find(*arguments));
  });
}

}  // namespace goldrast::cli
