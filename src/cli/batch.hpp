#pragma once

#include "cli/output_names.hpp"
#include "cli/program.hpp"

namespace goldrast::cli {

struct BatchRequest {
  std::vector<std::filesystem::path> inputs;
  OutputRequest outputs;
  bool transparent = false;
  SceneOverrides overrides;
  RenderOptions options;
};

/// Loads, draws and writes several pictures at a time. A bad input does not stop the others.
ExitCode renderBatch(const BatchRequest& request);

}  // namespace goldrast::cli
