// What the commands share: exit codes, error reports and flags.
#pragma once

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <cstdio>
#include <exception>
#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "goldrast/goldrast.hpp"

namespace goldrast::cli {

enum class ExitCode { Done = 0, Mismatch = 1, BadInput = 2 };

/// Never throws. A full stdout is reported at the end, and a full stderr has nowhere to be.
void print(std::FILE* stream, std::string_view text);

/// A lack of memory is put down to `input`.
std::string messageOf(const std::exception& error, const std::string& input);

/// Prints the message to stderr, and returns the code to exit with.
ExitCode reportError(const std::exception& error, const std::string& input = {});

/// On one line of stdout.
void printJson(const nlohmann::ordered_json& result);

void warn(const std::string& message);

/// What is missing from its files, and what in them is not drawn.
std::vector<std::string> warningsOf(const Scene& scene);
void warnAbout(const Scene& scene);

/// Lets `define` add flags and commands, then parses and runs them. For main() to return.
int runProgram(int argc, char** argv, const std::function<void(CLI::App&, ExitCode&)>& define);

/// Ends the command's --help with these.
void addExamples(CLI::App& command, std::initializer_list<std::string_view> lines);

template <typename Enum>
std::vector<std::string> namesOf() {
  std::vector<std::string> names;
  names.reserve(kNames<Enum>.size());
  for (const Named<Enum>& named : kNames<Enum>) names.emplace_back(named.name);
  return names;
}

/// A flag that takes one of kNames<Enum>. `Target` is an Enum or an optional one.
template <typename Enum, typename Target>
CLI::Option* addEnumFlag(CLI::App& command, const std::string& flag, Target& target,
                         const std::string& help) {
  const auto store = [&target](const std::string& name) {
    target = std::ranges::find(kNames<Enum>, name, &Named<Enum>::name)->value;
  };
  return command.add_option_function<std::string>(flag, store, help)
      ->type_name("")
      ->check(CLI::IsMember(namesOf<Enum>()));
}

/// A file to write. Insisting on its extension keeps `--report *.png` from replacing a frame.
void addFileFlag(CLI::App& command, const std::string& flag, std::string& file,
                 const std::string& extension, const std::string& help);

/// --api, --size, --view-from, --up and --allow-folder
void addSceneFlags(CLI::App& command, SceneOverrides& overrides);

/// --backend and --threads
void addSpeedFlags(CLI::App& command, Backend& backend, int& threads);

/// How to read frames.
struct FrameFlags {
  std::optional<RawFormat> raw;
  std::size_t rowPitch = 0;
  bool bottomFirst = false;

  /// --raw, --row-pitch and --bottom-first
  void addTo(CLI::App& command);

  /// A raw dump is taken to have `size`.
  [[nodiscard]] Capture load(const std::filesystem::path& file, ImageSize size) const;
};

/// Those of addSpeedFlags, and --device.
void addValidateFlags(CLI::App& command, ValidateOptions& options);

/// Those of addSpeedFlags, and --device.
void addRenderFlags(CLI::App& command, RenderOptions& options);

}  // namespace goldrast::cli
