// Textures, vertex colours, two-sided faces and spot lights, against values worked out by hand.
#include <doctest/doctest.h>

#include <glm/trigonometric.hpp>

#include "support/files.hpp"
#include "support/pictures.hpp"
#include "support/random_scene.hpp"

namespace goldrast::test {
namespace {

Texture greys(int width, const std::vector<std::uint8_t>& codes,
              Encoding encoding = Encoding::Linear) {
  Image image{width, static_cast<int>(codes.size()) / width, false, {}};
  for (const std::uint8_t code : codes) image.pixels.push_back({code, code, code, 255});
  return Texture(image, encoding);
}

// The texture alone, with u and v running from `from` to `to` across and down the picture.
std::vector<int> shown(const TextureMap& map, ImageSize size, float from = 0, float to = 1) {
  Scene scene = pixelGrid(Api::D3D11, size);
  scene.ambient = Color(1);
  const glm::vec2 far(size.width, size.height);
  const std::array<glm::vec3, 4> positions{{{0, 0, 0}, {0, far.y, 0}, {far, 0}, {far.x, 0, 0}}};
  const std::array<glm::vec2, 4> texcoords{{{from, from}, {from, to}, {to, to}, {to, from}}};
  const std::array<std::uint32_t, 6> indices{0, 1, 2, 0, 2, 3};
  scene.objects = {{.mesh = Mesh({.positions = positions, .texcoords = texcoords}, indices),
                    .material = {.ambient = Color(1), .texture = map}}};
  std::vector<int> codes;
  for (const Rgba8 pixel : render(scene).pixels) codes.push_back(pixel.g);
  return codes;
}

using Codes = std::vector<int>;

}  // namespace

TEST_CASE("a texture is upright, and each wrap mode continues it") {
  CHECK(shown({greys(2, {10, 20, 30, 40}), Filter::Nearest}, {2, 2}) == Codes{10, 20, 30, 40});
  const auto wrapped = [](Wrap wrap) {
    return shown({greys(2, {0, 200}), Filter::Nearest, wrap}, {8, 1}, -2, 2);
  };
  CHECK(wrapped(Wrap::Repeat) == Codes{0, 200, 0, 200, 0, 200, 0, 200});
  CHECK(wrapped(Wrap::Clamp) == Codes{0, 0, 0, 0, 0, 200, 200, 200});
  CHECK(wrapped(Wrap::Mirror) == Codes{0, 200, 200, 0, 0, 200, 200, 0});
}

TEST_CASE("bilinear filtering blends across the border only if the texture repeats") {
  CHECK(shown({greys(2, {0, 200}), Filter::Bilinear, Wrap::Repeat}, {4, 1}) ==
        Codes{50, 50, 150, 150});
  CHECK(shown({greys(2, {0, 200}), Filter::Bilinear, Wrap::Clamp}, {4, 1}) ==
        Codes{0, 50, 150, 200});
  CHECK(shown({greys(1, {0, 200}), Filter::Bilinear, Wrap::Clamp, Wrap::Repeat}, {1, 4}) ==
        Codes{50, 50, 150, 150});
}

TEST_CASE("sRGB texels are decoded before they are blended") {
  CHECK(shown({greys(1, {188}, Encoding::Srgb)}, {1, 1}) == Codes{128});
  CHECK(shown({greys(2, {0, 188}, Encoding::Srgb), Filter::Bilinear}, {1, 1}) == Codes{64});
  CHECK(greys(2, {0, 255}, Encoding::Srgb).level(1).pixels[0].r == 188);
}

TEST_CASE("trilinear filtering takes the level that suits the picture") {
  const Texture texture = greys(8, {0, 0, 0, 160, 0, 0, 0, 0});
  CHECK(texture.levelCount() == 4);
  CHECK(shown({texture}, {4, 1}) == Codes{0, 80, 0, 0});
  CHECK(shown({texture}, {2, 1}) == Codes{40, 0});
  CHECK(shown({texture, Filter::Bilinear}, {2, 1}) == Codes{0, 0});
  CHECK(greys(3, {30, 60, 120}).level(1).pixels[0].r == 70);
}

TEST_CASE("vertex colours tint the diffuse light, but not the highlight") {
  Scene scene;
  scene.image.size = {9, 9};
  scene.ambient = Color(0);
  scene.lights = {DirectionalLight{.toLight = {0, 0, 1, 0}}};
  const std::array<glm::vec3, 3> positions{{{-2, -1, 0}, {2, -1, 0}, {0, 2, 0}}};
  const std::array<glm::vec3, 3> colors{{{1, 0, 0}, {0.5F, 0, 0}, {0, 0.6F, 0}}};
  scene.objects = {{.mesh = Mesh({.positions = positions, .colors = colors}),
                    .material = {.specular = Color(0.2F)}}};
  CHECK(render(scene).at(4, 4) == Rgba8{153, 92, 51, 255});
}

TEST_CASE("a two-sided face is lit from behind as from the front") {
  Scene scene;
  scene.image.size = {8, 8};
  scene.lights = {PointLight{}};
  scene.objects = {{.mesh = makeQuad(), .cull = Cull::None}};
  const Image front = render(scene);
  scene.objects[0].world = worldMatrix(glm::vec3(1), {0, 180, 0}, glm::vec3(0));
  CHECK(pixelsApart(render(scene), front, 1) > 30);
  scene.objects[0].twoSided = true;
  CHECK(pixelsApart(render(scene), front, 1) == 0);
  CHECK(renderMaps(scene).normal[4 * 8 + 4] == glm::vec3(0, 0, 1));
}

TEST_CASE("a spot light is whole inside, dark outside, and half way between at the mean cosine") {
  const auto shareAt = [](double degrees) {
    Scene scene;
    scene.image.size = {1, 1};
    scene.ambient = Color(0);
    const glm::vec3 direction(std::sin(glm::radians(degrees)), 0, -std::cos(glm::radians(degrees)));
    scene.lights = {PointLight{.position = {0, 0, 2}, .cone = coneOf(3.0F * direction, 20, 60)}};
    scene.objects = {{.mesh = makeQuad(), .material = {.diffuse = Color(1)}}};
    return renderFloats(scene).pixels[0].r;
  };
  CHECK(shareAt(19) == doctest::Approx(1));
  CHECK(shareAt(43.958) == doctest::Approx(0.5).epsilon(1e-3));
  CHECK(shareAt(61) == 0);
}

TEST_CASE(
    "a file's material applies until the scene gives a colour, and a missing one stops validate") {
  const TempFolder folder;
  folder.write("a.mtl", "newmtl red\nKd 1 0 0\n");
  folder.write("a.obj", "mtllib a.mtl\nusemtl red\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n");
  const auto sceneWith = [&](const std::string& material) {
    return loadScene(folder.write(
        "a.json", R"({"objects": [{"mesh": "a.obj", "material": )" + material + "}]}"));
  };
  CHECK(sceneWith(R"({"shading": "flat"})").objects[0].material.diffuse == Color(1, 0, 0, 1));
  CHECK(sceneWith(R"({"diffuse": [0, 1, 0]})").objects[0].material.ambient == Color(0, 1, 0, 1));

  folder.write("b.json",
               R"({"objects": [{"shape": "cube", "material": {"texture": "lost.png"}}]})");
  fs::remove(folder / "a.mtl");
  for (const auto& [input, lost] : {std::pair("a.obj", "a.mtl"), {"b.json", "lost.png"}}) {
    const CommandResult drawn = folder.run(std::string("goldrast render -o f.png ") + input);
    CHECK(drawn.exitCode == 0);
    checkMentions(drawn.err, {lost});
    CHECK(pixelsCovered(readPng(folder / "f.png")) > 10'000);
    const CommandResult judged = folder.run(std::string("goldrast validate ") + input + " f.png");
    CHECK(judged.exitCode == 2);
    checkMentions(judged.err, {lost});
  }
}

}  // namespace goldrast::test
