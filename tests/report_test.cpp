// That `validate` reports each frame, whatever becomes of it.
#include <doctest/doctest.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "goldrast/goldrast.hpp"
#include "support/files.hpp"

namespace goldrast::test {
namespace {

using nlohmann::json;

class Results : public TempFolder {
 public:
  explicit Results(std::string_view camera = "[0, 2, 3]") {
    const fs::path scene = write(
        "a.b.json",
        R"({"image": {"width": 64, "height": 48}, "objects": [{"shape": "torus"}], "camera": {"eye": )" +
            std::string(camera) + "}}");
    writePng(render(loadScene(scene)), *this / "good.png");
    writePng(render(loadScene(scene, {Api::D3D9, {}})), *this / "bad.png");
  }

  [[nodiscard]] std::vector<json> validate(const std::string& arguments) const {
    std::istringstream out(
        run("goldrast validate --json --junit r.xml --report r.html " + arguments).out);
    std::vector<json> lines;
    for (std::string line; std::getline(out, line);) lines.push_back(json::parse(line));
    return lines;
  }

  [[nodiscard]] std::string junit() const { return readFile(*this / "r.xml"); }

  [[nodiscard]] json framesOfPage() const {
    const std::string page = readFile(*this / "r.html");
    constexpr std::string_view kBefore = R"(type="application/json">)";
    const std::size_t start = page.find(kBefore) + kBefore.size();
    return json::parse(page.substr(start, page.find("</script>", start) - start)).at("frames");
  }
};

}  // namespace

TEST_CASE("every frame has a JSON line, even if it or the scene is bad") {
  const Results results;
  const std::vector<json> lines = results.validate("a.b.json good.png gone.png bad.png");
  REQUIRE(lines.size() == 3);
  CHECK(lines[0].at("verdict") == "pass");
  CHECK(lines[1].at("verdict") == "error");
  checkMentions(lines[1].at("reason"), {"gone.png"});
  CHECK(lines[2].at("verdict") == "fail");

  const std::vector<json> errors = results.validate("gone.json good.png bad.png");
  REQUIRE(errors.size() == 2);
  CHECK(errors[1].at("frame") == "bad.png");
  checkMentions(errors[1].at("reason"), {"gone.json"});
  checkMentions(results.junit(), {R"(tests="2" failures="0" errors="2")"});
  CHECK(results.framesOfPage().size() == 2);
}

TEST_CASE("an inconclusive verdict's reason is in the JSON, the JUnit and the page") {
  const Results results("[0, 1, 300]");
  const json line = results.validate("a.b.json good.png").at(0);
  REQUIRE(line.at("verdict") == "inconclusive");
  checkMentions(line.at("reason"), {"far plane"});
  checkMentions(results.junit(), {R"(<failure type="inconclusive")", "far plane"});
  checkMentions(results.framesOfPage().at(0).at("summary"), {"far plane"});
}

TEST_CASE("JUnit has times, a class that is not an extension, and only what XML allows") {
  const Results results;
  fs::rename(results / "good.png", results / "\uFFFF\uFFFE\1\xFF.png");
  REQUIRE(results.validate("./a.b.json [!bg]*.png").size() == 1);
  checkMentions(results.junit(),
                {"<testcase classname=\"a_b\" name=\"\uFFFD\uFFFD?\uFFFD.png\" time=\""});
}

TEST_CASE("a page keeps the pictures of every failure, and of the first passes only") {
  const Results results;
  REQUIRE(results.validate("a.b.json $(yes good.png bad.png | head -n 6)").size() == 12);
  std::string pictures;
  for (const json& frame : results.framesOfPage()) pictures += frame.contains("image") ? '+' : '-';
  CHECK(pictures == "++++++-+-+-+");
}

TEST_CASE("a full stream or a report that cannot be written loses no other result") {
  const Results results;
  CHECK(results
            .run("goldrast validate a.b.json gone.png $(yes good.png | head -n 99) --json --junit "
                 "r.xml >/dev/full 2>/dev/full")
            .exitCode == 2);
  checkMentions(results.junit(), {R"(tests="100" failures="0" errors="1")"});
  CHECK(results.run("goldrast validate a.b.json good.png --junit good.png/r.xml --report r.html")
            .exitCode == 2);
  CHECK(results.framesOfPage().size() == 1);
  results.write("lines.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nl 1 2\n");
  CHECK(results.run("goldrast render lines.obj --size 8x8 2>/dev/full").exitCode == 0);
}

}  // namespace goldrast::test
