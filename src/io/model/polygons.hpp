#pragma once

#include <cstdint>
#include <span>

#include "io/file.hpp"
#include "scene/mesh_arrays.hpp"

namespace goldrast::io {

/// Cutting up a polygon that is not convex takes time by the square of its corners.
inline constexpr std::size_t kMaxConcaveCorners = 10'000;

/// `mesh.indices` holds polygons, one after another, with these numbers of corners, each 3 or more.
/// Replaces them with triangles of the same winding: a fan from the first corner if that is right.
void triangulate(MeshArrays& mesh, std::span<const std::uint32_t> cornerCounts,
                 const InputFile& file);

}  // namespace goldrast::io
