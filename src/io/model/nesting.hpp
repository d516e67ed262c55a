// Assimp recurses without limit, so these refuse what would overflow its stack or fill the memory.
#pragma once

#include <span>
#include <vector>

#include "io/file.hpp"

namespace goldrast {

/// Throws Error past kMaxModelDepth.
void checkDepth(const InputFile& file, std::size_t depth);

/// Each node lists its children. A child counts once for each way to it, as it does in Assimp.
void checkHierarchy(const InputFile& file, std::span<const std::vector<std::size_t>> children);

/// For the text forms of X and FBX.
void checkBraces(const InputFile& file);

}  // namespace goldrast
