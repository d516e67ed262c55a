// Loading a mesh and writing a PNG.
#include <fmt/core.h>
#include <unistd.h>

#include <memory>

#include "goldrast/files.hpp"
#include "micro.hpp"

namespace goldrast::bench {
namespace {

namespace fs = std::filesystem;

struct Folder {
  fs::path path = fs::temp_directory_path() / fmt::format("goldrast-micro-{}", getpid());

  Folder() { fs::create_directory(path); }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }
};

}  // namespace

void registerFiles() {
  static const Folder kFolder;
  const Mesh mesh = makeTorus({280, 125});
  Scene scene;
  scene.objects = {{mesh}};
  const fs::path obj = exportScene(scene, kFolder.path).front();
  addBenchmark("stage/load an OBJ, a triangle", mesh.triangleCount(), [obj] { loadModel(obj); });

  const auto image = std::make_shared<Image>(render(loadScene(obj, {{}, ImageSize{1920, 1080}})));
  addBenchmark("stage/write a PNG, a pixel", image->pixels.size(),
               [image] { writePng(*image, kFolder.path / "torus.png"); });
}

}  // namespace goldrast::bench
