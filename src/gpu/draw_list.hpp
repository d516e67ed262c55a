// A pass as any graphics API would be given it. The runners add nothing of their own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "goldrast/scene.hpp"
#include "gpu/glsl.hpp"

namespace goldrast::gpu {

struct Vertex {
  glm::vec3 position;
  glm::vec3 normal;
};

/// In a buffer of its own, so that shaders which do not read it fetch no more than they need.
struct Paint {
  glm::vec2 texcoord;
  glm::vec3 color;
};

inline constexpr std::uint32_t kVertexBuffer = 0;
inline constexpr std::uint32_t kPaintBuffer = 1;

struct AttributePlace {
  std::uint32_t buffer, offset;
  int floats;
};

constexpr AttributePlace placeOf(VertexAttribute attribute) {
  switch (attribute) {
    case VertexAttribute::Position: return {kVertexBuffer, offsetof(Vertex, position), 3};
    case VertexAttribute::Normal: return {kVertexBuffer, offsetof(Vertex, normal), 3};
    case VertexAttribute::Texcoord: return {kPaintBuffer, offsetof(Paint, texcoord), 2};
    case VertexAttribute::Color: break;
  }
  return {kPaintBuffer, offsetof(Paint, color), 3};
}

inline std::size_t levelsUsed(const TextureMap& map) {
  return map.filter == Filter::Trilinear ? map.image.levelCount() : 1;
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
  std::optional<std::size_t> texture;  ///< If the program samples one.
};

/// Both APIs accept uniform buffer offsets that are multiples of this.
inline constexpr std::uint32_t kBlockAlignment = 256;

struct DrawList {
  ImageSettings image;
  DepthTest depthTest;
  std::vector<Vertex> vertices;
  std::vector<Paint> paints;  ///< For each vertex, up to the last one that a shader needs it for.
  std::vector<TextureMap> textures;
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
