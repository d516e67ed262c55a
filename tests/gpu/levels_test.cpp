// goldrast-gpu with a texture's own mip levels.
#include "gpu/mesa.hpp"

namespace goldrast::test {

TEST_CASE("the drivers draw a scene's own levels, and stop at the last") {
  const TempFolder folder;
  const std::array<Rgba8, 3> colors{{{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}}};
  for (unsigned level = 0; level < colors.size(); ++level) {
    const int side = 4 >> level;
    writePng({side, side, false, std::vector(16U >> 2 * level, colors[level])},
             folder / (std::to_string(level) + ".png"));
  }
  const std::array<std::string, 3> chains{"[]", R"(["1.png"])", R"(["1.png", "2.png"])"};
  for (std::size_t last = 0; last < chains.size(); ++last) {
    const fs::path scene =
        folder.write("a.json", R"({"image": {"width": 16, "height": 16}, "ambient": [1, 1, 1],
      "camera": {"eye": [0, 0, 3], "ortho_height": 3}, "objects": [{"shape": "quad", "material":
      {"texture": {"file": "0.png", "repeat": 200, "levels": )" +
                                   chains[last] + "}}}]}");
    for (const Api api : kGpuApis) {
      CHECK(drawOnMesa(scene, api).at(8, 8) == colors[last]);
      CHECK(referenceFor(scene, api).at(8, 8) == colors[last]);
    }
  }
}

}  // namespace goldrast::test
