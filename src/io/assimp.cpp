// glTF, FBX, X and Collada, flattened into one list of triangles.
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/core.h>

#include <assimp/Importer.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>

#include "io/mesh_formats.hpp"
#include "scene/normal_matrix.hpp"

// Debian's Assimp asserts on some broken files, and exports no way to set a handler. The dynamic
// linker prefers this definition to its own, which would end the process.
namespace Assimp {
[[gnu::weak]] void aiAssertViolation(const char* expression, const char* /*file*/, int /*line*/) {
  throw std::runtime_error(fmt::format("the file is broken or cut short ({})", expression));
}
}  // namespace Assimp

namespace goldrast {
namespace {

unsigned stepsFor(const InputFile& file) {
  // Assimp mirrors X files to make them right-handed. These steps put them back as they were.
  const unsigned undo = aiProcess_MakeLeftHanded | aiProcess_FlipWindingOrder;
  return aiProcess_ValidateDataStructure | aiProcess_Triangulate |
         (extensionOf(file.path) == ".x" ? undo : 0);
}

glm::vec3 toGlm(const aiVector3D& v) { return {v.x, v.y, v.z}; }

glm::dmat4 toGlm(const aiMatrix4x4& rows) { return glm::transpose(glm::make_mat4(rows[0])); }

void append(MeshArrays& to, const aiMesh& from, const glm::dmat4& world) {
  const glm::mat3 forNormals = normalMatrixOf(world);
  const auto first = static_cast<std::uint32_t>(to.positions.size());
  for (unsigned i = 0; i < from.mNumVertices; ++i) {
    to.positions.emplace_back(world * glm::dvec4(toGlm(from.mVertices[i]), 1));
    to.normals.push_back(from.HasNormals() ? forNormals * toGlm(from.mNormals[i]) : glm::vec3(0));
  }
  // A node that mirrors its mesh turns the winding round; these formats mean it to stay outside
  // out.
  const bool mirrors = glm::determinant(world) < 0;
  for (const aiFace& face : std::span(from.mFaces, from.mNumFaces)) {
    if (face.mNumIndices != 3) continue;
    to.indices.insert(to.indices.end(),
                      {first + face.mIndices[0], first + face.mIndices[mirrors ? 2 : 1],
                       first + face.mIndices[mirrors ? 1 : 2]});
  }
}

}  // namespace

MeshArrays readWithAssimp(const InputFile& file) {
  Assimp::Importer importer;
  // Without this, a Collada file with no meshes gets a stick figure made up for it.
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  const aiScene* const scene = importer.ReadFile(file.path.string(), stepsFor(file));
  if (scene == nullptr) failIn(file.path, importer.GetErrorString());

  // Not aiProcess_PreTransformVertices, which reorders triangles.
  MeshArrays mesh;
  std::vector<std::pair<const aiNode*, glm::dmat4>> pending{{scene->mRootNode, glm::dmat4(1)}};
  while (!pending.empty()) {
    const aiNode& node = *pending.back().first;
    const glm::dmat4 world = pending.back().second * toGlm(node.mTransformation);
    pending.pop_back();
    for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
      append(mesh, *scene->mMeshes[index], world);
      if (mesh.indices.size() / 3 > kMaxTriangles) {
        failIn(file.path, fmt::format("it is over the limit of {} triangles", kMaxTriangles));
      }
    }
    for (unsigned i = node.mNumChildren; i > 0; --i)
      pending.emplace_back(node.mChildren[i - 1], world);
  }
  weld(mesh);
  return mesh;
}

}  // namespace goldrast
