#pragma once

#include <hwy/highway.h>

#include "goldrast/render.hpp"

namespace goldrast::HWY_NAMESPACE {

/// The one that this file is being compiled for.
inline constexpr Backend kThisBackend = HWY_TARGET == HWY_AVX3   ? Backend::Avx512
                                        : HWY_TARGET == HWY_AVX2 ? Backend::Avx2
                                        : HWY_TARGET == HWY_NEON ? Backend::Neon
                                                                 : Backend::Scalar;

}  // namespace goldrast::HWY_NAMESPACE
