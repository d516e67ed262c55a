#include "backends.hpp"
#include "raster/stages.hpp"

namespace goldrast {

GOLDRAST_DECLARE_FOR_BACKENDS(std::unique_ptr<Stages> makeStages())

std::unique_ptr<Stages> makeStages(Backend backend) {
  return GOLDRAST_FOR_BACKEND(backend, makeStages)();
}

}  // namespace goldrast
