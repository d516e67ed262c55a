// goldrast-versus
#include <memory>

#include "cli/program.hpp"
#include "versus/versus.hpp"

namespace goldrast::bench {
namespace {

struct Arguments {
  Settings settings;
  std::vector<std::string> scenes;
  std::vector<std::string> mesaPrefixes;
  bool processes = false;
  bool growth = false;
  bool threads = false;
};

cli::ExitCode measure(const Arguments& arguments) {
  Settings settings = arguments.settings;
  settings.programs = fs::read_symlink("/proc/self/exe").parent_path();
  settings.scratch = settings.programs / "workloads";
  settings.mesaPrefixes.assign(arguments.mesaPrefixes.begin(), arguments.mesaPrefixes.end());
  settings.scenes.assign(arguments.scenes.begin(), arguments.scenes.end());
  if (settings.scenes.empty() && !arguments.growth)
    settings.scenes = writeWorkloads(settings.scratch);

  if (arguments.processes) compareProcesses(settings);
  if (arguments.growth) measureGrowth(settings);
  if (arguments.threads) measureThreads(settings);
  if (arguments.processes || arguments.growth || arguments.threads) return cli::ExitCode::Done;
  return compareFrames(settings) ? cli::ExitCode::Done : cli::ExitCode::Mismatch;
}

void define(CLI::App& app, cli::ExitCode& exitCode) {
  const auto arguments = std::make_shared<Arguments>();
  app.name("goldrast-versus");
  app.description("Times goldrast beside each software driver on this machine.");
  app.add_option("SCENE", arguments->scenes, "Scene files (default: the built-in workloads)")
      ->type_name("");
  app.add_option("--mesa", arguments->mesaPrefixes,
                 "Where another Mesa is installed, to time that too")
      ->allow_extra_args(false)
      ->type_name("PREFIX");
  app.add_option("--rounds", arguments->settings.rounds,
                 "Turns that each program gets (default: 3)")
      ->check(CLI::PositiveNumber);
  app.add_option("--frames", arguments->settings.frames, "Frames in a turn (default: 9)")
      ->check(CLI::PositiveNumber);
  cli::addEnumFlag<Backend>(app, "--backend", arguments->settings.backend, "goldrast's back end");
  app.add_flag("--processes", arguments->processes, "Instead: whole processes, from start to PNG");
  app.add_flag("--growth", arguments->growth, "Instead: goldrast with ten times the work");
  app.add_flag("--threads", arguments->threads, "Instead: goldrast on one thread and on all");
  app.callback([arguments, &exitCode] { exitCode = measure(*arguments); });
}

}  // namespace
}  // namespace goldrast::bench

int main(int argc, char** argv) {
  return goldrast::cli::runProgram(argc, argv, goldrast::bench::define);
}
