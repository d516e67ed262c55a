#include "backends.hpp"
#include "diagnose/catalogue/wrong_steps.hpp"

namespace goldrast {

GOLDRAST_DECLARE_FOR_BACKENDS(
    std::unique_ptr<BoundedShading> makeMistakenShading(std::span<const WrongStep> steps))

std::unique_ptr<BoundedShading> makeMistakenShading(Backend backend,
                                                    std::span<const WrongStep> steps) {
  return GOLDRAST_FOR_BACKEND(backend, makeMistakenShading)(steps);
}

}  // namespace goldrast
