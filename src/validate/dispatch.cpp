#include "backends.hpp"
#include "validate/bounded_shading.hpp"

namespace goldrast {

GOLDRAST_DECLARE_FOR_BACKENDS(std::unique_ptr<PlainShading> makePlainShading())

std::unique_ptr<PlainShading> makePlainShading(Backend backend) {
  return GOLDRAST_FOR_BACKEND(backend, makePlainShading)();
}

}  // namespace goldrast
