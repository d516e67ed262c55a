// Input past any of these is refused.
#pragma once

#include <cstddef>

namespace goldrast {

inline constexpr int kMaxImageSide = 16384;
inline constexpr int kMaxTextureSide = 16384;

/// In a mesh, and in all the objects of a scene together.
inline constexpr std::size_t kMaxTriangles = 100'000'000;
/// Each part of a model counts as one.
inline constexpr std::size_t kMaxObjects = 2'000'000;
inline constexpr std::size_t kMaxLights = 4096;

inline constexpr std::size_t kMaxSceneFileBytes = std::size_t{1} << 30U;
/// Of the brackets in a scene file.
inline constexpr std::size_t kMaxJsonDepth = 32;
/// Of a model's nodes.
inline constexpr std::size_t kMaxModelDepth = 1000;

inline constexpr int kMaxThreads = 1024;

}  // namespace goldrast
