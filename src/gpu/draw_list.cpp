#include "gpu/draw_list.hpp"

#include <algorithm>
#include <map>

#include "base/workers.hpp"
#include "compile/spirv.hpp"
#include "goldrast/error.hpp"
#include "gpu/built_in.hpp"
#include "pass/pass.hpp"
#include "shader/uniform_binder.hpp"

namespace goldrast::gpu {
namespace {

// Direct3D 9 shows geometry half a pixel to the right and down. Moving the viewport instead would
// clip the first row and column.
glm::vec2 pixelCentreShift(const Pass& pass) {
  const float pixels = 0.5F - pass.api.pixelCentre;
  return 2 * pixels / glm::vec2(pass.image.size.width, -pass.image.size.height);
}

Cull cullOf(const Draw& draw) {
  if (draw.drawsClockwise && draw.drawsCounterClockwise) return Cull::None;
  return draw.drawsClockwise == (draw.frontFace == Winding::Clockwise) ? Cull::Back : Cull::Front;
}

bool readsPaint(const Program& program) {
  return std::ranges::any_of(program.inputs, [](const shader::VertexInput& input) {
    return placeOf(input.attribute).buffer == kPaintBuffer;
  });
}

class Builder {
 public:
  Builder(const Scene& scene, const Pass& pass, ShaderLanguage language)
      : scene_(scene),
        pass_(pass),
        language_(language),
        settings_(scene.shader ? *scene.shader : builtInSettings(scene)) {
    list_.image = pass.image;
    list_.depthTest = pass.depthTest;
  }

  DrawList build() && {
    for (std::size_t i = 0; const Draw& draw : pass_.draws) {
      const Object& object = scene_.objects[i++];  // Uniforms are bound to its values by name.
      if (draw.mesh->triangleCount() == 0) continue;
      const std::size_t program = programFor(object);
      list_.draws.push_back(
          {pipelineFor({program, cullOf(draw), draw.frontFace}),
           meshFor(draw, readsPaint(list_.programs[program])), blocksFor(program, object),
           list_.programs[program].textureBinding ? std::optional(textureFor(draw))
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
        link(std::move(vertex), compiled(Stage::Fragment), settings_), pixelCentreShift(pass_)));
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
  std::size_t textureFor(const Draw& draw) {
    const TextureMap& map = draw.uniforms.texture != nullptr ? *draw.uniforms.texture : white_;
    const auto [known, isNew] = textures_.try_emplace(map, list_.textures.size());
    if (isNew) list_.textures.push_back(map);
    return known->second;
  }

  MeshRange meshFor(const Draw& draw, bool withPaint) {
    const Mesh& mesh = *draw.mesh;
    const bool colored = draw.uniforms.hasVertexColors;
    const std::size_t first = list_.vertices.size();
    const auto [known, isNew] =
        meshes_.try_emplace({draw.indices, draw.isFlat(), draw.normalSign, withPaint, colored},
                            MeshRange{static_cast<std::uint32_t>(list_.indices.size()),
                                      static_cast<std::uint32_t>(mesh.indices().size()),
                                      static_cast<std::int32_t>(first)});
    if (!isNew) return known->second;
    // Flat faces share no vertex. The shaders turn the normals of back faces round.
    list_.vertices.resize(first +
                          (draw.isFlat() ? mesh.indices().size() : mesh.positions().size()));
    if (withPaint) list_.paints.resize(list_.vertices.size());
    for (std::uint32_t i = 0; i < mesh.indices().size(); ++i) {
      const std::uint32_t from = draw.indices[i];
      const std::uint32_t to = draw.isFlat() ? i : from;
      list_.indices.push_back(to);
      list_.vertices[first + to] = {draw.positions[from],
                                    draw.cornerNormal(i / 3, i % 3, draw.frontFace)};
      if (!withPaint) continue;
      list_.paints[first + to] = {mesh.texcoords().empty() ? glm::vec2(0) : mesh.texcoords()[from],
                                  colored ? mesh.colors()[from] : glm::vec3(1)};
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
  const Pass& pass_;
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
  Workers workers(1);
  Pass pass{};
  lowerScene(pass, scene, Device::Spec, workers);
  return Builder(scene, pass, language).build();
}

}  // namespace goldrast::gpu
