// Run-time dispatch. cmake/Backends.cmake compiles stages.cpp into each of these namespaces.
#include <algorithm>

#include "goldrast/render.hpp"
#include "raster/stages.hpp"

namespace goldrast {

// NOLINTBEGIN(readability-identifier-naming): Highway names them.
namespace N_AVX3 {
std::unique_ptr<Stages> makeStages();
}
namespace N_AVX2 {
std::unique_ptr<Stages> makeStages();
}
namespace N_NEON {
std::unique_ptr<Stages> makeStages();
}
namespace N_SCALAR {
std::unique_ptr<Stages> makeStages();
}
// NOLINTEND(readability-identifier-naming)

namespace {

struct Build {
  Backend backend;
  std::unique_ptr<Stages> (*makeStages)();
};

// The compiler asks the CPU, not Highway: loading its library costs every process 3 ms.
std::vector<Build> runnableBuilds() {
  std::vector<Build> builds;
#if defined(__x86_64__)
  if (__builtin_cpu_supports("x86-64-v4")) builds.push_back({Backend::Avx512, N_AVX3::makeStages});
  if (__builtin_cpu_supports("x86-64-v3")) builds.push_back({Backend::Avx2, N_AVX2::makeStages});
#elif defined(__aarch64__)
  builds.push_back({Backend::Neon, N_NEON::makeStages});
#endif
  builds.push_back({Backend::Scalar, N_SCALAR::makeStages});
  return builds;
}

}  // namespace

std::vector<Backend> availableBackends() {
  std::vector<Backend> backends;
  for (const Build& build : runnableBuilds()) backends.push_back(build.backend);
  return backends;
}

std::unique_ptr<Stages> makeStages(Backend backend) {
  const std::vector<Build> builds = runnableBuilds();
  return std::ranges::find(builds, backend, &Build::backend)->makeStages();
}

}  // namespace goldrast
