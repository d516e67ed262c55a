#include "fuzz/targets.hpp"

#include <array>
#include <fstream>

#include "goldrast/goldrast.hpp"

#ifdef GOLDRAST_HAS_GPU
#include "gpu/shader_source.hpp"
#endif

namespace goldrast::test {
namespace {

namespace fs = std::filesystem;

fs::path write(const fs::path& file, std::string_view bytes) {
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

// What a reader lets through must also be safe to draw.
void loadAndDraw(const fs::path& file) {
  const Scene scene = loadScene(file, {{}, ImageSize{24, 16}});
  render(scene, {.threads = 1});
}

void scene(std::string_view bytes, const fs::path& folder) {
  write(folder / "model.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
  write(folder / "arrow.png", encodePng({1, 1, false, {{9, 9, 9, 255}}}));
  loadAndDraw(write(folder / "a.json", bytes));
}

// The two formats share no keyword, so one text serves as both.
void objAndMtl(std::string_view bytes, const fs::path& folder) {
  write(folder / "a.mtl", bytes);
  loadAndDraw(write(folder / "a.obj", bytes));
}

void ply(std::string_view bytes, const fs::path& folder) {
  loadAndDraw(write(folder / "a.ply", bytes));
}
void stl(std::string_view bytes, const fs::path& folder) {
  loadAndDraw(write(folder / "a.stl", bytes));
}
void gltf(std::string_view bytes, const fs::path& folder) {
  loadAndDraw(write(folder / "a.gltf", bytes));
}
void fbx(std::string_view bytes, const fs::path& folder) {
  loadAndDraw(write(folder / "a.fbx", bytes));
}
void collada(std::string_view bytes, const fs::path& folder) {
  loadAndDraw(write(folder / "a.dae", bytes));
}

// Every other format is known by its first bytes.
void frame(std::string_view bytes, const fs::path& folder) {
  loadCapture(write(folder / "a.tga", bytes));
}
void netpbm(std::string_view bytes, const fs::path& folder) {
  loadCapture(write(folder / "a.ppm", bytes));
}
void texture(std::string_view bytes, const fs::path& folder) {
  loadTexture(write(folder / "a.tga", bytes));
}

#ifdef GOLDRAST_HAS_GPU
void shader(std::string_view bytes, const fs::path& folder) {
  ShaderSettings settings;
  settings.vertex.path = settings.fragment.path = write(folder / "shader", bytes);
  for (const gpu::Stage stage : {gpu::Stage::Vertex, gpu::Stage::Fragment})
    gpu::loadShaderSource(settings, stage);
}
#endif

}  // namespace

std::span<const FuzzTarget> fuzzTargets() {
  static constexpr auto kTargets = std::to_array<FuzzTarget>({{"scene", scene},
                                                              {"obj", objAndMtl},
                                                              {"ply", ply},
                                                              {"stl", stl},
                                                              {"gltf", gltf},
                                                              {"fbx", fbx},
                                                              {"collada", collada},
                                                              {"frame", frame},
                                                              {"netpbm", netpbm},
                                                              {"texture", texture},
#ifdef GOLDRAST_HAS_GPU
                                                              {"shader", shader},
#endif
                                                              {"geometry", fuzzGeometry}});
  return kTargets;
}

}  // namespace goldrast::test
