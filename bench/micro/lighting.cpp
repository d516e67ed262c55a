// Each lighting model on each back end, against the loop that a user would write.
#include <fmt/core.h>

#include <cmath>
#include <memory>

#include "goldrast/names.hpp"
#include "micro.hpp"
#include "naive/naive.hpp"
#include "support/random.hpp"

namespace goldrast::bench {
namespace {

using glm::vec3;
using LightFunction = void (*)(const Uniforms&, const Pixels&, Colors&);

constexpr vec3 kEye(0, 1, 3);

vec3 firstAt(const Pixels& pixels, std::size_t i) {
  return {pixels[0][i], pixels[1][i], pixels[2][i]};
}
vec3 secondAt(const Pixels& pixels, std::size_t i) {
  return {pixels[3][i], pixels[4][i], pixels[5][i]};
}

vec3 plainPhong(const Uniforms& u, vec3 P, vec3 normal) {
  const Finish& m = u.material;
  const vec3 N = normalize(normal);
  const vec3 V = normalize(u.eye - P);
  vec3 color = vec3(m.emissive) + vec3(m.ambient * u.sceneAmbient);
  for (const Light& light : u.lights) {
    const auto& lamp = std::get<PointLight>(light);
    const float r = distance(lamp.position, P);
    const vec3 L = (lamp.position - P) / r;
    const float d = dot(N, L);
    if (d <= 0) continue;
    const float cosine =
        m.model == LightingModel::Phong ? dot(reflect(-L, N), V) : dot(N, normalize(L + V));
    const float s = std::pow(std::max(cosine, 0.0F), m.shininess);
    color += vec3(lamp.color) * (vec3(m.diffuse) * d + vec3(m.specular) * s) /
             dot(lamp.attenuation, vec3(1, r, r * r));
  }
  return color;
}

vec3 plainXna(const Uniforms& u, vec3 N, vec3 V) {
  const Finish& m = u.material;
  const auto& sun = std::get<DirectionalLight>(u.lights[0]);
  const vec3 L = normalize(sun.toLight);
  const float d = glm::clamp(dot(N, L), 0.0F, 1.0F);
  const float s = std::pow(glm::clamp(dot(normalize(2 * d * N - L), V), 0.0F, 1.0F), m.shininess);
  return m.ambient * u.sceneAmbient + sun.color * (m.diffuse * d + m.specular * s);
}

void plainLoop(const Uniforms& u, const Pixels& pixels, Colors& colors) {
  const bool xna = u.material.model == LightingModel::XnaSpecular;
  for (std::size_t i = 0; i < kPixels; ++i) {
    const vec3 color = xna ? plainXna(u, firstAt(pixels, i), secondAt(pixels, i))
                           : plainPhong(u, firstAt(pixels, i), secondAt(pixels, i));
    for (std::size_t c = 0; c < 3; ++c) colors[c][i] = color[static_cast<int>(c)];
  }
}

struct Case {
  Pixels pixels{};
  Colors colors{};
  std::string name;
  Scene scene;
  Uniforms uniforms{};

  // Scattered points on the near side of a sphere, so that no register is without a highlight.
  Case(LightingModel model, int lights, float shininess)
      : name(fmt::format("{}, {} light{}, n = {}", nameOf(model), lights, lights == 1 ? "" : "s",
                         shininess)) {
    test::Random random(1);
    const bool xna = model == LightingModel::XnaSpecular;
    for (int i = 0; i < lights; ++i) {
      const vec3 place = random.vector(-2, 2) + vec3(0, 2, 4);
      const Color color(1.0F / static_cast<float>(lights));
      scene.lights.push_back(xna ? Light(DirectionalLight{{place, 1}, color})
                                 : PointLight{place, color, {1, 0.02F, 0.004F}});
    }
    scene.objects = {{.mesh = {},
                      .material = {.model = model,
                                   .diffuse = Color(0.4F),
                                   .specular = Color(0.5F),
                                   .shininess = shininess}}};
    uniforms = uniformsFor(scene, scene.objects[0], kEye);
    for (std::size_t i = 0; i < kPixels; ++i) {
      const vec3 P = normalize(random.vector(-0.7F, 0.7F) + vec3(0, 0.3F, 1));
      const glm::mat2x3 varyings =
          xna ? glm::mat2x3(P, 0.95F * normalize(kEye - P)) : glm::mat2x3(P, 0.99F * P);
      for (int v = 0; v < 6; ++v) pixels[static_cast<std::size_t>(v)][i] = varyings[v / 3][v % 3];
    }
  }

  double worstCodes(LightFunction light) {
    light(uniforms, pixels, colors);
    const bool xna = uniforms.material.model == LightingModel::XnaSpecular;
    double worst = 0;
    for (std::size_t i = 0; i < kPixels; ++i) {
      const naive::Varyings in{firstAt(pixels, i),
                               xna ? firstAt(pixels, i) : secondAt(pixels, i),
                               secondAt(pixels, i),
                               {}};
      const glm::dvec4 exact = naive::shadePixel(scene, scene.objects[0].material, kEye, in);
      for (std::size_t c = 0; c < 3; ++c)
        worst = std::max(worst, 255 * std::abs(colors[c][i] - exact[static_cast<int>(c)]));
    }
    return worst;
  }
};

using Contenders = std::vector<std::pair<std::string, LightFunction>>;

std::string nameOf(const Case& test, const std::string& contender) {
  return "lighting/" + test.name + "/" + contender;
}

void printTable(const std::vector<std::shared_ptr<Case>>& cases, const Contenders& contenders,
                const Timings& timings) {
  std::string rows;
  for (const auto& test : cases) {
    const auto plain = timings.find(nameOf(*test, contenders[0].first));
    if (plain == timings.end()) continue;
    rows += fmt::format("| {} |", test->name);
    for (const auto& [name, light] : contenders) {
      const auto time = timings.find(nameOf(*test, name));
      rows += time == timings.end()
                  ? " |"
                  : fmt::format(" {:.2f} ({:.1f}x), {:.4f} |", time->second,
                                plain->second / time->second, test->worstCodes(light));
    }
    rows += '\n';
  }
  if (rows.empty()) return;
  fmt::print("\nns a pixel (speed against the plain loop), worst error in codes\n\n| |");
  std::string rule = "|---|";
  for (const auto& contender : contenders) {
    fmt::print(" {} |", contender.first);
    rule += "---|";
  }
  fmt::print("\n{}\n{}", rule, rows);
}

}  // namespace

Report registerLighting() {
  Contenders contenders{{"glm and std::pow", plainLoop}};
  for (const Backend backend : availableBackends()) {
    contenders.emplace(contenders.begin() + 1, nameOf(backend), backendCodes().at(backend)().light);
  }
  std::vector<std::shared_ptr<Case>> cases;
  for (const float shininess : {32.0F, 32.5F}) {
    for (const LightingModel model : {LightingModel::Phong, LightingModel::BlinnPhong}) {
      for (const int lights : {1, 8})
        cases.push_back(std::make_shared<Case>(model, lights, shininess));
    }
    cases.push_back(std::make_shared<Case>(LightingModel::XnaSpecular, 1, shininess));
  }
  for (const auto& test : cases) {
    for (const auto& contender : contenders) {
      addBenchmark(nameOf(*test, contender.first), kPixels, [test, light = contender.second] {
        light(test->uniforms, test->pixels, test->colors);
      });
    }
  }
  return [cases, contenders](const Timings& timings) { printTable(cases, contenders, timings); };
}

}  // namespace goldrast::bench
