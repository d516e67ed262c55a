#include <fmt/format.h>
#include <malloc.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <memory>
#include <nlohmann/json.hpp>

#include "goldrast/goldrast.hpp"
#include "versus/versus.hpp"

namespace goldrast::bench {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

File temporaryFile() {
  File file(std::tmpfile(), std::fclose);
  if (!file) throw Error("cannot make a temporary file");
  return file;
}

std::string contentsOf(const File& file) {
  std::string text(
      static_cast<std::size_t>(std::max<off_t>(0, lseek(fileno(file.get()), 0, SEEK_END))), '\0');
  if (pread(fileno(file.get()), text.data(), text.size(), 0) < 0) text.clear();
  return text;
}

std::vector<char*> pointersTo(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1, nullptr);
  std::ranges::transform(strings, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

std::vector<std::string> environmentWith(std::vector<std::string> settings) {
  const auto nameOf = [](std::string_view setting) { return setting.substr(0, setting.find('=')); };
  for (char** inherited = environ; *inherited != nullptr; ++inherited) {
    if (std::ranges::count(settings, nameOf(*inherited), nameOf) == 0)
      settings.emplace_back(*inherited);
  }
  return settings;
}

// Linux starts a child's peak memory at its parent's.
void forgetOwnPeakMemory() {
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << "5";
}

}  // namespace

Finished run(const Command& command) {
  std::vector<std::string> arguments = command.arguments;
  std::vector<std::string> environment = environmentWith(command.environment);
  const File out = temporaryFile();
  const File err = temporaryFile();
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, fileno(out.get()), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&streams, fileno(err.get()), STDERR_FILENO);

  forgetOwnPeakMemory();
  const auto start = std::chrono::steady_clock::now();
  pid_t child = 0;
  int status = posix_spawn(&child, arguments[0].c_str(), &streams, nullptr,
                           pointersTo(arguments).data(), pointersTo(environment).data());
  posix_spawn_file_actions_destroy(&streams);
  if (status != 0) throw Error(fmt::format("cannot start {}; is it built?", arguments[0]));
  rusage usage{};
  wait4(child, &status, 0, &usage);
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
  return {status == 0, contentsOf(out) + (status == 0 ? "" : contentsOf(err)), time.count(),
          static_cast<double>(usage.ru_maxrss) * 1024 / 1e6};
}

Finished runOrThrow(const Command& command) {
  Finished finished = run(command);
  if (!finished.succeeded)
    throw Error(fmt::format("{} failed:\n{}", fmt::join(command.arguments, " "), finished.output));
  return finished;
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

double frameMilliseconds(const Finished& finished) {
  return nlohmann::json::parse(finished.output).at("median_ms");
}

Command benchCommand(const Settings& settings, const fs::path& scene) {
  return {{settings.programs / "goldrast", "bench", scene, "--json", "--frames",
           std::to_string(settings.frames), "--backend", std::string(nameOf(settings.backend))}};
}

}  // namespace goldrast::bench
