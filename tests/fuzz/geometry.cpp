#include <algorithm>
#include <cstring>
#include <glm/gtc/type_ptr.hpp>
#include <stdexcept>

#include "fuzz/targets.hpp"
#include "goldrast/goldrast.hpp"

namespace goldrast::test {
namespace {

// Gives zeros once the bytes run out.
class Numbers {
 public:
  explicit Numbers(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] bool atEnd() const { return rest_.empty(); }

  int below(int limit) { return take<std::uint8_t>() % limit; }

  template <typename Enum>
  Enum oneOf() {
    return kNames<Enum>[take<std::uint8_t>() % kNames<Enum>.size()].value;
  }

  /// Mostly near the view, where ties are; sometimes any float at all.
  float coordinate() {
    switch (below(8)) {
      case 0: return take<float>();
      case 1: return take<std::int16_t>();
      case 2:
      case 3: return static_cast<float>(take<std::int8_t>()) / 32;
      default: return static_cast<float>(take<std::int16_t>()) / 8192;
    }
  }

  glm::vec3 vector() { return glm::vec3{coordinate(), coordinate(), coordinate()}; }

 private:
  template <typename T>
  T take() {
    T value{};
    rest_.remove_prefix(rest_.copy(reinterpret_cast<char*>(&value), sizeof value));
    return value;
  }

  std::string_view rest_;
};

Object objectOf(Numbers& numbers) {
  Object object;
  object.cull = numbers.oneOf<Cull>();
  object.twoSided = numbers.below(2) == 0;
  object.material = {.shading = numbers.oneOf<Shading>(), .specular = Color(0.5F)};
  if (numbers.below(4) == 1) {
    const Image image{3, 1, false, {{0, 9, 250, 255}, {250, 0, 9, 255}, {9, 250, 0, 255}}};
    object.material.texture = {Texture(image), numbers.oneOf<Filter>(), numbers.oneOf<Wrap>()};
  }
  if (numbers.below(4) == 1) {
    for (int column = 0; column < 4; ++column)
      object.world[column] = {numbers.vector(), column == 3 ? 1 : 0};
  }
  std::vector<glm::vec3> positions(3 * static_cast<std::size_t>(1 + numbers.below(20)));
  std::vector<glm::vec3> normals(numbers.below(2) == 0 ? 0 : positions.size());
  for (glm::vec3& position : positions) position = numbers.vector();
  for (glm::vec3& normal : normals) normal = numbers.vector();
  object.mesh =
      Mesh(Vertices{positions, normals, {&positions[0].x, positions.size(), sizeof(glm::vec3)}});
  return object;
}

Scene sceneOf(Numbers& numbers) {
  Scene scene;
  scene.api = numbers.oneOf<Api>();
  scene.image = {.size = {1 + numbers.below(80), 1 + numbers.below(24)},
                 .samples = 1 << numbers.below(4),
                 .encoding = numbers.oneOf<Encoding>()};
  scene.depthTest = numbers.oneOf<DepthTest>();
  scene.lights = {PointLight()};
  const int lens = numbers.below(4);
  if (lens == 1) scene.camera = {glm::mat4(1), glm::mat4(1)};
  if (lens == 2)
    scene.camera.projection = Perspective{45, numbers.coordinate(), numbers.coordinate()};
  if (lens == 3) scene.camera.view = LookAt{numbers.vector()};
  while (!numbers.atEnd() && scene.objects.size() < 4) scene.objects.push_back(objectOf(numbers));
  return scene;
}

}  // namespace

void fuzzGeometry(std::string_view bytes, const std::filesystem::path& /*folder*/) {
  Numbers numbers(bytes);
  const auto device = numbers.oneOf<Device>();
  const Scene scene = sceneOf(numbers);
  const Image image = render(scene, {device, Backend::Scalar, 1});
  Maps maps;
  for (const Backend backend : availableBackends()) {
    if (backend == Backend::Scalar) continue;
    if (render(scene, {device, backend, 1}).pixels != image.pixels)
      throw std::logic_error("the back ends draw different pictures");
  }
  Renderer({device, Backend::Simd, 1}).render(scene, maps);
  previewOf(maps, MapKind::Depth);
  previewOf(maps, MapKind::Normal);
  const Verdict verdict =
      validate(scene, {render(scene, {.threads = 1})}, {Device::Spec, Backend::Simd, 1});
  if (verdict.outside > 0) throw std::logic_error("the validator fails the renderer's picture");
}

}  // namespace goldrast::test
