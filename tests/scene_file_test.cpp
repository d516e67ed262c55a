#include <doctest/doctest.h>

#include <cstdlib>
#include <locale>

#include "support/files.hpp"
#include "support/pictures.hpp"

namespace goldrast::test {
namespace {

Scene load(std::string_view json) {
  const TempFolder folder;
  folder.write("meshes/t\xC3\xA9.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  return loadScene(folder.write("scene.json", json));
}

void checkRefused(std::string_view json, std::initializer_list<std::string_view> parts) {
  const std::string message = errorOf([&] { load(json); });
  checkMentions(message, {"scene.json:"});
  checkMentions(message, parts);
}

}  // namespace

TEST_CASE("every key of a scene file is read") {
  const Scene scene = load(R"({
    "api": "opengl", "depth_test": "less-equal", // a comment
    "image": {"width": 32.0, "height": 16, "background": [0, 1, 0, 0.5], "samples": 4,
              "encoding": "srgb", "alpha": true},
    "camera": {"eye": [1, 2, 3], "target": [0, 1, 0], "up": [1, 0, 0], "near": 2, "far": 9,
               "ortho_height": 5, "handedness": "left"},
    "ambient": [0.5, 0.25, 0],
    "lights": [{"type": "directional", "to_light": [1, 0, 1, 1], "color": [2, 2, 2]},
               {"position": [4, 5, 6], "attenuation": [1, 2, 3]}],
    "objects": [{"shape": "torus", "segments": [5, 4], "cull": "front", "front_face": "cw",
                 "material": {"model": "phong", "shading": "flat", "emissive": [1, 0, 0],
                              "diffuse": [0, 1, 0, 0.5], "specular": [0, 0, 1], "shininess": 7.5}}]})");
  CHECK(scene.api == Api::OpenGL);
  CHECK(scene.depthTest == DepthTest::LessEqual);
  const ImageSettings& image = scene.image;
  CHECK(std::tuple(image.size.width, image.size.height, image.samples, image.encoding,
                   image.alpha) == std::tuple(32, 16, 4, Encoding::Srgb, true));
  CHECK(image.background == Color(0, 1, 0, 0.5));
  const auto look = std::get<LookAt>(scene.camera.view);
  CHECK(glm::mat3(look.eye, look.target, look.up) == glm::mat3(1, 2, 3, 0, 1, 0, 1, 0, 0));
  const auto lens = std::get<Orthographic>(scene.camera.projection);
  CHECK(glm::vec3(lens.height, lens.nearPlane, lens.farPlane) == glm::vec3(5, 2, 9));
  CHECK(scene.camera.handedness == Handedness::Left);
  CHECK(scene.ambient == Color(0.5, 0.25, 0, 1));
  CHECK(std::get<DirectionalLight>(scene.lights.at(0)).toLight == glm::vec4(1, 0, 1, 1));
  CHECK(std::get<DirectionalLight>(scene.lights.at(0)).color == Color(2, 2, 2, 1));
  CHECK(std::get<PointLight>(scene.lights.at(1)).position == glm::vec3(4, 5, 6));
  CHECK(std::get<PointLight>(scene.lights.at(1)).attenuation == glm::vec3(1, 2, 3));
  const Object& object = scene.objects.at(0);
  const Material& m = object.material;
  CHECK(object.mesh.triangleCount() == 40);
  CHECK(std::tuple(object.cull, object.frontFace, m.model, m.shading, m.shininess) ==
        std::tuple(Cull::Front, Winding::Clockwise, LightingModel::Phong, Shading::Flat, 7.5F));
  CHECK(glm::mat4(m.emissive, m.ambient, m.diffuse, m.specular) ==
        glm::mat4(1, 0, 0, 1, 0, 1, 0, 0.5, 0, 1, 0, 0.5, 0, 0, 1, 1));
}

TEST_CASE("an object is scaled, turned about x, y and z, and then moved") {
  const Scene scene = load(R"({"objects": [
    {"shape": "cube", "scale": [2, 3, 4], "rotate": [90, 90, 180], "translate": [5, 6, 7]},
    {"shape": "cube", "matrix": [0,0,-2,0, -3,0,0,0, 0,4,0,0, 5,6,7,1]}]})");
  CHECK(scene.objects[0].world == scene.objects[1].world);
}

TEST_CASE("a projection matrix keeps its near and far planes under another API") {
  const TempFolder folder;
  const fs::path file = folder.write("a.json", R"({"api": "opengl",
    "camera": {"projection": [1,0,0,0, 0,1,0,0, 0,0,-2,-1, 0,0,-3,0]}})");
  const glm::dmat4 projection = cameraMatrices(loadScene(file, {Api::Vulkan, {}})).projection;
  CHECK(projection * glm::dvec4(0, 0, -1, 1) == glm::dvec4(0, 0, 0, 1));
  CHECK(projection * glm::dvec4(0, 0, -3, 1) == glm::dvec4(0, 0, 3, 3));
}

TEST_CASE("a scene with only an object is framed and lit") {
  const Image image =
      render(load(R"({"objects": [{"shape": "sphere", "translate": [90, 0, 0]}]})"));
  CHECK(pixelsCovered(image) > 200'000);
  CHECK(image.at(350, 250).r > 128);
}

TEST_CASE("a scene saved on Windows loads, and a mesh is loaded once") {
  const Scene scene = load(
      "\xEF\xBB\xBF{\r\n\"objects\": [{\"mesh\": \"meshes\\\\t\xC3\xA9.obj\"},\r\n"
      "{\"mesh\": \"meshes/t\\u00e9.obj\"}]}\r\n");
  CHECK(scene.objects[0].mesh.positions().data() == scene.objects[1].mesh.positions().data());
  CHECK(scene.sources.size() == 2);
}

TEST_CASE("a texture may name its own levels, which may stop short") {
  const TempFolder folder;
  const Rgba8 green{0, 255, 0, 255};
  writePng({4, 4, false, std::vector(16, Rgba8{255, 0, 0, 255})}, folder / "0.png");
  writePng({2, 2, false, std::vector(4, green)}, folder / "1.png");
  const auto loadWith = [&](const std::string& levels) {
    return loadScene(
        folder.write("a.json", R"({"objects": [{"shape": "quad", "material": {"texture": "0.png"}},
      {"shape": "quad", "material": {"texture": {"file": "0.png", "levels": )" +
                                   levels + "}}}]}"));
  };
  const auto textureOf = [](const Scene& scene, std::size_t object) {
    return scene.objects.at(object).material.texture.value().image;
  };
  const Scene scene = loadWith(R"(["1.png"])");
  CHECK(scene.sources.back() == folder / "1.png");
  for (const Scene& each : {scene, loadScene(exportScene(scene, folder / "export").back())}) {
    CHECK(!textureOf(each, 0).hasOwnLevels());
    CHECK(textureOf(each, 1).levelCount() == 2);
    CHECK(textureOf(each, 1).level(1).at(1, 1) == green);
  }
  CHECK(
      textureOf(loadScene(exportScene(loadWith("[]"), folder / "export").back()), 1).levelCount() ==
      1);
  checkMentions(loadWith(R"(["1.png", "gone.png"])").missing.at(0), {"levels[1]", "gone.png"});
  checkMentions(errorOf([&] { loadWith(R"(["0.png"])"); }), {"a.json:2", "levels", "2x2", "4x4"});
  checkMentions(errorOf([&] { loadWith(R"("1.png")"); }), {"levels", "list"});
}

TEST_CASE("a locale with a decimal comma changes nothing that is read or written" *
          doctest::skip(!fs::exists("/usr/share/i18n/locales/de_DE"))) {
  const TempFolder folder;
  const auto exportTwice = [&] {
    const Scene scene = loadScene(sourceFolder() / "scenes/phong-vs-blinn.json");
    const Scene again = loadScene(exportScene(scene, folder / "first").back());
    std::string text;
    for (const fs::path& file : exportScene(again, folder / "second")) text += readFile(file);
    return text;
  };
  const std::string expected = exportTwice();
  REQUIRE(folder.run("localedef -i de_DE -f ISO-8859-1 ./comma").exitCode == 0);
  setenv("LOCPATH", (folder / "").c_str(), 1);
  const std::locale before = std::locale::global(std::locale("comma"));
  CHECK(std::to_string(0.5).starts_with("0,5"));
  CHECK(exportTwice() == expected);
  std::locale::global(before);
  unsetenv("LOCPATH");
}

TEST_CASE("what an editor or a habit did to a scene is named as the cause") {
  checkRefused(R"({"camera": {"near": 0,5}})", {"0,5", "with a point"});
  checkRefused(R"({"ambient": [0,5, 0,5, 0,5]})", {"ambient", "with a point"});
  checkRefused(R"({"ambient": [0,8, 0, 0]})", {"ambient", "with a point"});
  checkRefused("{\u201Capi\u201D: 1}", {"typographic"});
  checkRefused("{\"ambient\": [\u22121,\u00A01, 1]}", {"typographic"});
  checkRefused("version https://git-lfs.github.com/spec/v1\n", {"git lfs pull"});
  CHECK(load(R"({"ambient": [0,8,0,0]})").ambient == Color(0, 8, 0, 0));
  CHECK(load(R"({"ambient": [1, 0, 0,1]})").ambient == Color(1, 0, 0, 1));
  checkRefused("{\"objects\": [{\"mesh\": \"t\xE9.obj\"}]}", {"save it as UTF-8"});
  CHECK(load("{\"api\": \"vulkan\"} // caf\xE9").api == Api::Vulkan);
}

TEST_CASE("broken JSON is refused with its line and cause") {
  checkRefused("{\n\"api\": \"vulkan\",\n}", {":3:", "comma"});
  checkRefused("{\n\"api\" 3}", {":2:", "expected ':'"});
  checkRefused("{\"objects\": [", {"end of input"});
  checkRefused("{\"api\": \"vulkan\",\n\"api\": \"d3d9\"}", {":2:", "\"api\" is given twice"});
  checkRefused(R"({"objects": [{"mesh": "meshes\a.obj"}]})", {"backslash"});
  checkRefused(R"({"objects": [{"mesh": "meshes\tea.obj"}]})", {"backslash"});
  checkRefused(R"({"ambient": [1e999, 0, 0]})", {"overflow"});
  checkRefused(std::string(100'000, '['), {"nested"});
  checkRefused(R"({"ambient": [1, .5, 1]})", {".5", "plain number"});
  checkRefused("[]", {"expected an object"});
  checkRefused("", {"empty"});
}

TEST_CASE("a wrong key or value is refused with its place and what was expected") {
  checkRefused(
      "{\"objects\": [{\"shape\": \"cube\"},\n{\"shape\": \"cube\", \"material\":\n{\"shinyness\": "
      "3}}]}",
      {":3:", "objects[1].material", "did you mean \"shininess\""});
  checkRefused(R"({"api": "Vulkan"})", {"api: expected one of d3d9", "did you mean \"vulkan\""});
  checkRefused(R"({"image": {"width": "640"}})", {"image.width", "whole number", "\"640\""});
  checkRefused(R"({"image": {"height": 20000}})", {"image.height", "16384"});
  checkRefused(R"({"image": {"samples": 3}})", {"image.samples", "1, 2, 4 or 8"});
  checkRefused(R"({"ambient": [1, 1]})", {"ambient", "three or four numbers"});
  checkRefused(R"({"ambient": [1, null, 1]})", {"ambient[1]", "a number"});
  checkRefused(R"({"lights": [{"to_light": [0, 0, 0]}]})", {"lights[0].to_light"});
  checkRefused(R"({"lights": [{"type": "point", "to_light": [1, 0, 0]}]})",
               {"to_light", "position"});
  checkRefused(R"({"lights": [{"type": "point", "attenuation": [0, 0, 0]}]})", {"attenuation"});
  checkRefused(R"({"objects": [{}]})", {"objects[0]", "mesh", "shape"});
  checkRefused(R"({"objects": [{"mesh": "gone.obj"}]})",
               {"objects[0].mesh", "gone.obj", "No such file"});
  checkRefused(R"({"objects": [{"shape": "sphere", "segments": [2, 2]}]})",
               {"segments", "at least"});
  checkRefused(R"({"objects": [{"shape": "cube", "material": {"shininess": -1}}]})", {"shininess"});
  checkRefused(
      R"({"lights": [], "objects": [{"shape": "cube", "material": {"model": "xna-specular"}}]})",
      {"objects[0].material.model", "directional"});
  checkRefused(
      R"({"objects": [{"shape": "cube", "matrix": [1,0,0,5, 0,1,0,6, 0,0,1,7, 0,0,0,1]}]})",
      {"objects[0].matrix", "transposed"});
}

TEST_CASE("an impossible camera is refused") {
  checkRefused("{\"camera\": {\n\"eye\": [1, 1, 1],\n\"target\": [1, 1, 1]}}",
               {":3:", "camera.target"});
  checkRefused(R"({"camera": {"eye": [0, 5, 0]}})", {"camera.up"});
  checkRefused(R"({"camera": {"projection": [2,0,0,0, 0,2,0,0, 0,0,-1,-0.2, 0,0,-1,0]}})",
               {"transposed"});
  checkRefused(R"({"camera": {"near": 0}})", {"camera.near", "above 0"});
  checkRefused(R"({"camera": {"near": 5, "far": 5}})", {"camera.far", "beyond near"});
  checkRefused(R"({"camera": {"fov_y": 180}})", {"camera.fov_y"});
  checkRefused(R"({"camera": {"ortho_height": 0}})", {"camera.ortho_height"});
  checkRefused(R"({"camera": {"fov_y": 30, "ortho_height": 2}})", {"either fov_y or ortho_height"});
  checkRefused(R"({"camera": {"projection": [0,0,0,0, 0,0,0,0, 0,0,0,0, 0,0,0,0]}})", {"inverse"});
}

TEST_CASE("the project's own scenes load and show something") {
  for (const fs::path& file : filesIn(sourceFolder() / "scenes", ".json")) {
    INFO(file.string());
    const Image image = render(loadScene(file));
    CHECK(pixelsCovered(image) > image.pixels.size() / 20);
  }
}

}  // namespace goldrast::test
