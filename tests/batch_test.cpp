// goldrast render, with many inputs and many kinds of output.
#include <doctest/doctest.h>

#include <cstring>

#include "support/files.hpp"
#include "support/pictures.hpp"

namespace goldrast::test {
namespace {

constexpr std::string_view kTriangle = "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n";
constexpr std::string_view kWall =
    R"({"image": {"width": 6, "height": 4, "samples": 4, "encoding": "srgb"}, "camera": {"eye": [0, 0, 7], "ortho_height": 4},
        "objects": [{"shape": "quad", "scale": 1.5, "material": {"emissive": [3, 0.5, 0], "diffuse": [0, 0, 0]}}]})";

template <typename T>
T valueIn(const std::string& npy, std::size_t index) {
  T value{};
  std::memcpy(&value, &npy.at(128 + index * sizeof value), sizeof value);
  return value;
}

}  // namespace

TEST_CASE("maps are NumPy files beside the picture, each with a preview") {
  const TempFolder folder;
  folder.write("in.json", kWall);
  CHECK(folder.run("goldrast render --maps id,depth,normal in.json -o wall.png").out ==
        "wall.png\nwall.depth.npy\nwall.depth.png\nwall.normal.npy\nwall.normal.png\nwall.id."
        "npy\nwall.id.png\n");
  const std::string depth = readFile(folder / "wall.depth.npy");
  CHECK(depth.starts_with(std::string("\x93NUMPY\x01\x00\x76\x00", 10) +
                          "{'descr': '<f4', 'fortran_order': False, 'shape': (4, 6), }"));
  CHECK(std::tuple(depth.size(), depth[127], valueIn<float>(depth, 0), valueIn<float>(depth, 8)) ==
        std::tuple(std::size_t{128 + 96}, '\n', 0.0F, 7.0F));
  checkMentions(readFile(folder / "wall.normal.npy"), {"(4, 6, 3)"});
  CHECK(valueIn<glm::vec3>(readFile(folder / "wall.normal.npy"), 8) == glm::vec3(0, 0, 1));
  CHECK(valueIn<std::int32_t>(readFile(folder / "wall.id.npy"), 8) == 1);
  CHECK(readPng(folder / "wall.normal.png").at(2, 1) == Rgba8{128, 128, 255, 255});
}

TEST_CASE("a transparent PNG has no dark fringe, and an EXR keeps what is over 1") {
  const TempFolder folder;
  folder.write("in.json", kWall);
  CHECK(folder
            .run("goldrast render in.json --transparent -o a.png && goldrast render in.json "
                 "--transparent --format exr -o .")
            .exitCode == 0);
  const Image image = readPng(folder / "a.png");
  CHECK(std::tuple(image.at(0, 0).a, image.at(2, 1)) == std::tuple(0, Rgba8{255, 188, 0, 255}));
  CHECK(std::tuple(image.at(1, 1).a, image.at(1, 1).r) == std::tuple(128, 255));
  CHECK(std::abs(image.at(1, 1).g - 188) <= 1);
  const Capture exr = loadCapture(folder / "in.exr");
  CHECK(exr.floats[8] == glm::vec4(3, 0.5F, 0, 1));
  CHECK(exr.floats[7] == glm::vec4(1.5F, 0.25F, 0, 0.5F));
}

TEST_CASE("a batch prints in order, goes on past a bad file, and gives each output its own name") {
  const TempFolder folder;
  for (const char* name : {"a.obj", "sub/A.obj", "a.id.obj", "a-2.obj"})
    folder.write(name, kTriangle);
  folder.write("bad.obj", "f 1 2 3\n");
  const CommandResult result = folder.run(
      "goldrast render a.id.obj a.obj bad.obj sub/A.obj a-2.obj --size 8x8 --maps id --threads 3 "
      "-o o | grep -v 'id.npy'");
  CHECK(result.out ==
        "o/a.id-2.png\no/a.id-2.id.png\no/a.png\no/a.id.png\no/A-3.png\no/A-3.id.png\no/a-2.png\no/"
        "a-2.id.png\n");
  checkMentions(result.err, {"bad.obj:1"});
  CHECK(folder.run("goldrast render a.obj bad.obj --size 8x8").exitCode == 2);
}

TEST_CASE("one model's picture never replaces another's texture") {
  const TempFolder folder;
  const std::string texture = readFile(sourceFolder() / "scenes/arrow.png");
  folder.write("wood.png", texture);
  folder.write("wood.obj", kTriangle);
  folder.write("table.json",
               R"({"objects": [{"shape": "cube", "material": {"texture": "wood.png"}}]})");
  const CommandResult result = folder.run("goldrast render wood.obj table.json --size 8x8 -o .");
  CHECK(result.exitCode == 2);
  CHECK(readFile(folder / "wood.png") == texture);
  CHECK(fs::exists(folder / "table.png"));
}

TEST_CASE("nor does it replace that of an input which is broken, or an audit's picture either") {
  const TempFolder folder;
  const std::string texture = readFile(sourceFolder() / "scenes/arrow.png");
  for (const char* name : {"wood.png", "wood.y-flipped.png"}) folder.write(name, texture);
  folder.write("wood.obj", kTriangle);
  folder.write("a.mtl", "newmtl a\nmap_Kd wood.png\nbump wood.y-flipped.png\n");
  folder.write("cut.obj", "mtllib a.mtl\nf 1 2 3\n");
  folder.write("model.json", R"({"camra": {}, "objects": [{"mesh": "cut.obj"}]})");
  folder.write("cut.json", R"({"objects": [{"material": {"texture": "wood.png")");
  for (const std::string other : {"cut.obj", "model.json", "cut.json"})
    checkMentions(folder.run("goldrast render --size 8x8 -o . wood.obj " + other).err,
                  {"over an input"});
  checkMentions(folder.run("goldrast audit wood.obj model.json --size 32x32 -o .").err,
                {"over an input"});
  CHECK(readFile(folder / "wood.png") == texture);
  CHECK(readFile(folder / "wood.y-flipped.png") == texture);
}

TEST_CASE("render says when a scene has objects and none shows") {
  const TempFolder folder;
  const auto warnings = [&](const std::string& keys, const std::string& flags = "") {
    folder.write("a.json", "{" + keys + "}");
    const CommandResult result = folder.run("goldrast render a.json --size 32x32 " + flags);
    CHECK(result.exitCode == 0);
    return result.err;
  };
  const std::string far = R"("camera": {"eye": [0, 1, 300]}, "objects": [{"shape": "cube"}])";
  for (const char* flags : {"", "--format exr", "--transparent", "--turntable 3"})
    checkMentions(warnings(far, flags), {"a.json", "none of its objects shows"});
  CHECK(warnings("").empty());
  CHECK(warnings(R"("objects": [{"shape": "quad"}])", "--turntable 4").empty());
  CHECK(
      warnings(
          R"("image": {"background": [0, 0, 0]}, "ambient": [0, 0, 0], "objects": [{"shape": "cube"}])")
          .empty());
}

TEST_CASE("a turntable's frames go once round") {
  const TempFolder folder;
  folder.write("box.json",
               R"({"objects": [{"shape": "cube", "scale": [2, 1, 1], "translate": [5, 0, 0]}]})");
  CHECK(folder.run("goldrast render box.json --turntable 4 --size 64x48").out ==
        "out/box_000.png\nout/box_001.png\nout/box_002.png\nout/box_003.png\n");
  CHECK(pixelsApart(readPng(folder / "out/box_000.png"), readPng(folder / "out/box_002.png"), 1) <=
        2);
  CHECK(pixelsApart(readPng(folder / "out/box_000.png"), readPng(folder / "out/box_001.png"), 1) >
        200);
}

}  // namespace goldrast::test
