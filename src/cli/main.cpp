#include "cli/commands.hpp"

int main(int argc, char** argv) {
  using goldrast::cli::ExitCode;
  return goldrast::cli::runProgram(argc, argv, [](CLI::App& app, ExitCode& exitCode) {
    app.name("goldrast");
    app.description("A CPU reference rasterizer that matches real GPUs.");
    app.require_subcommand(0, 1);
    goldrast::cli::addRenderCommand(app, exitCode);
    goldrast::cli::addValidateCommand(app, exitCode);
    goldrast::cli::addExplainCommand(app, exitCode);
    goldrast::cli::addAuditCommand(app, exitCode);
    goldrast::cli::addExportCommand(app, exitCode);
    goldrast::cli::addCompareCommand(app, exitCode);
    goldrast::cli::addBenchCommand(app, exitCode);
    goldrast::cli::addExamples(
        app, {"goldrast render model.obj                  draws out/model.png",
              "goldrast validate scene.json frame.png     judges a GPU's frame, and names the bug",
              "goldrast validate --help                   lists a command's flags"});
    app.callback([&app] {
      if (app.get_subcommands().empty()) throw CLI::RequiredError("A command, such as render,");
    });
  });
}
