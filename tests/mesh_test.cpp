#include <doctest/doctest.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "goldrast/mesh.hpp"
#include "support/files.hpp"

namespace goldrast::test {
namespace {

// The least cosine between the two meshes' normals at the same corner.
float leastAgreement(const Mesh& a, const Mesh& b) {
  REQUIRE(a.indices().size() == b.indices().size());
  float least = 1;
  for (std::size_t i = 0; i < a.indices().size(); ++i) {
    REQUIRE(a.positions()[a.indices()[i]] == b.positions()[b.indices()[i]]);
    least = std::min(least, dot(a.normals()[a.indices()[i]], b.normals()[b.indices()[i]]));
  }
  return least;
}

Mesh withoutNormals(const Mesh& mesh, MissingNormals missing = MissingNormals::Smooth) {
  return Mesh(mesh.positions(), {}, mesh.indices(), missing);
}

float volumeOf(const Mesh& mesh) {
  float volume = 0;
  for (auto rest = mesh.indices(); !rest.empty(); rest = rest.subspan(3)) {
    const auto p = mesh.positions();
    volume += dot(p[rest[0]], cross(p[rest[1]], p[rest[2]])) / 6;
  }
  return volume;
}

}  // namespace

TEST_CASE("shapes have their stated sizes and wind counter-clockwise") {
  CHECK(volumeOf(makeCube({3, 2})) == doctest::Approx(8));
  CHECK(volumeOf(makeSphere({200, 100})) == doctest::Approx(4.18879).epsilon(1e-3));
  CHECK(volumeOf(makeTorus({200, 100})) == doctest::Approx(1.24357).epsilon(1e-3));
  CHECK(makeTorus({10, 5}).triangleCount() == 100);
  CHECK(makeQuad().normals()[0] == glm::vec3(0, 0, 1));
}

TEST_CASE("missing normals are smooth on curves and sharp at creases, and keep triangle order") {
  for (const Mesh& mesh : {makeSphere(), makeTorus(), makeCube({2, 2})}) {
    CHECK(leastAgreement(withoutNormals(mesh), mesh) > 0.9999F);
  }
  CHECK(leastAgreement(withoutNormals(makeSphere(), MissingNormals::Flat), makeSphere()) < 0.999F);
}

TEST_CASE("the crease angle is 30 degrees") {
  const auto normalAtFold = [](float degrees) {
    const glm::vec3 tip(-std::cos(glm::radians(degrees)), 0, -std::sin(glm::radians(degrees)));
    const Mesh fold(
        std::vector<glm::vec3>{{0, 1, 0}, {0, -1, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, tip});
    return fold.normals()[fold.indices()[0]];
  };
  CHECK(normalAtFold(29).x == doctest::Approx(-std::sin(glm::radians(14.5))).epsilon(1e-3));
  CHECK(normalAtFold(31) == glm::vec3(0, 0, 1));
}

TEST_CASE("only the normals that cannot be used are replaced") {
  const std::vector<glm::vec3> positions{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
  const Mesh mesh(positions, std::vector<glm::vec3>{{0, 2, 0}, {0, 0, 0}, {std::nanf(""), 0, 0}});
  CHECK(
      std::ranges::equal(mesh.normals(), std::vector<glm::vec3>{{0, 2, 0}, {0, 0, 1}, {0, 0, 1}}));
}

TEST_CASE("arrays that disagree are refused") {
  const std::vector<glm::vec3> four(4, glm::vec3(0));
  const std::vector<std::uint32_t> indices{0, 1, 2, 1, 4, 2};
  checkMentions(errorOf([&] { Mesh{four}; }), {"three corners", "4"});
  checkMentions(errorOf([&] { Mesh(four, {}, indices); }), {"triangle 1", "vertex 4"});
  checkMentions(errorOf([&] { Mesh(four, std::span(four).first(2), indices); }), {"normals", "2"});
  checkMentions(errorOf([] { makeSphere({100'000, 100'000}); }), {"limit"});
}

}  // namespace goldrast::test
