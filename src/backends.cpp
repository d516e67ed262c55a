// Run-time dispatch. cmake/Backends.cmake compiles some files into each of these namespaces.
#include "backends.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "diagnose/catalogue/wrong_steps.hpp"
#include "goldrast/error.hpp"
#include "goldrast/names.hpp"
#include "raster/stages.hpp"
#include "validate/bounded_shading.hpp"

namespace goldrast {

#define GOLDRAST_DECLARE_BUILD(name)                                               \
  namespace name {                                                                 \
  std::unique_ptr<Stages> makeStages();                                            \
  std::unique_ptr<PlainShading> makePlainShading();                                \
  std::unique_ptr<BoundedShading> makeMistakenShading(std::span<const WrongStep>); \
  }
#define GOLDRAST_BUILD(backend, name) \
  Build { backend, name::makeStages, name::makePlainShading, name::makeMistakenShading }

// Highway names them.
GOLDRAST_DECLARE_BUILD(N_AVX3)
GOLDRAST_DECLARE_BUILD(N_AVX2)
GOLDRAST_DECLARE_BUILD(N_NEON)
GOLDRAST_DECLARE_BUILD(N_SCALAR)

namespace {

struct Build {
  Backend backend;
  std::unique_ptr<Stages> (*makeStages)();
  std::unique_ptr<PlainShading> (*makePlainShading)();
  std::unique_ptr<BoundedShading> (*makeMistakenShading)(std::span<const WrongStep>);
};

// The compiler asks the CPU, not Highway: loading its library costs every process 3 ms.
std::vector<Build> runnableBuilds() {
  std::vector<Build> builds;
#if defined(__x86_64__)
  if (__builtin_cpu_supports("x86-64-v4"))
    builds.push_back(GOLDRAST_BUILD(Backend::Avx512, N_AVX3));
  if (__builtin_cpu_supports("x86-64-v3")) builds.push_back(GOLDRAST_BUILD(Backend::Avx2, N_AVX2));
#elif defined(__aarch64__)
  builds.push_back(GOLDRAST_BUILD(Backend::Neon, N_NEON));
#endif
  builds.push_back(GOLDRAST_BUILD(Backend::Scalar, N_SCALAR));
  return builds;
}

Build buildOf(Backend backend) {
  static const std::vector<Build> builds = runnableBuilds();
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

std::unique_ptr<PlainShading> makePlainShading(Backend backend) {
  return buildOf(backend).makePlainShading();
}

std::unique_ptr<BoundedShading> makeMistakenShading(Backend backend,
                                                    std::span<const WrongStep> steps) {
  return buildOf(backend).makeMistakenShading(steps);
}

}  // namespace goldrast
