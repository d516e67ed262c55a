#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <glm/geometric.hpp>

#include "goldrast/files.hpp"
#include "support/files.hpp"

namespace goldrast::test {
namespace {

using Points = std::vector<glm::vec3>;

Mesh load(const fs::path& name, std::string_view bytes) {
  const TempFolder folder;
  const Model model = loadModel(folder.write(name, bytes));
  REQUIRE(model.parts.size() == 1);
  return model.parts[0].object.mesh;
}

Points cornersOf(const Mesh& mesh) {
  Points corners;
  for (const std::uint32_t index : mesh.indices()) corners.push_back(mesh.positions()[index]);
  return corners;
}

float areaOf(const Mesh& mesh) {
  const Points c = cornersOf(mesh);
  float area = 0;
  for (std::size_t i = 0; i < c.size(); i += 3)
    area += length(cross(c[i + 1] - c[i], c[i + 2] - c[i])) / 2;
  return area;
}

Points square() { return {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 0, 0}, {1, 1, 0}, {0, 1, 0}}; }

template <typename T>
std::string bytesOf(std::initializer_list<T> values, std::endian order = std::endian::little) {
  std::string bytes;
  for (const T value : values) {
    auto one = std::bit_cast<std::array<char, sizeof(T)>>(value);
    if (order != std::endian::native) std::ranges::reverse(one);
    bytes.append(one.data(), one.size());
  }
  return bytes;
}

std::string plyHeader(const std::string& format) {
  return "ply\nformat " + format +
         " 1.0\ncomment end_header\nelement vertex 4\nproperty float x\nproperty float y\n"
         "property float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n";
}

std::string binaryPly(std::endian order) {
  return plyHeader(order == std::endian::big ? "binary_big_endian" : "binary_little_endian") +
         bytesOf<float>({0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}, order) + '\4' +
         bytesOf<int>({0, 1, 2, 3}, order);
}

std::string binaryStl() {
  const std::string spare(2, '\0');
  return "solid" + std::string(75, ' ') + bytesOf<int>({2}) +
         bytesOf<float>({0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 1, 0}) + spare +
         bytesOf<float>({0, 0, 1, 0, 0, 0, 1, 1, 0, 0, 1, 0}) + spare;
}

constexpr std::string_view kTextStl =
    "solid vertex shader\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 1 1 "
    "0\n"
    "endloop\nendfacet\nFACET NORMAL 0 0 0\nOUTER LOOP\nVERTEX 0 0 0\nVERTEX 1E+0 1 0\nVERTEX 0 1 "
    "0\n"
    "ENDLOOP\nENDFACET\nendsolid";

}  // namespace

TEST_CASE("one square in every format and spelling") {
  const std::vector<std::pair<std::string, std::string>> files{
      {"a.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4"},
      {"A.OBJ",
       "\xEF\xBB\xBFv 0 0 0\r\nv +1 0 1e-60\r\n\tv 1.\t1 .0 # c\r\nv 0 1 0 1\r\nf 1 2 \\\r\n3 "
       "4\r\n"},
      {"a.obj",
       "mtllib no.mtl\rv 0 0 0\rv 1 0 0\rv 1 1 0\rf -3 -2 -1\rv 0 1 0\rf -4 -2 -1\rl 1 2\r"},
      {"a.obj",
       "f 1/1/1 2/1/1 3/1/1 4/1/1\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvn 0 0 1\n"},
      {"a.obj",
       "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvn -1.#IND 0 nan\nf 1//1 2//1 3//1\nf 1/1 3/1 4/1\n"},
      {"a.ply", plyHeader("ascii") + "0 0 0\n1 0 0\n1 1 0\n0 1 0\n4 0 1 2 3\n"},
      {"a.ply", binaryPly(std::endian::little)},
      {"a.ply", binaryPly(std::endian::big)},
      {"a.stl", binaryStl()},
      {"a.stl", std::string(kTextStl)}};
  for (const auto& file : files) {
    INFO(file.second);
    const Mesh mesh = load(file.first, file.second);
    CHECK(cornersOf(mesh) == square());
    for (const glm::vec3& normal : mesh.normals()) CHECK(normal == glm::vec3(0, 0, 1));
  }
}

TEST_CASE("a concave face is covered exactly, wherever its list of corners starts") {
  for (const std::string face : {"1 2 3 4 5 6", "2 3 4 5 6 1", "3 4 5 6 1 2", "5 6 1 2 3 4"}) {
    CHECK(areaOf(load("l.obj",
                      "v 0 0 0\nv 3 0 0\nv 3 1 0\nv 1 1 0\nv 1 3 0\nv 0 3 0\nf " + face)) == 5);
  }
}

TEST_CASE("a thin, curved face of many corners is covered exactly") {
  constexpr int kSteps = 1500;
  std::string obj;
  std::string face = "f";
  for (int i = 0; i < 2 * kSteps + 2; ++i) {
    const double angle = 5.5 * (i <= kSteps ? i : 2 * kSteps + 1 - i) / kSteps;
    const double radius = i <= kSteps ? 1 : 0.9;
    obj += fmt::format("v {} {} 0\n", radius * std::cos(angle), radius * std::sin(angle));
    face += fmt::format(" {}", i + 1);
  }
  CHECK(areaOf(load("c.obj", obj + face)) == doctest::Approx(5.5 / 2 * (1 - 0.81)).epsilon(1e-4));
}

TEST_CASE("an X file keeps its positions and its winding") {
  const Mesh mesh =
      load("a.x", "xof 0303txt 0032\nMesh { 3; -1;-1;1;, 0;1;1;, 1;-1;1;; 1; 3;0,1,2;; }\n");
  CHECK(cornersOf(mesh) == Points{{-1, -1, 1}, {0, 1, 1}, {1, -1, 1}});
}

TEST_CASE("a PLY or STL file cut at any byte is refused") {
  const std::vector<std::pair<std::string, std::string>> files{
      {"a.ply", plyHeader("ascii") + "0 0 0\n1 0 0\n1 1 0\n0 1 0\n4 0 1 2 3"},
      {"a.ply", binaryPly(std::endian::little)},
      {"a.stl", binaryStl()},
      {"a.stl", std::string(kTextStl)}};
  for (const auto& file : files) {
    for (std::size_t size = 0; size < file.second.size(); ++size) {
      checkMentions(errorOf([&] { load(file.first, file.second.substr(0, size)); }), {file.first});
    }
  }
}

TEST_CASE("a broken mesh is named with its line") {
  const auto error = [](const fs::path& name, const std::string& text) {
    return errorOf([&] { load(name, text); });
  };
  const std::string three = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
  checkMentions(error("a.obj", three + "f 1 2 4\n"), {"a.obj:4:", "vertex 4", "only 3"});
  checkMentions(error("a.obj", three + "f 0 1 2\n"), {"a.obj:4:", "count from 1"});
  checkMentions(error("a.obj", three + "f 1 2"), {"a.obj:4:", "cut short"});
  checkMentions(error("a.obj", three + three + three + "f 1 2 3"), {"a.obj:10:", "cut short"});
  checkMentions(error("a.obj", "v 0 0 0\nv 1,5 0 0\n"), {"a.obj:2:", "decimal point"});
  checkMentions(error("a.obj", three), {"a.obj", "no triangles"});
  checkMentions(error("a.obj", "\xFF\xFEv"), {"a.obj", "UTF-16"});
  checkMentions(error("a.ply", plyHeader("ascii") + "0 0 0\n1 0 0\n1 1 0\n0 1 0\n3 0 1 4\n"),
                {"a.ply:15:", "below 4"});
  CHECK(load("a.obj", three + three + three + "f 1 2 3\nl 4 5 6 7 8 9").triangleCount() == 1);
  checkMentions(error("a.glb", "not a model"), {"a.glb"});
  checkMentions(error("a.step", "x"), {"a.step", ".obj"});
}

}  // namespace goldrast::test
