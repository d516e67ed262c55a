#pragma once

#include <CLI/App.hpp>

#include "cli/program.hpp"

namespace goldrast::cli {

// Each adds one subcommand, which sets `exitCode` when it has run.
void addRenderCommand(CLI::App& app, ExitCode& exitCode);
void addValidateCommand(CLI::App& app, ExitCode& exitCode);
void addExplainCommand(CLI::App& app, ExitCode& exitCode);
void addAuditCommand(CLI::App& app, ExitCode& exitCode);
void addExportCommand(CLI::App& app, ExitCode& exitCode);
void addCompareCommand(CLI::App& app, ExitCode& exitCode);
void addBenchCommand(CLI::App& app, ExitCode& exitCode);

}  // namespace goldrast::cli
