// Input past a limit, and headers that claim more than their files hold.
#include <doctest/doctest.h>
#include <fmt/core.h>
#include <stb/stb_image_write.h>

#include <climits>
#include <cstring>

#include "goldrast/goldrast.hpp"
#include "support/files.hpp"

namespace goldrast::test {
namespace {

// A sanitizer reserves terabytes of addresses, and ends the program if memory runs out.
constexpr bool kCanCapMemory = GOLDRAST_SANITIZED == 0;

// The cap is far below what making any of these would take, so it must be refused before that.
void checkRefused(const TempFolder& folder, const std::string& arguments,
                  std::initializer_list<std::string_view> parts) {
  const CommandResult result =
      folder.run((kCanCapMemory ? "ulimit -v 500000; goldrast " : "goldrast ") + arguments);
  CHECK_MESSAGE(result.exitCode == 2, arguments);
  checkMentions(result.err, parts);
}

void checkRefused(const std::string& name, std::string_view bytes, std::string_view reason) {
  const TempFolder folder;
  folder.write(name, bytes);
  checkRefused(folder, "render --threads 1 " + name, {name, reason});
}

// `pattern` gets its number and the next.
std::string repeated(std::size_t count, std::string_view pattern) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) text += fmt::format(fmt::runtime(pattern), i, i + 1);
  return text;
}

template <typename T>
std::string patched(std::string bytes, std::size_t offset, T value) {
  std::memcpy(&bytes.at(offset), &value, sizeof value);
  return bytes;
}

std::string gltfWithNodes(const std::string& nodes) {
  return R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [)" + nodes + "{}]}";
}

std::string colladaWithNodes(const std::string& nodes) {
  return "<COLLADA><library_visual_scenes><visual_scene id='s'>" + nodes +
         "</visual_scene></library_visual_scenes>"
         "<scene><instance_visual_scene url='#s'/></scene></COLLADA>";
}

}  // namespace

TEST_CASE("a scene past a limit is refused before it is built") {
  const std::string huge = R"({"shape": "sphere", "segments": [6000, 6000]})";
  checkRefused("a.json", R"({"image": {"width": 16385}, "objects": [)" + huge + "]}", "16384");
  checkRefused("a.json", R"({"objects": [)" + huge + "," + huge + "]}", "100000000 triangles");
  checkRefused("a.json", R"({"objects": [{"shape": "cube", "segments": [2000000000, 1]}]})",
               "100000000 triangles");
  checkRefused("a.json", R"({"lights": [)" + repeated(kMaxLights, "{{}},") + "{}]}", "4096");
  checkRefused("a.json", repeated(33, "["), "32 deep");

  const TempFolder folder;
  folder.write("parts.obj", "mtllib parts.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n" +
                                repeated(1000, "usemtl {}\nf 1 2 3\n"));
  folder.write("parts.mtl", repeated(1000, "newmtl {}\n"));
  folder.write("many.json", R"({"objects": [)" + repeated(2000, R"({{"mesh": "parts.obj"}},)") +
                                R"({"shape": "quad"}]})");
  checkRefused(folder, "render many.json --threads 1", {"many.json", "2000000 objects"});
  fs::resize_file(folder.write("long.json", "{}"), kMaxSceneFileBytes + 1);
  checkRefused(folder, "render long.json --threads 1", {"long.json", "1024 MB"});
}

TEST_CASE("a scene at the limit of lights or of width is drawn") {
  Scene scene;
  scene.image.size = {kMaxImageSide, 2};
  scene.ambient = Color(0);
  scene.lights.assign(kMaxLights, DirectionalLight{{0, 0, 1, 0}, Color(1.0F / kMaxLights)});
  scene.objects = {{makeQuad(), worldMatrix({10, 10, 1}, glm::vec3(0), glm::vec3(0))}};
  CHECK(render(scene).at(kMaxImageSide / 2, 1).r == 204);
}

TEST_CASE("running out of memory names the file" * doctest::skip(!kCanCapMemory)) {
  checkRefused("a.json", R"({"objects": [{"shape": "sphere", "segments": [6000, 6000]}]})",
               "memory");
  checkRefused("a.json", R"({"image": {"width": 16384, "height": 16384}})", "memory");
  checkRefused("a.x", "xof 0303txt 0032\nMesh { 4000000000; 0;0;0;; }",
               "counts more than it holds");
}

TEST_CASE("a picture whose header claims too much is refused, as a frame and as a texture") {
  const TempFolder folder;
  const std::vector<Rgba8> pixels(std::size_t{128} * 128);
  REQUIRE(stbi_write_bmp((folder / "a").c_str(), 128, 128, 4, pixels.data()) != 0);
  folder.write("a.bmp", patched(readFile(folder / "a"), 18, glm::ivec2(16384)));
  REQUIRE(stbi_write_tga((folder / "a").c_str(), 128, 128, 4, pixels.data()) != 0);
  folder.write("a.tga",
               patched(readFile(folder / "a"), 12, 0x4000'4000) + std::string(99'999, 'x'));
  REQUIRE(stbi_write_jpg((folder / "a").c_str(), 128, 128, 4, pixels.data(), 90) != 0);
  const std::string jpeg = readFile(folder / "a");
  folder.write("a.jpg",
               patched(jpeg, jpeg.find("\xFF\xC0") + 5, 0x0040'0040) + std::string(99'999, 'x'));
  folder.write("a.png", patched(encodePng({128, 128, true, pixels}), 16, glm::ivec2(0x100)));
  folder.write("a.ppm", "P6 16384 16384 255\nabc");
  const std::string exr = encodeExr({1, 1, false, {glm::vec4(1)}});
  folder.write("a.exr", patched(exr, exr.find("dataWindow") + 29, glm::ivec2(16383)));
  folder.write("b.exr", exr.substr(0, 8) + patched(std::string("a\0string\0size", 13), 9, INT_MAX));

  for (const auto& [name, reason] : {std::pair("a.bmp", "cut short"),
                                     {"a.tga", "cut short"},
                                     {"a.jpg", "cut short"},
                                     {"a.png", "16384"}}) {
    folder.write(
        "a.json",
        fmt::format(R"({{"objects": [{{"shape": "quad", "material": {{"texture": "{}"}}}}]}})",
                    name));
    checkRefused(folder, "render a.json --threads 1", {name, reason});
  }
  for (const std::string name : {"a.bmp", "a.tga", "a.ppm", "a.exr", "b.exr"})
    checkRefused(folder, fmt::format("compare {0} {0}", name), {name, "cut short"});
}

TEST_CASE("a model whose header claims too much is refused") {
  checkRefused("a.stl", patched(std::string(134, '\0'), 80, 4'000'000'000U), "cut short");
  checkRefused("a.ply",
               "ply\nformat binary_big_endian 1.0\nelement vertex 2000000000\nproperty float x\n"
               "property float y\nproperty float z\nend_header\n",
               "cut short");
  checkRefused(
      "a.gltf",
      R"({"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "accessors": [{"count": 4e9}]})",
      "100000000 triangles");
  using namespace std::string_literals;
  const std::string record = "\x42\0\0\0\1\0\0\0\x19\0\0\0\1V"s;
  const std::string oneInt = "\x78\x9c\x63\x60\x60\x60\0\0\0\x04\0\x01"s;
  checkRefused("a.fbx",
               "Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0\0"s + record +
                   "i\2\0\0\0\1\0\0\0\x0c\0\0\0"s + oneInt,
               "fewer values");
}

TEST_CASE("a model whose nodes nest too deeply, loop or multiply is refused") {
  checkRefused("a.gltf", gltfWithNodes(repeated(1000, R"({{"children": [{1}]}},)")), "1000 deep");
  checkRefused("a.gltf", gltfWithNodes(repeated(201, "[") + repeated(201, "]") + ","),
               "too deeply");
  checkRefused("a.gltf", gltfWithNodes(repeated(40, R"({{"children": [{1}, {1}]}},)")), "memory");
  checkRefused("a.gltf", gltfWithNodes(R"({"children": [0]},)"), "recursive");
  checkRefused("a.dae", colladaWithNodes(repeated(1001, "<node>") + repeated(1001, "</node>")),
               "1000 deep");
  checkRefused("a.dae", colladaWithNodes("<node id='a'><instance_node url='#a'/></node>"),
               "broken");
  checkRefused("a.x", "xof 0303txt 0032\n" + repeated(300'000, "Frame a {{\n"), "broken");
  checkRefused("a.fbx", repeated(300'000, "A: {{\n"), "broken");
}

}  // namespace goldrast::test
