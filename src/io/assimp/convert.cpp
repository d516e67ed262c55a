#include "io/assimp/convert.hpp"

#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>
#include <map>
#include <span>

#include "scene/finite.hpp"

namespace goldrast {
namespace {

glm::vec3 toGlm(const aiVector3D& v) { return {v.x, v.y, v.z}; }

glm::dmat4 toGlm(const aiMatrix4x4& rows) { return glm::transpose(glm::make_mat4(rows[0])); }

MeshArrays verticesOf(const aiMesh& mesh, unsigned texcoordSet) {
  if (!mesh.HasTextureCoords(texcoordSet)) texcoordSet = 0;
  MeshArrays arrays;
  arrays.positions.reserve(mesh.mNumVertices);
  arrays.normals.reserve(mesh.mNumVertices);
  for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
    arrays.positions.push_back(toGlm(mesh.mVertices[i]));
    arrays.normals.push_back(mesh.HasNormals() ? toGlm(mesh.mNormals[i]) : glm::vec3(0));
    if (mesh.HasTextureCoords(texcoordSet))
      arrays.texcoords.emplace_back(toGlm(mesh.mTextureCoords[texcoordSet][i]));
    if (mesh.HasVertexColors(0)) {
      const glm::vec3 color(mesh.mColors[0][i].r, mesh.mColors[0][i].g, mesh.mColors[0][i].b);
      arrays.colors.push_back(isFinite(color) ? glm::clamp(color, 0.0F, 1.0F) : glm::vec3(1));
    }
  }
  return arrays;
}

ImportedMesh convertMesh(const aiMesh& mesh, const std::optional<ImportedMaterial>& material) {
  ImportedMesh result{.name = mesh.mName.C_Str(),
                      .arrays = verticesOf(mesh, material ? material->texcoordSet : 0),
                      .material = mesh.mMaterialIndex,
                      .hasBones = mesh.HasBones(),
                      .hasMorphTargets = mesh.mNumAnimMeshes != 0};
  std::vector<std::uint32_t>& indices = result.arrays.indices;
  indices.reserve(std::size_t{3} * mesh.mNumFaces);
  for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
    if (face.mNumIndices == 3) {
      indices.insert(indices.end(), face.mIndices, face.mIndices + 3);
    } else {
      (face.mNumIndices == 1 ? result.hasPoints : result.hasLines) = true;
    }
  }
  return result;
}

void addMaterials(const aiScene& scene, AssimpFormat format, ImportedScene& result) {
  result.embeddedImages.resize(scene.mNumTextures);
  for (unsigned i = 0; i < scene.mNumMaterials; ++i) {
    const auto& material = result.materials.emplace_back(convertMaterial(scene, i, format));
    if (material && material->embeddedImage) {
      std::string& bytes = result.embeddedImages.at(*material->embeddedImage);
      const aiTexture& image = *scene.mTextures[*material->embeddedImage];
      if (bytes.empty()) bytes.assign(reinterpret_cast<const char*>(image.pcData), image.mWidth);
    }
    const aiMaterial& given = *scene.mMaterials[i];
    for (const aiMaterialProperty* const key : std::span(given.mProperties, given.mNumProperties)) {
      if (key->mKey != aiString(_AI_MATKEY_TEXTURE_BASE)) continue;
      aiString name;
      given.Get(AI_MATKEY_TEXTURE(key->mSemantic, key->mIndex), name);
      if (name.data[0] != '*')  // That would be an embedded one's number.
        result.textureNames.emplace_back(name.C_Str());
    }
  }
}

void addNodes(const aiScene& scene, ImportedScene& result) {
  struct Visit {
    const aiNode* node;
    glm::dmat4 parentWorld;
    std::size_t depth;
  };
  // Assimp cuts a shape into one mesh for each material, and lists them all in each of its nodes.
  std::map<std::vector<unsigned>, std::size_t> shapes;
  for (std::vector<Visit> pending{{scene.mRootNode, glm::dmat4(1), 1}}; !pending.empty();) {
    const auto [node, parentWorld, depth] = pending.back();
    pending.pop_back();
    if (depth > kMaxModelDepth)
      throw Error("it is nested more than " + std::to_string(kMaxModelDepth) + " deep");
    const glm::dmat4 world = parentWorld * toGlm(node->mTransformation);
    for (unsigned i = node->mNumChildren; i > 0; --i)
      pending.push_back({node->mChildren[i - 1], world, depth + 1});
    if (node->mNumMeshes == 0) continue;
    const auto [shape, isNew] = shapes.try_emplace(
        std::vector(node->mMeshes, node->mMeshes + node->mNumMeshes), shapes.size());
    result.instances.push_back({shape->second, world});
    if (!isNew) continue;
    std::vector<ImportedMesh>& meshes = result.shapes.emplace_back();
    for (const unsigned index : shape->first) {
      const aiMesh& mesh = *scene.mMeshes[index];
      meshes.push_back(convertMesh(mesh, result.materials.at(mesh.mMaterialIndex)));
    }
  }
}

}  // namespace

ImportedScene convertScene(const aiScene& scene, AssimpFormat format) {
  ImportedScene result;
  result.hasAnimations = scene.HasAnimations();
  addMaterials(scene, format, result);
  addNodes(scene, result);
  return result;
}

}  // namespace goldrast
