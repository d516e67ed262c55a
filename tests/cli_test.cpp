#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "support/pictures.hpp"

namespace goldrast::test {
namespace {

constexpr std::string_view kScene =
    R"({"image": {"width": 200, "height": 100}, "objects": [{"shape": "torus"}]})";
constexpr std::string_view kMesh = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

}  // namespace

TEST_CASE("render writes out/NAME.png for scenes and meshes, and keeps namesakes apart") {
  const TempFolder folder;
  folder.write("a.json", kScene);
  folder.write("more/a.obj", kMesh);
  const CommandResult outcome = folder.run("goldrast render a.json more/a.obj");
  CHECK(outcome.exitCode == 0);
  CHECK(outcome.out == "out/a.png\nout/a-2.png\n");
  CHECK(pixelsApart(readPng(folder / "out/a.png"), render(loadScene(folder / "a.json")), 0) == 0);
  CHECK(pixelsCovered(readPng(folder / "out/a-2.png")) > 50'000);
}

TEST_CASE("render's flags reach the picture") {
  const TempFolder folder;
  const fs::path file = folder.write("a.json", kScene);
  CHECK(folder
            .run("goldrast render a.json -o b.png --size 50x40 --api d3d9 --device nvidia "
                 "--backend scalar --threads 3")
            .exitCode == 0);
  const Image expected =
      render(loadScene(file, {Api::D3D9, ImageSize{50, 40}}), {.device = Device::Nvidia});
  CHECK(pixelsApart(readPng(folder / "b.png"), expected, 0) == 0);
}

TEST_CASE("a bad input exits with 2, and does not stop the others") {
  const TempFolder folder;
  folder.write("good.json", kScene);
  folder.write("bad.json", R"({"camra": {}})");
  const CommandResult outcome =
      folder.run("goldrast render bad.json gone.obj good.json -o pictures");
  CHECK(outcome.exitCode == 2);
  checkMentions(outcome.err, {"bad.json:1", "camera", "gone.obj"});
  CHECK(filesIn(folder / "pictures") == std::vector{folder / "pictures/good.png"});
}

TEST_CASE("bad usage exits with 2 and changes no file") {
  const TempFolder folder;
  folder.write("a.json", kScene);
  folder.write("b.json", kScene);
  fs::create_symlink("b.json", folder / "a.png");
  for (const std::string arguments :
       {"", "paint", "render", "render a.json --size 0x4", "render a.json --size 64",
        "render a.json --api metal", "render a.json --threads 0", "render a.json -o a.json",
        "render a.json b.json -o c.png", "render b.json -o a.png", "render a.json -o b.json/c.png",
        "bench a.json --frames 0"}) {
    const CommandResult outcome = folder.run("goldrast " + arguments);
    CHECK_MESSAGE(outcome.exitCode == 2, arguments);
    CHECK(!outcome.err.empty());
  }
  CHECK(filesIn(folder / "").size() == 3);
  CHECK(folder.run("goldrast render a.json b.json -o .").exitCode == 2);
  CHECK(readFile(folder / "a.json") == kScene);
  CHECK(readFile(folder / "b.json") == kScene);
}

TEST_CASE("each command's help has an example, and the version is printed") {
  const TempFolder folder;
  for (const std::string name :
       {"", "render", "validate", "explain", "audit", "export", "compare", "bench"}) {
    const CommandResult help = folder.run("goldrast " + name + " --help");
    CHECK(help.exitCode == 0);
    checkMentions(help.out, {"Examples:\n  goldrast " + name});
  }
  CHECK(folder.run("goldrast --version").out == "goldrast " GOLDRAST_VERSION "\n");
}

TEST_CASE("validate judges many frames, and one bad file does not stop the rest") {
  const TempFolder folder;
  folder.write("a.json", kScene);
  REQUIRE(folder
              .run("goldrast render a.json -o good.png && goldrast render a.json --api d3d9 -o "
                   "'<&b\"ad>.png' && "
                   "goldrast render a.json --size 9x8 -o small.png")
              .exitCode == 0);
  CHECK(folder.run("goldrast validate a.json good.png").exitCode == 0);
  CHECK(folder.run("goldrast validate a.json good.png *ad*.png").exitCode == 1);
  const CommandResult all = folder.run(
      "goldrast validate a.json small.png *ad*.png good.png --json --junit r.xml --report r.html");
  CHECK(all.exitCode == 2);
  checkMentions(all.err, {"small.png", "9x8", "200x100"});
  checkMentions(all.out, {R"("verdict":"error")", R"("verdict":"fail")", R"("verdict":"pass")"});
  checkMentions(readFile(folder / "r.xml"),
                {R"(tests="3" failures="1" errors="1")", "&#60;&#38;b&#34;ad&#62;.png"});
  checkMentions(readFile(folder / "r.html"), {R"(\u003c&b\"ad>.png)"});
  CHECK(folder.run("goldrast validate gone.json good.png --junit r.xml").exitCode == 2);
  checkMentions(readFile(folder / "r.xml"), {R"(tests="1" failures="0" errors="1")", "gone.json"});
  CHECK(folder.run("goldrast validate a.json --report good.png small.png").exitCode == 2);

  CHECK(folder.run("goldrast compare good.png good.png").exitCode == 0);
  CHECK(folder.run("goldrast compare good.png *ad*.png --report c.html").exitCode == 1);
  CHECK(folder.run("goldrast compare good.png *ad*.png --max-error 255").exitCode == 0);
  const auto pixel = nlohmann::json::parse(
      folder.run("goldrast explain a.json 100 70 --frame good.png --json").out);
  CHECK(pixel.at("frame").at("status") == "legal");
  CHECK(folder.run("goldrast explain a.json 200 0").exitCode == 2);
}

TEST_CASE("export never writes over the scene") {
  const TempFolder folder;
  folder.write("scene.json", kScene);
  CHECK(folder.run("goldrast export scene.json -o .").exitCode == 2);
  CHECK(filesIn(folder / "").size() == 1);
  CHECK(
      folder.run("goldrast export scene.json -o new && goldrast render new/scene.json").exitCode ==
      0);
}

TEST_CASE("bench prints one JSON object") {
  const TempFolder folder;
  folder.write("a\"b.json", kScene);
  const CommandResult outcome = folder.run("goldrast bench 'a\"b.json' --frames 3 --json");
  CHECK(outcome.exitCode == 0);
  const auto result = nlohmann::json::parse(outcome.out);
  CHECK(result.at("scene") == "a\"b.json");
  CHECK(result.at("frames") == 3);
  CHECK(result.at("triangles") == 4096);
  CHECK(result.at("median_ms") >= result.at("fastest_ms"));
}

}  // namespace goldrast::test
