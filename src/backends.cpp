#include "backends.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "goldrast/error.hpp"
#include "goldrast/names.hpp"

namespace goldrast {

// The compiler asks the CPU, not Highway: loading its library costs every process 3 ms.
std::vector<Backend> availableBackends() {
  std::vector<Backend> backends;
#if defined(__x86_64__)
  if (__builtin_cpu_supports("x86-64-v4")) backends.push_back(Backend::Avx512);
  if (__builtin_cpu_supports("x86-64-v3")) backends.push_back(Backend::Avx2);
#elif defined(__aarch64__)
  backends.push_back(Backend::Neon);
#endif
  backends.push_back(Backend::Scalar);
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

}  // namespace goldrast
