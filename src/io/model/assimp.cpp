// Runs Assimp in a child process, and turns what comes back into parts.
#include "io/model/assimp.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "io/assimp/channel.hpp"
#include "io/model/reader_scope.hpp"

namespace goldrast {
namespace {

constexpr std::string_view kCrashed = "it is broken or cut short, and crashed the reader";
constexpr std::string_view kNotStarted = "cannot start the process that reads this format";

class Import {
 public:
  Import(const ChildProcess& process, AssimpInput& input, LinkedFiles& links)
      : process_(process), input_(input), links_(links) {}

  ImportedScene run(const std::string& modelName) {
    try {
      reader_.send(input_.format, modelName);
      for (;;) {
        switch (reader_.receive<ReaderMessage>()) {
          case ReaderMessage::WantsFile: serve(reader_.receive<std::string>()); break;
          case ReaderMessage::Refuses: fail(reader_.receive<std::string>());
          case ReaderMessage::OutOfMemory:
            fail(
                fmt::format("it counts more than it holds, or than the memory can; the reader may "
                            "use {} MB for it",
                            limits_.memoryBytes() >> 20U));
          case ReaderMessage::HasScene: return reader_.receive<ImportedScene>();
          default: fail(kCrashed);
        }
      }
    } catch (const ChannelClosed&) {
      fail(whyItEnded());
    }
  }

 private:
  using Clock = std::chrono::steady_clock;

  [[noreturn]] void fail(std::string_view problem) const { failIn(links_.model(), problem); }

  void serve(const std::string& name) {
    auto own = input_.extraFiles.extract(name);  // The reader asks only once.
    const std::optional<std::string> bytes =
        own ? std::move(own.mapped()) : readBuffer(name, links_);
    if (bytes) limits_.given += bytes->size();
    reader_.send(bytes);
  }

  [[nodiscard]] std::string whyItEnded() const {
    if (limits_.given == 0) return fmt::format("{}: {}", kNotStarted, process_.firstLinePrinted());
    // The kernel counts processor time in ticks, so it may be a little ahead of the clock.
    if (Clock::now() - start_ < std::chrono::seconds(limits_.cpuSeconds() - 1))
      return std::string(kCrashed);
    return fmt::format("the reader was stopped at its limit of {} s; is the file broken?",
                       limits_.cpuSeconds());
  }

  const ChildProcess& process_;
  AssimpInput& input_;
  LinkedFiles& links_;
  Clock::time_point start_ = Clock::now();
  Channel reader_{process_.socket()};
  ReaderLimits limits_;
};

ImportedScene importScene(InputFile& file, AssimpInput& input, LinkedFiles& links,
                          ReaderScope& scope) {
  const std::string name = fmt::format("model{}", input.extension);
  input.extraFiles[name] = std::move(file.bytes);
  try {
    std::unique_ptr<ChildProcess> reader = scope.take();
    ImportedScene scene = Import(*reader, input, links).run(name);
    scope.keep(std::move(reader));
    return scene;
  } catch (const std::system_error& error) {
    failIn(file.path, fmt::format("{}: {}", kNotStarted, error.code().message()));
  }
}

// A broken file may damage the reader's memory without crashing it.
bool isSound(const MeshArrays& arrays) {
  const std::size_t count = arrays.positions.size();
  return arrays.normals.size() == count && arrays.indices.size() % 3 == 0 &&
         (arrays.texcoords.empty() || arrays.texcoords.size() == count) &&
         (arrays.colors.empty() || arrays.colors.size() == count) &&
         std::ranges::all_of(arrays.indices, [&](std::uint32_t i) { return i < count; });
}

Piece pieceOf(ImportedMesh& mesh, const ImportedScene& scene, const AssimpInput& input,
              ModelBuilder& builder) {
  const std::filesystem::path& file = builder.links().model();
  if (!isSound(mesh.arrays) || mesh.material >= scene.materials.size()) failIn(file, kCrashed);
  const std::size_t triangles = mesh.arrays.indices.size() / 3;
  if (triangles != 0 && input.triangleCounts && !input.triangleCounts->contains(triangles)) {
    failIn(file,
           fmt::format("the mesh {} uses vertices that it does not have", inQuotes(mesh.name)));
  }
  if (mesh.hasPoints) builder.noteOmission(Omission::Points);
  if (mesh.hasLines) builder.noteOmission(Omission::Lines);
  if (mesh.hasBones) builder.noteOmission(Omission::Skinning);
  if (mesh.hasMorphTargets) builder.noteOmission(Omission::MorphTargets);
  weld(mesh.arrays);
  const std::optional<ImportedMaterial>& material = scene.materials[mesh.material];
  return {std::move(mesh.arrays), material ? &material->surface : nullptr};
}

}  // namespace

std::optional<std::string> readBuffer(std::string_view name, LinkedFiles& links) {
  const Link link = links.find(name, links.model());
  if (link.refusal) {
    failIn(links.model(),
           fmt::format("it needs the buffer \"{}\", but {}", printable(name), *link.refusal));
  }
  if (!link.file) return std::nullopt;
  return blaming(links.model(), [&] { return InputFile(*link.file).bytes; });
}

void readWithAssimp(InputFile& file, AssimpInput input, ModelBuilder& builder) {
  ReaderScope scope;  // The reader frees its memory while we make the parts.
  ImportedScene scene = importScene(file, input, builder.links(), scope);
  if (scene.hasAnimations) builder.noteOmission(Omission::Animation);
  for (const std::string& name : scene.textureNames) builder.links().noteName(name, file.path);
  for (std::optional<ImportedMaterial>& material : scene.materials) {
    if (!material || !material->surface.texture) continue;
    SurfaceTexture& texture = *material->surface.texture;
    texture.namedIn = file.path;
    if (material->embeddedImage)
      texture.embedded = scene.embeddedImages.at(*material->embeddedImage);
  }
  std::vector<std::vector<ModelPart>> shapes;
  for (std::vector<ImportedMesh>& meshes : scene.shapes) {
    std::vector<Piece> pieces;
    pieces.reserve(meshes.size());
    for (ImportedMesh& mesh : meshes) pieces.push_back(pieceOf(mesh, scene, input, builder));
    shapes.push_back(builder.makeParts(std::move(pieces)));
  }
  for (const auto& [shape, world] : scene.instances) builder.place(shapes.at(shape), world);
}

}  // namespace goldrast
