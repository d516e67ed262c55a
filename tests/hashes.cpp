// The promise of docs/rasterization.md: the same bytes from every compiler, CPU and back end. It is
// a program of its own on the core library, so that it can be cross-compiled.
//
// A change that is meant to move pixels replaces the hashes with the ones that this prints.
#include <fmt/core.h>

#include <array>
#include <span>

#include "goldrast/goldrast.hpp"
#include "support/random_scene.hpp"

namespace goldrast::test {
namespace {

// FNV-1a.
struct Hash {
  std::uint64_t value = 0xcbf29ce484222325;

  template <typename T>
  void add(const std::vector<T>& values) {
    for (const std::byte byte : std::as_bytes(std::span(values)))
      value = (value ^ std::to_integer<std::uint64_t>(byte)) * 0x100000001b3;
  }
};

struct Hashes {
  Hash codes, floats, maps, verdicts;
};

constexpr std::array kExpected{
    std::tuple("codes", &Hashes::codes, std::uint64_t{0xc3889c6939fe47c6}),
    std::tuple("floats", &Hashes::floats, std::uint64_t{0x1e4e8ab66e489677}),
    std::tuple("maps", &Hashes::maps, std::uint64_t{0xd19f3f0fb82af6c6}),
    std::tuple("verdicts", &Hashes::verdicts, std::uint64_t{0x4cba221724eaf854})};

// It also takes in computed normals, automatic framing and lighting, and a turntable.
Scene studioScene(unsigned seed) {
  Scene scene = randomScene(seed);
  for (Object& object : scene.objects) {
    object.mesh = Mesh(object.mesh.positions(), {}, object.mesh.indices());
    object.material.model = LightingModel::BlinnPhong;
  }
  scene.conventions.shaderGamma = 2.2F;
  frameObjects(scene);
  lightObjects(scene);
  return Turntable(scene, {0, 1, 0}).turned(scene, seed);
}

// Two codes lie at the edge of many ranges, so the verdict shows where those end.
Capture nudged(Image image) {
  for (std::size_t i = 0; Rgba8 & pixel : image.pixels)
    pixel.g = static_cast<std::uint8_t>(pixel.g + i++ % 3);
  return captureFromBuffer(std::as_bytes(std::span(image.pixels)), {{image.width, image.height}});
}

Hashes hashesOn(Backend backend) {
  constexpr std::array kKinds{randomScene, harshScene, paintedScene, studioScene};
  Hashes hashes;
  for (unsigned seed = 0; seed < 64; ++seed) {
    const Scene scene = kKinds[seed % 4](seed);
    const Device device =
        std::array{Device::Nvidia, Device::Mesa, Device::SwiftShader, Device::Spec}[seed / 4 % 4];
    Renderer renderer({device, backend});
    Image image;
    FloatImage floats;
    Maps maps;
    renderer.render(scene, image);
    renderer.render(scene, floats);
    renderer.render(scene, maps);
    hashes.codes.add(image.pixels);
    hashes.floats.add(floats.pixels);
    hashes.maps.add(maps.depth);
    hashes.maps.add(maps.normal);
    hashes.maps.add(maps.id);
    hashes.verdicts.add(validate(scene, nudged(image), {device, backend}).pixels);
  }
  return hashes;
}

}  // namespace
}  // namespace goldrast::test

int main() {
  bool same = true;
  for (const goldrast::Backend backend : goldrast::availableBackends()) {
    const goldrast::test::Hashes hashes = goldrast::test::hashesOn(backend);
    for (const auto& [name, field, expected] : goldrast::test::kExpected) {
      const std::uint64_t found = (hashes.*field).value;
      fmt::print("{:<8}{:<10}{:#018x} {}\n", nameOf(backend), name, found,
                 found == expected ? "ok" : "DIFFERS");
      same &= found == expected;
    }
  }
  return same ? 0 : 1;
}
