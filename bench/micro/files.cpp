// Loading a mesh and writing a PNG.
#include <fmt/os.h>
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

void writeObj(const Mesh& mesh, const fs::path& file) {
  fmt::ostream out = fmt::output_file(file.string());
  for (const glm::vec3& p : mesh.positions()) out.print("v {:.6g} {:.6g} {:.6g}\n", p.x, p.y, p.z);
  for (const glm::vec3& n : mesh.normals()) out.print("vn {:.6g} {:.6g} {:.6g}\n", n.x, n.y, n.z);
  for (auto rest = mesh.indices(); !rest.empty(); rest = rest.subspan(3)) {
    out.print("f {0}//{0} {1}//{1} {2}//{2}\n", rest[0] + 1, rest[1] + 1, rest[2] + 1);
  }
}

}  // namespace

void registerFiles() {
  static const Folder kFolder;
  const Mesh mesh = makeTorus({280, 125});
  const fs::path obj = kFolder.path / "torus.obj";
  writeObj(mesh, obj);
  addBenchmark("stage/load an OBJ, a triangle", mesh.triangleCount(), [obj] { loadModel(obj); });

  const auto image = std::make_shared<Image>(render(loadScene(obj, {{}, ImageSize{1920, 1080}})));
  addBenchmark("stage/write a PNG, a pixel", image->pixels.size(),
               [image] { writePng(*image, kFolder.path / "torus.png"); });
}

}  // namespace goldrast::bench
