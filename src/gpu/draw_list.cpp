#include "gpu/draw_list.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <map>

#include "compile/spirv.hpp"
#include "goldrast/error.hpp"
#include "gpu/built_in.hpp"
#include "scene/api_rules.hpp"
#include "scene/face_normals.hpp"
#include "shader/uniform_binder.hpp"

namespace goldrast::gpu {
namespace {

// Direct3D 9 shows geometry half a pixel to the right and down. Moving the viewport instead would
// clip the first row and column.
glm::vec2 pixelCentreShift(const Scene& scene) {
  const float pixels = 0.5F - rulesOf(scene).pixelCentre;
  return 2 * pixels / glm::vec2(scene.image.size.width, -scene.image.size.height);
}

bool readsPaint(const Program& program) {
  return std::ranges::any_of(program.inputs, [](const shader::VertexInput& input) {
    return placeOf(input.attribute).buffer == kPaintBuffer;
  });
}

class Builder {
 public:
  Builder(const Scene& scene, ShaderLanguage language)
      : scene_(scene),
        camera_(cameraMatrices(scene)),
        language_(language),
        settings_(scene.shader ? *scene.shader : builtInSettings(scene)) {
    list_.image = scene.image;
    list_.depthTest = depthTestOf(scene);
  }

  DrawList build() && {
    for (const Object& object : scene_.objects) {
      if (object.mesh.triangleCount() == 0) continue;
      const std::size_t program = programFor(object);
      list_.draws.push_back(
          {pipelineFor({program, object.cull, object.frontFace}),
           meshFor(object, readsPaint(list_.programs[program])), blocksFor(program, object),
           list_.programs[program].textureBinding ? std::optional(textureFor(object))
                                                  : std::nullopt});
    }
    return std::move(list_);
  }

 private:
  std::size_t programFor(const Object& object) {
    const Variant kind = scene_.shader ? Variant{} : variantFor(object);
    const auto [known, isNew] = programs_.try_emplace(kind, list_.programs.size());
    if (!isNew) return known->second;
    const auto compiled = [&](Stage stage) {
      return compile(scene_.shader ? shader::loadShaderSource(settings_, stage)
                                   : builtInSource(scene_, kind, language_, stage));
    };
    shader::CompiledStage vertex = compiled(Stage::Vertex);  // Its errors come first.
    const Program& program = list_.programs.emplace_back(withGlsl(
        link(std::move(vertex), compiled(Stage::Fragment), settings_), pixelCentreShift(scene_)));
    const shader::UniformBinder& binder = binders_.emplace_back(scene_, program, settings_);
    if (scene_.shader) list_.warnings = binder.warnings();
    lastOffsets_.emplace_back();
    return known->second;
  }

  std::size_t pipelineFor(const Pipeline& pipeline) {
    std::vector<Pipeline>& pipelines = list_.pipelines;
    const auto index =
        static_cast<std::size_t>(std::ranges::find(pipelines, pipeline) - pipelines.begin());
    if (index == pipelines.size()) pipelines.push_back(pipeline);
    return index;
  }

  // A user's shader samples white on an object with no texture.
  std::size_t textureFor(const Object& object) {
    const TextureMap& map = object.material.texture ? *object.material.texture : white_;
    const auto [known, isNew] = textures_.try_emplace(map, list_.textures.size());
    if (isNew) list_.textures.push_back(map);
    return known->second;
  }

  MeshRange meshFor(const Object& object, bool withPaint) {
    const Mesh& mesh = object.mesh;
    const bool flat = object.material.shading == Shading::Flat;
    const bool colored = hasVertexColors(object);
    const float sign = normalSign(object, camera_);
    const auto [known, isNew] =
        meshes_.try_emplace({mesh.indices().data(), flat, sign, withPaint, colored},
                            MeshRange{static_cast<std::uint32_t>(list_.indices.size()),
                                      static_cast<std::uint32_t>(mesh.indices().size()),
                                      static_cast<std::int32_t>(list_.vertices.size())});
    if (!isNew) return known->second;
    if (withPaint) list_.paints.resize(list_.vertices.size());
    const auto add = [&](std::size_t vertex, const glm::vec3& normal) {
      list_.vertices.push_back({mesh.positions()[vertex], sign * normal});
      if (!withPaint) return;
      list_.paints.push_back({mesh.texcoords().empty() ? glm::vec2(0) : mesh.texcoords()[vertex],
                              colored ? mesh.colors()[vertex] : glm::vec3(1)});
    };
    if (flat) {
      const std::vector<glm::vec3> normals = faceNormals(mesh);
      for (std::uint32_t i = 0; i < mesh.indices().size(); ++i) {
        add(mesh.indices()[i], normals[i / 3]);
        list_.indices.push_back(i);
      }
    } else {
      for (std::size_t i = 0; const glm::vec3& normal : mesh.normals()) add(i++, normal);
      list_.indices.insert(list_.indices.end(), mesh.indices().begin(), mesh.indices().end());
    }
    return known->second;
  }

  std::vector<std::uint32_t> blocksFor(std::size_t program, const Object& object) {
    const std::vector<shader::UniformBlock>& blocks = list_.programs[program].blocks;
    std::vector<std::uint32_t>& offsets = lastOffsets_[program];
    std::vector<std::byte>& all = list_.uniforms;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
      std::vector<std::byte> bytes(blocks[i].size);
      binders_[program].fill(i, object, bytes);
      if (i < offsets.size() &&
          std::ranges::equal(bytes, std::span(all).subspan(offsets[i], bytes.size())))
        continue;
      all.resize((all.size() + kBlockAlignment - 1) / kBlockAlignment * kBlockAlignment);
      if (all.size() > std::numeric_limits<std::int32_t>::max())
        throw Error("the objects' uniforms are over the limit of 2 GB");
      offsets.resize(std::max(offsets.size(), i + 1));
      offsets[i] = static_cast<std::uint32_t>(all.size());
      all.insert(all.end(), bytes.begin(), bytes.end());
    }
    return offsets;
  }

  const Scene& scene_;
  CameraMatrices camera_;
  ShaderLanguage language_;
  ShaderSettings settings_;
  DrawList list_{};
  std::map<Variant, std::size_t> programs_;
  std::vector<shader::UniformBinder> binders_;           // for each program
  std::vector<std::vector<std::uint32_t>> lastOffsets_;  // for each program
  std::map<std::tuple<const std::uint32_t*, bool, float, bool, bool>, MeshRange> meshes_;
  std::map<TextureMap, std::size_t> textures_;
  TextureMap white_{Texture({1, 1, false, {{255, 255, 255, 255}}})};
};

}  // namespace

DrawList makeDrawList(const Scene& scene, ShaderLanguage language) {
  return Builder(scene, language).build();
}

}  // namespace goldrast::gpu
