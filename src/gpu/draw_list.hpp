// A scene as any graphics API would be given it. The runners add nothing of their own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "goldrast/scene.hpp"
#include "gpu/program.hpp"

namespace goldrast::gpu {

struct Vertex {
  glm::vec3 position;
  glm::vec3 normal;
};

constexpr std::uint32_t offsetOf(VertexAttribute attribute) {
  return attribute == VertexAttribute::Position ? offsetof(Vertex, position)
                                                : offsetof(Vertex, normal);
}

struct Pipeline {
  std::size_t program;
  Cull cull;
  Winding frontFace;
  bool operator==(const Pipeline&) const = default;
};

struct MeshRange {
  std::uint32_t firstIndex;
  std::uint32_t indexCount;
  std::int32_t firstVertex;
};

struct DrawCall {
  std::size_t pipeline;
  MeshRange mesh;
  /// Into DrawList::uniforms, for each block of the program. A block that has not changed since
  /// the last draw has the same offset.
  std::vector<std::uint32_t> blockOffsets;
};

/// Both APIs accept uniform buffer offsets that are multiples of this.
inline constexpr std::uint32_t kBlockAlignment = 256;

struct DrawList {
  ImageSettings image;
  DepthTest depthTest;
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
  std::vector<std::byte> uniforms;
  std::vector<Program> programs;
  std::vector<Pipeline> pipelines;
  std::vector<DrawCall> draws;
  std::vector<std::string> warnings;

  [[nodiscard]] float clearDepth() const { return keepsGreater(depthTest) ? 0 : 1; }
};

/// With the scene's own shader, or else the built-in ones in `language`. Throws Error.
DrawList makeDrawList(const Scene& scene, ShaderLanguage language);

}  // namespace goldrast::gpu
