#include "../support/random.hpp"
#include "each_backend.hpp"
#include "lighting/stages.hpp"
#include "math/bounded.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {
namespace {

template <typename T, typename Steps = PlainSteps>
HWY_NOINLINE Vec4<T> shade(const Uniforms& u, const Vec3<T>& position, const Vec3<T>& normal,
                           const Steps& steps = {}) {
  return pixelStage(steps, u, vertexStage(steps, u, position, normal));
}

glm::vec4 colorAtOrigin(const Scene& scene, const Material& material, glm::vec3 N, glm::vec3 eye) {
  const Uniforms u = uniformsFor(scene, {.mesh = {}, .material = material}, eye);
  const Vec4<Float> c = shade(u, vec3<Float>(glm::vec3(0)), vec3<Float>(N));
  return {lastLane(c.x), lastLane(c.y), lastLane(c.z), lastLane(c.w)};
}

// Worked out in double precision from the effect's text and constants.
void matchesCheckValues() {
  struct Row {
    glm::vec3 N, eye;
    glm::vec4 xna;
    glm::vec2 textbookDAndS;
  };
  const std::array<Row, 3> rows{{
      {{0, 0, 1}, {0, 0, 10}, {0.511109, 0.1, 0.230554, 0.186217}, {0.707107, 0.176777}},
      {{1, 0, 1}, {3, 0, 3}, {1.331817, 0.1, 0.640909, 0.536785}, {1, 1}},
      {{0, 0, -1}, {-2, 0, -2}, {0.794936, 0.1, 0.372468, 0.472468}, {0, 0}},
  }};
  Scene scene;
  scene.ambient = Color(0.5);
  scene.lights = {DirectionalLight{.toLight = {1, 0, 1, 1}}};
  const Material effect{.model = LightingModel::XnaSpecular,
                        .ambient = {0.1, 0.2, 0, 0.2},
                        .diffuse = {0.5, 0, 0.25, 0},
                        .specular = {1, 0, 0.5, 0.5},
                        .shininess = 5};
  const Material dInRedSInGreen{.model = LightingModel::Phong,
                                .ambient = Color(0),
                                .diffuse = {1, 0, 0, 1},
                                .specular = {0, 1, 0, 1},
                                .shininess = 5};
  for (const Row& row : rows) {
    CHECK(glm::distance(colorAtOrigin(scene, effect, row.N, row.eye), row.xna) < 2e-6F);
    const glm::vec2 textbook = colorAtOrigin(scene, dInRedSInGreen, row.N, row.eye);
    CHECK(glm::distance(textbook, row.textbookDAndS) < 2e-6F);
  }
}

Vec3<Bounded> around(glm::vec3 v, float radius) {
  const auto range = [&](float x) {
    return Bounded::between(Float(x - radius), Float(x + radius));
  };
  return {range(v.x), range(v.y), range(v.z)};
}

void acceptsBoundedNumbers() {
  constexpr float kRadius = 1e-5F;
  test::Random random(3);
  Scene scene;
  for (int i = 0; i < 300; ++i) {
    const Material material{.model = random.oneOf({LightingModel::Phong, LightingModel::BlinnPhong,
                                                   LightingModel::XnaSpecular}),
                            .shading = random.oneOf({Shading::Pixel, Shading::Vertex}),
                            .specular = Color(0.5),
                            .shininess = random.oneOf({5.0F, 12.5F})};
    scene.lights = {DirectionalLight{}};
    if (material.model != LightingModel::XnaSpecular)
      scene.lights.emplace_back(PointLight{.attenuation = {1, 0.1, 0.01}});
    const Uniforms u = uniformsFor(scene, {.mesh = {}, .material = material}, {0, 1, 4});
    const glm::vec3 P = random.vector(-1, 1);
    const glm::vec3 N = random.vector(-1, 1) + glm::vec3(0, 0, 1.2F);
    const Bounded bounds = shade(u, around(P, kRadius), around(N, kRadius)).x;
    const float value = lastLane(shade(u, vec3<Float>(P + random.vector(-kRadius, kRadius)),
                                       vec3<Float>(N + random.vector(-kRadius, kRadius)))
                                     .x);
    CHECK(lastLane(bounds.low()) <= value);
    CHECK(lastLane(bounds.high()) >= value);
    CHECK(lastLane(bounds.high() - bounds.low()) < 0.02F);
  }

  // With N·L about 0 and the eye along R, the gate is undecided: all of the highlight, or none.
  scene.lights = {DirectionalLight{.toLight = {1, 0, 0, 0}}};
  const Material mirror{.model = LightingModel::Phong, .ambient = Color(0), .specular = Color(1)};
  const Bounded gated = shade(uniformsFor(scene, {.mesh = {}, .material = mirror}, {-3, 0, 0}),
                              around({0, 0, 0}, 0), around({0, 0, 1}, kRadius))
                            .x;
  CHECK(lastLane(gated.low()) <= 0);
  CHECK(lastLane(gated.high()) >= 1);
}

struct Ungated : PlainSteps {
  template <typename T>
  [[nodiscard]] T gate(const Uniforms& /*u*/, const T& /*NdotL*/, const T& s) const {
    return s;
  }
};

void acceptsOtherSteps() {
  Scene scene;
  scene.lights = {DirectionalLight{.toLight = {1, 0, -0.01, 0}}};
  const Material material{.model = LightingModel::Phong, .ambient = Color(0), .specular = Color(1)};
  const Uniforms u = uniformsFor(scene, {.mesh = {}, .material = material}, {-3, 0, 0});
  const Vec3<Float> P = vec3<Float>(glm::vec3(0));
  const Vec3<Float> N = vec3<Float>(glm::vec3(0, 0, 1));
  CHECK(lastLane(shade(u, P, N).x) == 0);
  CHECK(lastLane(shade(u, P, N, Ungated{}).x) > 0.99F);
}

}  // namespace
}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

BACKEND_TEST_CASE("the equations give the check values", matchesCheckValues)
BACKEND_TEST_CASE("a number with error bounds goes through the equations", acceptsBoundedNumbers)
BACKEND_TEST_CASE("a policy can replace one step", acceptsOtherSteps)
