// The child process that runs Assimp.
#include <doctest/doctest.h>
#include <sys/wait.h>

#include <csignal>

#include "goldrast/goldrast.hpp"
#include "support/files.hpp"

namespace goldrast::test {
namespace {

using namespace std::string_literals;

constexpr std::string_view kGood =
    "xof 0303txt 0032\nMesh { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;; }\n";

std::string repeated(std::size_t count, std::string_view piece) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) text += piece;
  return text;
}

// It overflows Assimp's stack.
std::string crashing() { return "xof 0303bin 0032" + repeated(300'000, "\1\0\5\0\0\0Frame\n\0"s); }

}  // namespace

TEST_CASE("a crash in Assimp is an error, and leaves no descriptor or process behind") {
  const TempFolder folder;
  const fs::path good = folder.write("good.x", kGood);
  const fs::path bad = folder.write("bad.x", crashing());
  folder.write("other.x", kGood);
  const fs::path both =
      folder.write("both.json", R"({"objects": [{"mesh": "good.x"}, {"mesh": "other.x"}]})");
  const fs::path mixed =
      folder.write("mixed.json", R"({"objects": [{"mesh": "good.x"}, {"mesh": "bad.x"}]})");
  const std::size_t descriptors = filesIn("/proc/self/fd").size();
  for (const auto handling : {SIG_IGN, SIG_DFL}) {
    std::signal(SIGCHLD, handling);
    checkMentions(errorOf([&] { loadModel(bad); }), {"bad.x", "crashed"});
    CHECK(loadModel(good).parts.at(0).object.mesh.triangleCount() == 1);
    checkMentions(errorOf([&] { loadScene(mixed); }), {"bad.x", "crashed"});
    CHECK(loadScene(both).objects.size() == 2);
  }
  CHECK(filesIn("/proc/self/fd").size() == descriptors);
  CHECK(waitpid(-1, nullptr, WNOHANG) == -1);
}

TEST_CASE("a crash in Assimp spares the batch, in a copy of the program with no streams open") {
  const TempFolder folder;
  for (const char* const name : {"a.x", "z.x"}) folder.write(name, kGood);
  folder.write("bad.x", crashing());
  CHECK(folder
            .run("cp \"$(command -v goldrast)\" copy && ./copy render a.x bad.x z.x --size 8x8 "
                 "--threads 1 <&- >&- 2>&-")
            .exitCode == 2);
  CHECK(filesIn(folder / "out") == std::vector{folder / "out/a.png", folder / "out/z.png"});
}

TEST_CASE("Assimp is stopped at its limit of memory") {
  const TempFolder folder;
  const fs::path file = folder.write("a.x", "xof 0303txt 0032\nMesh { 200000000; 0;0;0;; }");
  checkMentions(errorOf([&] { loadModel(file); }), {"a.x", "1024 MB"});
}

TEST_CASE("Assimp is stopped at its limit of time") {
  const TempFolder folder;
  // Its time doubles with each level inside an extension.
  folder.write(
      "a.gltf",
      R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"extensions": )" +
          repeated(60, R"({"a": )") + "1" + repeated(61, "}") + "]}");
  const CommandResult result = folder.run("trap '' XCPU; goldrast render a.gltf");
  CHECK(result.exitCode == 2);
  checkMentions(result.err, {"a.gltf", "10 s"});
}

TEST_CASE("without Assimp, its formats get an error that says so, and the others load") {
  const TempFolder folder;
  folder.write("libassimp.so.5", "");
  folder.write("a.x", kGood);
  folder.write("b.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  const CommandResult result =
      folder.run("LD_LIBRARY_PATH=$PWD:$LD_LIBRARY_PATH goldrast render a.x b.obj --size 8x8");
  checkMentions(result.err, {"a.x", "cannot start", "libassimp"});
  CHECK(result.out == "out/b.png\n");
}

}  // namespace goldrast::test
