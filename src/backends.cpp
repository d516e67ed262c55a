// Run-time dispatch. cmake/Backends.cmake compiles some files into each of these namespaces.
#include <fmt/core.h>

#include <algorithm>

#include "goldrast/error.hpp"
#include "goldrast/names.hpp"
#include "raster/stages.hpp"
#include "validate/bounded_shading.hpp"

namespace goldrast {

// NOLINTBEGIN(readability-identifier-naming): Highway names them.
namespace N_AVX3 {
std::unique_ptr<Stages> makeStages();
BoundedShading boundedShading();
}  // namespace N_AVX3
namespace N_AVX2 {
std::unique_ptr<Stages> makeStages();
BoundedShading boundedShading();
}  // namespace N_AVX2
namespace N_NEON {
std::unique_ptr<Stages> makeStages();
BoundedShading boundedShading();
}  // namespace N_NEON
namespace N_SCALAR {
std::unique_ptr<Stages> makeStages();
BoundedShading boundedShading();
}  // namespace N_SCALAR
// NOLINTEND(readability-identifier-naming)

namespace {

struct Build {
  Backend backend;
  std::unique_ptr<Stages> (*makeStages)();
  BoundedShading (*boundedShading)();
};

// The compiler asks the CPU, not Highway: loading its library costs every process 3 ms.
std::vector<Build> runnableBuilds() {
  std::vector<Build> builds;
#if defined(__x86_64__)
  if (__builtin_cpu_supports("x86-64-v4"))
    builds.push_back({Backend::Avx512, N_AVX3::makeStages, N_AVX3::boundedShading});
  if (__builtin_cpu_supports("x86-64-v3"))
    builds.push_back({Backend::Avx2, N_AVX2::makeStages, N_AVX2::boundedShading});
#elif defined(__aarch64__)
  builds.push_back({Backend::Neon, N_NEON::makeStages, N_NEON::boundedShading});
#endif
  builds.push_back({Backend::Scalar, N_SCALAR::makeStages, N_SCALAR::boundedShading});
  return builds;
}

Build buildOf(Backend backend) {
  const std::vector<Build> builds = runnableBuilds();
  return *std::ranges::find(builds, backend, &Build::backend);
}

}  // namespace

std::vector<Backend> availableBackends() {
  std::vector<Backend> backends;
  for (const Build& build : runnableBuilds()) backends.push_back(build.backend);
  return backends;
}

Backend chooseBackend(Backend wanted) {
  const std::vector<Backend> available = availableBackends();
  if (wanted == Backend::Simd) return available.front();
  if (std::ranges::find(available, wanted) == available.end()) {
    throw Error(fmt::format("this machine cannot run the {} back end; its widest is {}",
                            nameOf(wanted), nameOf(available.front())));
  }
  return wanted;
}

std::unique_ptr<Stages> makeStages(Backend backend) { return buildOf(backend).makeStages(); }

BoundedShading boundedShading(Backend backend) { return buildOf(backend).boundedShading(); }

}  // namespace goldrast
