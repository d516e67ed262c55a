// Runs Assimp, and turns its nodes and meshes into parts.
#include "io/model/assimp.hpp"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/core.h>

#include <assimp/Importer.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>

#include "io/model/formats.hpp"
#include "io/model/linked_files.hpp"
#include "io/model/nesting.hpp"
#include "scene/finite.hpp"

// Debian's Assimp asserts on some broken files, and exports no way to set a handler. The dynamic
// linker prefers this definition to its own, which would end the process.
namespace Assimp {
[[gnu::weak, gnu::visibility("default")]] void aiAssertViolation(const char* expression,
                                                                 const char* /*file*/,
                                                                 int /*line*/) {
  throw std::runtime_error(fmt::format("the file is broken or cut short ({})", expression));
}
}  // namespace Assimp

namespace goldrast {
namespace {

// Gives Assimp the model from memory, and the files that it links to as findLinkedFile finds them.
class ModelFiles final : public Assimp::IOSystem {
 public:
  ModelFiles(const InputFile& model, std::string modelName,
             std::map<std::string, std::string> extraFiles, ModelBuilder& builder)
      : model_(model),
        modelName_(std::move(modelName)),
        others_(std::move(extraFiles)),
        builder_(builder) {}

  bool Exists(const char* name) const override {
    return name == modelName_ || others_.contains(name) || findLinkedFile(name, model_.path);
  }

  [[nodiscard]] char getOsSeparator() const override { return '/'; }

  Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
    if (name != modelName_ && !others_.contains(name)) {
      const auto path = findLinkedFile(name, model_.path);
      if (!path) return nullptr;
      others_.emplace(name, InputFile(*path).bytes);
      builder_.noteSource(*path);
    }
    const std::string& bytes = name == modelName_ ? model_.bytes : others_.at(name);
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                      bytes.size());
  }

  void Close(Assimp::IOStream* stream) override { delete stream; }

 private:
  const InputFile& model_;
  std::string modelName_;
  std::map<std::string, std::string> others_;
  ModelBuilder& builder_;
};

unsigned stepsFor(AssimpFormat format) {
  // Assimp mirrors X files to make them right-handed. These steps put them back as they were.
  const unsigned undo = aiProcess_MakeLeftHanded | aiProcess_FlipWindingOrder;
  return aiProcess_ValidateDataStructure | aiProcess_Triangulate |
         (format == AssimpFormat::X ? undo : 0);
}

glm::vec3 toGlm(const aiVector3D& v) { return {v.x, v.y, v.z}; }

glm::dmat4 toGlm(const aiMatrix4x4& rows) { return glm::transpose(glm::make_mat4(rows[0])); }

MeshArrays verticesOf(const aiMesh& mesh, unsigned texcoordSet) {
  if (!mesh.HasTextureCoords(texcoordSet)) texcoordSet = 0;
  MeshArrays arrays;
  arrays.reserve(mesh.mNumVertices, std::size_t{3} * mesh.mNumFaces);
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

class SceneReader {
 public:
  SceneReader(const aiScene& scene, const InputFile& file, const AssimpInput& input,
              ModelBuilder& builder)
      : scene_(scene), file_(file), input_(input), builder_(builder) {
    for (unsigned i = 0; i < scene.mNumMaterials; ++i)
      materials_.push_back(readAssimpMaterial(scene, i, input.format, file.path));
  }

  void read() {
    if (scene_.HasAnimations()) builder_.noteOmission(Omission::Animation);
    std::vector<std::pair<const aiNode*, glm::dmat4>> pending{{scene_.mRootNode, glm::dmat4(1)}};
    while (!pending.empty()) {
      const aiNode& node = *pending.back().first;
      const glm::dmat4 world = pending.back().second * toGlm(node.mTransformation);
      pending.pop_back();
      builder_.place(partsOf(node), world);
      for (unsigned i = node.mNumChildren; i > 0; --i)
        pending.emplace_back(node.mChildren[i - 1], world);
    }
  }

 private:
  // Assimp cuts a shape into one mesh for each material, and lists them all in each of its nodes.
  const std::vector<ModelPart>& partsOf(const aiNode& node) {
    const auto [shape, isNew] =
        shapes_.try_emplace(std::vector(node.mMeshes, node.mMeshes + node.mNumMeshes));
    if (isNew) {
      std::vector<Piece> pieces;
      for (const unsigned index : shape->first) pieces.push_back(pieceOf(*scene_.mMeshes[index]));
      shape->second = builder_.makeParts(std::move(pieces));
    }
    return shape->second;
  }

  Piece pieceOf(const aiMesh& mesh) {
    const std::optional<AssimpMaterial>& material = materials_.at(mesh.mMaterialIndex);
    MeshArrays arrays = verticesOf(mesh, material ? material->texcoordSet : 0);
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
      if (face.mNumIndices == 3) {
        arrays.indices.insert(arrays.indices.end(), face.mIndices, face.mIndices + 3);
      } else {
        builder_.noteOmission(face.mNumIndices == 1 ? Omission::Points : Omission::Lines);
      }
    }
    const std::size_t triangles = arrays.indices.size() / 3;
    if (triangles != 0 && input_.triangleCounts && !input_.triangleCounts->contains(triangles)) {
      failIn(file_.path, fmt::format("the mesh {} uses vertices that it does not have",
                                     inQuotes(mesh.mName.C_Str())));
    }
    if (mesh.HasBones()) builder_.noteOmission(Omission::Skinning);
    if (mesh.mNumAnimMeshes != 0) builder_.noteOmission(Omission::MorphTargets);
    weld(arrays);
    return {std::move(arrays), material ? &material->surface : nullptr};
  }

  const aiScene& scene_;
  const InputFile& file_;
  const AssimpInput& input_;
  ModelBuilder& builder_;
  std::vector<std::optional<AssimpMaterial>> materials_;
  std::map<std::vector<unsigned>, std::vector<ModelPart>> shapes_;
};

}  // namespace

void readWithAssimp(const InputFile& file, AssimpInput input, ModelBuilder& builder) {
  const std::string name = fmt::format("model{}", input.extension);
  Assimp::Importer importer;
  importer.SetIOHandler(new ModelFiles(file, name, std::move(input.extraFiles), builder));
  // Without this, a Collada file with no meshes gets a stick figure made up for it.
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  const aiScene* const scene = importer.ReadFile(name, stepsFor(input.format));
  if (scene == nullptr) {
    const std::string_view reason = importer.GetErrorString();
    failIn(file.path, reason == std::bad_alloc().what()
                          ? "it counts more than it holds, or than the memory can"
                          : reason);
  }
  SceneReader(*scene, file, input, builder).read();
}

void readFbx(InputFile& file, ModelBuilder& builder) {
  checkFbx(file);
  readWithAssimp(file, {AssimpFormat::Fbx, ".fbx"}, builder);
}

void readCollada(InputFile& file, ModelBuilder& builder) {
  prepareCollada(file);
  readWithAssimp(file, {AssimpFormat::Collada, ".dae"}, builder);
}

void readX(InputFile& file, ModelBuilder& builder) {
  if (file.bytes.size() > 8 && file.bytes.compare(8, 3, "txt") == 0) checkBraces(file);
  readWithAssimp(file, {AssimpFormat::X, ".x"}, builder);
}

}  // namespace goldrast
