#include "cli/program.hpp"

#include <fmt/format.h>

#include <charconv>
#include <csignal>
#include <glm/geometric.hpp>
#include <new>
#include <nlohmann/json.hpp>

namespace goldrast::cli {

namespace fs = std::filesystem;

namespace {

ImageSize parseSize(const std::string& text) {
  const auto side = [&](std::string_view digits) {
    int pixels = 0;
    const char* const end = digits.data() + digits.size();
    if (std::from_chars(digits.data(), end, pixels).ptr != end || pixels < 1 ||
        pixels > kMaxImageSide) {
      throw CLI::ValidationError(
          "--size", fmt::format("expected WIDTHxHEIGHT, each 1 to {}, such as 640x480, but got {}",
                                kMaxImageSide, text));
    }
    return pixels;
  };
  const std::string_view all = text;
  const std::size_t cross = all.find_first_of("xX");
  return {side(all.substr(0, cross)), side(cross == all.npos ? "" : all.substr(cross + 1))};
}

// x, y or z with or without a sign, or three numbers.
glm::vec3 parseDirection(const std::string& flag, const std::string& text) {
  const std::string name = CLI::detail::to_lower(text);
  glm::vec3 direction(0);
  const std::vector<std::string> parts = CLI::detail::split(text, ',');
  for (int axis = 0; axis < 3; ++axis) {
    const std::string letter(1, "xyz"[axis]);
    if (name == letter || name == "+" + letter || name == "-" + letter)
      direction[axis] = name[0] == '-' ? -1 : 1;
    if (parts.size() != 3) continue;
    const std::string number = CLI::detail::trim_copy(parts[static_cast<std::size_t>(axis)]);
    const char* const end = number.data() + number.size();
    if (number.empty() || std::from_chars(number.data(), end, direction[axis]).ptr != end)
      direction[axis] = std::nanf("");
  }
  if (std::isnormal(glm::dot(direction, direction))) return direction;
  throw CLI::ValidationError(
      flag, "expected an axis such as z or -y, or a direction such as 1,0.5,2, but got " + text);
}

// CLI11 would print such things as "INT:INT in [1 - 1024]".
void tidyHelp(CLI::App& command) {
  for (CLI::Option* const option : command.get_options()) {
    const std::string type = option->get_type_name();
    const std::size_t colon = type.find(':');
    if (colon == std::string::npos || !option->nonpositional()) continue;
    const bool isNumber = type.find("INT") < colon || type.starts_with("FLOAT");
    option->option_text(colon == 0 ? type.substr(1) : isNumber ? "N" : type.substr(0, colon));
  }
}

}  // namespace

void print(std::FILE* stream, std::string_view text) {
  if (!text.empty()) std::fwrite(text.data(), 1, text.size(), stream);
}

std::string messageOf(const std::exception& error, const std::string& input) {
  if (dynamic_cast<const std::bad_alloc*>(&error) == nullptr) return error.what();
  return fmt::format("{}{}there is not enough memory", input, input.empty() ? "" : ": ");
}

ExitCode reportError(const std::exception& error, const std::string& input) {
  print(stderr, fmt::format("error: {}\n", messageOf(error, input)));
  return ExitCode::BadInput;
}

void printJson(const nlohmann::ordered_json& result) {
  // A file's name need not be UTF-8.
  print(stdout, result.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n');
}

void warn(const std::string& message) { print(stderr, fmt::format("warning: {}\n", message)); }

std::vector<std::string> warningsOf(const Scene& scene) {
  std::vector<std::string> warnings = scene.missing;
  warnings.insert(warnings.end(), scene.notDrawn.begin(), scene.notDrawn.end());
  return warnings;
}

void warnAbout(const Scene& scene) { std::ranges::for_each(warningsOf(scene), warn); }

int runProgram(int argc, char** argv, const std::function<void(CLI::App&, ExitCode&)>& define) {
  std::signal(SIGXFSZ, SIG_IGN);  // A file-size limit then fails the write, which cleans up.
  ExitCode exitCode = ExitCode::Done;
  try {
    CLI::App app;
    define(app, exitCode);
    tidyHelp(app);
    for (CLI::App* const command : app.get_subcommands({})) tidyHelp(*command);
    app.set_version_flag("--version", app.get_name() + " " GOLDRAST_VERSION);
    try {
      app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      if (app.exit(error) != 0) exitCode = ExitCode::BadInput;
    }
    // A script must not take a cut result for a whole one.
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw Error("cannot write to stdout");
  } catch (const std::exception& error) {
    exitCode = reportError(error);
  }
  return static_cast<int>(exitCode);
}

void addExamples(CLI::App& command, std::initializer_list<std::string_view> lines) {
  command.footer(fmt::format("Examples:\n  {}\n", fmt::join(lines, "\n  ")));
}

void addFileFlag(CLI::App& command, const std::string& flag, std::string& file,
                 const std::string& extension, const std::string& help) {
  command.add_option(flag, file, help)
      ->type_name("FILE" + extension)
      ->check([extension](const std::string& name) {
        const bool fits = CLI::detail::to_lower(name).ends_with(extension);
        return fits ? ""
                    : fmt::format("expected a name that ends in {}, but got {}", extension, name);
      });
}

void addSceneFlags(CLI::App& command, SceneOverrides& overrides) {
  addEnumFlag<Api>(command, "--api", overrides.api, "Whose rules apply, in place of the scene's");
  command
      .add_option_function<std::string>(
          "--size", [&overrides](const std::string& text) { overrides.size = parseSize(text); },
          "The picture's size, in place of the scene's")
      ->type_name("WxH");
  const auto addDirection = [&](const char* flag, std::optional<glm::vec3>& target,
                                const std::string& help) {
    command
        .add_option_function<std::string>(
            flag, [flag, &target](const std::string& text) { target = parseDirection(flag, text); },
            help)
        ->type_name("AXIS|X,Y,Z");
  };
  addDirection("--view-from", overrides.viewFrom, "Frame the objects from this side");
  addDirection("--up", overrides.up, "Frame the objects with this way up (default: y)");
  command
      .add_option_function<std::vector<std::string>>(
          "--allow-folder",
          [&overrides](const std::vector<std::string>& folders) {
            overrides.allowedFolders.assign(folders.begin(), folders.end());
          },
          "Let models read below this folder too; may be repeated")
      ->allow_extra_args(false)
      ->type_name("DIR")
      ->check(CLI::ExistingDirectory);
}

void addRenderFlags(CLI::App& command, RenderOptions& options) {
  addEnumFlag<Device>(command, "--device", options.device,
                      "Whose snapping, clipping and colour rounding to follow (default: spec)");
  addSpeedFlags(command, options.backend, options.threads);
}

void addValidateFlags(CLI::App& command, ValidateOptions& options) {
  addEnumFlag<Device>(command, "--device", options.device,
                      "Whose latitude to allow (default: the measured ones, then desktop)");
  addSpeedFlags(command, options.backend, options.threads);
}

void addSpeedFlags(CLI::App& command, Backend& backend, int& threads) {
  addEnumFlag<Backend>(command, "--backend", backend,
                       "Changes the speed, never the result (default: simd, the widest)");
  command.add_option("--threads", threads, "Likewise (default: every core)")
      ->check(CLI::Range(1, kMaxThreads));
}

void FrameFlags::addTo(CLI::App& command) {
  CLI::Option* const format =
      addEnumFlag<RawFormat>(command, "--raw", raw, "Frames are dumps of pixels in this format");
  command.add_option("--row-pitch", rowPitch, "Bytes from one row of a dump to the next")
      ->check(CLI::PositiveNumber)
      ->needs(format);
  command
      .add_flag("--bottom-first", bottomFirst, "A dump starts with the bottom row, as OpenGL's do")
      ->needs(format);
}

Capture FrameFlags::load(const fs::path& file, ImageSize size) const {
  if (!raw) return loadCapture(file);
  return loadRawCapture(
      file, {size, *raw, rowPitch, bottomFirst ? RowOrder::BottomFirst : RowOrder::TopFirst});
}

}  // namespace goldrast::cli
