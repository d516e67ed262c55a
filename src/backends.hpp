// Run-time dispatch. cmake/Backends.cmake compiles some files into a namespace for each back end.
// Each folder picks among its own copies, so a program links only the folders that it uses.
#pragma once

#include "goldrast/render.hpp"

namespace goldrast {

/// One of availableBackends(). Throws Error if the machine lacks the one that is wanted.
Backend chooseBackend(Backend wanted);

}  // namespace goldrast

// Highway names the namespaces.
#define GOLDRAST_DECLARE_FOR_BACKENDS(declaration) \
  namespace N_AVX3 {                               \
  declaration;                                     \
  }                                                \
  namespace N_AVX2 {                               \
  declaration;                                     \
  }                                                \
  namespace N_NEON {                               \
  declaration;                                     \
  }                                                \
  namespace N_SCALAR {                             \
  declaration;                                     \
  }

/// The copy of `function` for one of availableBackends().
#if defined(__x86_64__)
#define GOLDRAST_FOR_BACKEND(backend, function)    \
  ((backend) == Backend::Avx512 ? N_AVX3::function \
   : (backend) == Backend::Avx2 ? N_AVX2::function \
                                : N_SCALAR::function)
#elif defined(__aarch64__)
#define GOLDRAST_FOR_BACKEND(backend, function) \
  ((backend) == Backend::Neon ? N_NEON::function : N_SCALAR::function)
#else
#define GOLDRAST_FOR_BACKEND(backend, function) (static_cast<void>(backend), N_SCALAR::function)
#endif
