// Mesa draws the probe scenes with each mistake really in the shader or the pipeline's state.
#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "diagnose/catalogue/catalogue.hpp"
#include "gpu/mesa.hpp"

namespace goldrast::test {
namespace {

using nlohmann::json;

struct Edit {
  std::string from, to;
};

struct Planted {
  std::string name;
  std::vector<Edit> shader{};
  std::string scene = "point-light";
  std::string patch = "[]";  // RFC 6902, for the scene that the GPU gets.
  RawFormat readAs = RawFormat::Rgba8;
  RowOrder rows = RowOrder::TopFirst;

  std::string alike{};  // The causes that the scene cannot tell it from.
};

std::string setting(std::string_view path, std::string_view value) {
  return fmt::format(R"([{{"op": "add", "path": "{}", "value": {}}}])", path, value);
}

std::string eachObject(std::string_view path, std::string_view value) {
  json all = json::array();
  for (int i = 0; i < 3; ++i)
    all.push_back(json::parse(setting(fmt::format("/objects/{}/{}", i, path), value))[0]);
  return all.dump();
}

// clang-format off
// NOLINTNEXTLINE(readability-function-size)
std::vector<Planted> plantedMistakes() {
  const std::string normal = "normalize(mat3(normalMatrix) * normal)";
  const std::string world = "world * vec4(position, 1.0)";
  const std::string clip = "projection * view * P;";
  const std::string cosine = "BLINN ? dot(N, H) : dot(R, V)";
  const std::string light = "normalize(toLight(P))";
  const std::string directions = "lightFrom(vP), viewFrom(vP))";
  const Edit transposedNormals{"mat3(normalMatrix)", "transpose(mat3(normalMatrix))"};
  const Edit transposed{world, "vec4(position, 1.0) * world"};
  const Edit transposedWithoutW{world, "vec4((vec4(position, 1.0) * world).xyz, 1.0)"};
  const auto writing = [](const std::string& color) { return Edit{"vec4(color, 1.0)", "vec4(" + color + ", 1.0)"}; };
  return {
    {"normal-not-renormalized", {{"normalize(vN)", "vN"}}},
    {"vertex-normal-not-normalized", {{normal, "mat3(normalMatrix) * normal"}}},
    {"normal-matrix-missing", {{"mat3(normalMatrix)", "mat3(world)"}}},
    {"normal-not-transformed", {{normal, "normal"}}},
    {"normal-translated", {{normal, "normalize((world * vec4(normal, 1.0)).xyz)"}}},
    {"normal-in-view-space", {{"mat3(normalMatrix)", "mat3(view) * mat3(normalMatrix)"}}},
    {"normal-not-renormalized", {{"normalize(vN)", "vN"}, {"reflect(-L, N)", "normalize(reflect(-L, N))"}}, "back-light"},
    {"normal-translated", {{normal, "(world * vec4(normal, 1.0)).xyz"}}},
    {"normal-reversed", {{"normalize(vN)", "-normalize(vN)"}}},
    {"emissive-missing", {{"emissive + ", ""}}},
    {"attenuation-missing", {{"fade * lightColor", "lightColor"}}},
    {"spot-cone-missing", {{"smoothstep(cosOuter, cosInner,", "smoothstep(-3.0, -2.0,"}}, "texture"},
    {"gamma-missing", {{"GAMMA", "1.0"}}, "mirror"},
    {"gamma-applied", {writing("sqrt(color)")}},
    {"specular-missing", {{" + specular * s", ""}}},
    {"ambient-missing", {{"base * materialAmbient * sceneAmbient + ", ""}}},
    {"specular-not-gated", {{"dot(N, L) > 0.0 ?", "true ?"}}, "back-light"},
    {"diffuse-not-clamped", {{"max(dot(N, L), 0.0)", "dot(N, L)"}}},
    {"specular-model-swapped", {{"BLINN ?", "!BLINN ?"}}},
    {"specular-tinted", {{"specular * s", "diffuse * specular * s"}}},
    {"half-precision", {{cosine, "round(dot(N, H) * 1024.0) / 1024.0"}}, "mirror"},
    {"half-precision", {{cosine, "round(dot(N, H) * 2048.0) / 2048.0"}}, "mirror"},
    {"half-precision", {{cosine, "uintBitsToFloat(floatBitsToUint(dot(N, H)) & 0xffffe000u)"}}, "mirror"},
    {"light-and-view-per-vertex", {{directions, "normalize(vL), normalize(vV))"}}},
    {"light-and-view-per-vertex", {{directions, "vL, vV)"}}},
    {"light-not-normalized", {{light, "toLight(P)"}}, "back-light"},
    {"point-light-as-directional", {{light, "normalize(light.xyz)"}}},
    {"point-light-as-directional", {{" - P * light.w", ""}}},
    {"point-light-as-directional", {{" - P * light.w", ""}, {"fade * lightColor", "lightColor"}}},
    {"light-in-view-space", {{"light.xyz - P", "(view * light).xyz - P"}}},
    {"light-in-view-space", {{"light.xyz - P", "(view * light).xyz - P"}}, "back-light"},
    {"light-reversed", {{light, "-" + light}}},
    {"light-reversed", {{light, "-" + light}}, "back-light"},
    {"view-not-normalized", {{"normalize(eye - P)", "eye - P"}}},
    {"eye-at-origin", {{"normalize(eye - P)", "normalize(-P)"}}},
    {"view-reversed", {{"eye - P", "P - eye"}}},
    // From behind, a Phong highlight that is turned round is no highlight at all.
    {.name = "reflection-reversed", .shader = {{"reflect(-L, N)", "reflect(L, N)"}}, .scene = "back-light", .alike = "specular-missing view-reversed"},
    {"half-vector-not-normalized", {{"normalize(L + V)", "(L + V) / 2.0"}}},
    {"half-vector-not-normalized", {{"normalize(L + V)", "L + V"}}},
    {"lit-per-vertex", {writing("vColor")}},
    {"affine-interpolation", {{clip, clip + "gl_Position /= gl_Position.w;"}}},
    {"half-pixel-offset", {{clip, clip + "gl_Position.xy += vec2(1.0 / 480.0, -1.0 / 360.0) * gl_Position.w;"}}},
    {"half-pixel-offset", {{clip, clip + "gl_Position.xy -= vec2(1.0 / 480.0, -1.0 / 360.0) * gl_Position.w;"}}},
    {"half-pixel-offset", {{clip, clip + "gl_Position.xy -= vec2(1.0 / 480.0, 1.0 / 360.0) * gl_Position.w;"}}},
    {.name = "winding-reversed", .patch = eachObject("front_face", R"("cw")")},
    {.name = "depth-test-off", .patch = setting("/depth_test", R"("off")")},
    {"fov-horizontal", {{clip, clip + "gl_Position.xy *= 480.0 / 360.0;"}}},
    {"opengl-depth-range", {{clip, clip + "gl_Position.z = 2.0 * gl_Position.z - gl_Position.w;"}}},
    {"world-transposed", {transposed, transposedNormals}},
    {"world-transposed", {transposed}},
    {"world-transposed", {transposedWithoutW, transposedNormals}},
    {"world-transposed", {transposedWithoutW}},
    {"gamma-applied", {writing("pow(color, vec3(1.0 / 2.2))")}},
    {"gamma-applied", {writing("srgb(color)")}},
    {"texture-v-flipped", {{"vUv = uv", "vUv = vec2(uv.x, 1.0 - uv.y)"}}, "texture"},
    {"srgb-decode-missing", {}, "texture", eachObject("material/texture/encoding", R"("linear")")},
    {"gamma-applied-twice", {writing("pow(pow(color, vec3(1.0 / 2.2)), vec3(1.0 / 2.2))")}},
    {.name = "srgb-mismatch", .patch = setting("/image/encoding", R"("srgb")")},
    {"red-blue-swapped", {writing("color.bgr")}},
    {.name = "frame-read-as-bgra", .readAs = RawFormat::Bgra8},
    {.name = "y-flipped", .rows = RowOrder::BottomFirst},
    {"y-flipped", {{clip, clip + "gl_Position.y *= -1.0;"}}, "point-light", eachObject("front_face", R"("cw")")},
    {"shininess-differs", {{"0.0), shininess)", "0.0), shininess * 4.0)"}}},
    {"diffuse-differs", {{"diffuse * d", "diffuse * d / 3.14159"}}},
    {"specular-differs", {{"specular * s", "specular * s * 0.5"}}},
    {"ambient-differs", {{"materialAmbient * sceneAmbient", "sceneAmbient"}}},
    {"light-color-differs", {{"lightColor * (", "lightColor * vec3(1.0, 0.8, 0.6) * ("}}},
    {"light-moved", {{"light.xyz - P", "light.xyz * vec3(1.0, 1.0, -1.0) - P"}}},
    {"highlight-times-n-dot-l", {{"specular * s", "specular * s * d"}}},
    {.name = "emissive-differs", .shader = {{"emissive + ", "2.0 * emissive + "}}, .alike = "ambient-differs"},
    {.name = "material-color-differs", .patch = setting("/objects/1/material/diffuse", "[0.7, 0.6, 0.1]")},
    {"attenuation-differs", {{"attenuation.y + attenuation.z", "attenuation.z + attenuation.y"}}},
    {"spot-angles-differ", {{"smoothstep(cosOuter, cosInner,", "smoothstep(cos(0.5), cos(0.35),"}}, "texture"},
    {"nothing-drawn", {{clip, clip + "gl_Position.z = 2.0 * gl_Position.w;"}}},
    {.name = "object-missing", .patch = R"([{"op": "remove", "path": "/objects/1"}])"},
    {.name = "object-moved", .patch = setting("/objects/0/translate", "[-0.6, 0.15, 0.1]")},
    {.name = "background-differs", .patch = setting("/image/background", "[0.39, 0.58, 0.93]")},
    {"msaa-off", {}, "edges", setting("/image/samples", "1")},
    {"aspect-differs", {{clip, clip + "gl_Position.x *= 480.0 / 360.0;"}}},
    {"aspect-differs", {{clip, clip + "gl_Position.y *= 0.75;"}}},
    {"picture-shifted", {{clip, clip + "gl_Position.xy += vec2(0.5 / 480.0, 0.75 / 360.0) * gl_Position.w;"}}},
    {"viewport-differs", {{clip, clip + "gl_Position.xy = 2.0 * gl_Position.xy + gl_Position.w;"}}},
    {"scissor-differs", {{"base = texture(", "if (gl_FragCoord.x > 300.0) discard; base = texture("}}},
    {"mip-bias", {{"image, vUv)", "image, vUv, 2.0)"}}, "texture"},
    {"texture-filter-differs", {}, "texture", setting("/objects/2/material/texture/filter", R"("bilinear")")},
    {"texture-wrap-differs", {}, "texture", setting("/objects/1/material/texture/wrap", R"("repeat")")},
  };
}
// clang-format on

fs::path probe(const std::string& name) {
  return sourceFolder() / "scenes/probes" / (name + ".json");
}

json readScene(const std::string& name) {
  json scene = json::parse(readFile(probe(name)), nullptr, true, /*ignore_comments=*/true);
  for (json& object : scene["objects"]) {
    if (object["material"].contains("texture"))
      object["material"]["texture"]["file"] = sourceFolder() / "scenes/arrow.png";
  }
  return scene;
}

json shaderKeyFor(const json& scene) {
  const bool isPoint = scene["lights"][0].contains("position");
  const bool isSpot = scene["lights"][0].contains("outer_angle");
  return {{"vertex", "bug.vert"},
          {"fragment", "bug.frag"},
          {"uniforms",
           {{"world", "world"},
            {"normalMatrix", "normal_matrix"},
            {"view", "view"},
            {"projection", "projection"},
            {"eye", "eye"},
            {"sceneAmbient", "ambient"},
            {"lightColor", "lights[0].color"},
            {"light", isPoint ? "lights[0].position" : "lights[0].to_light"},
            {"attenuation", scene["lights"][0].value("attenuation", json{1, 0, 0})},
            {"spotDirection", isSpot ? json("lights[0].direction") : json{0, 0, 1}},
            {"cosInner", isSpot ? json("lights[0].cos_inner") : json(0)},
            {"cosOuter", isSpot ? json("lights[0].cos_outer") : json(0)},
            {"emissive", "material.emissive"},
            {"materialAmbient", "material.ambient"},
            {"diffuse", "material.diffuse"},
            {"specular", "material.specular"},
            {"shininess", "material.shininess"}}}};
}

Capture draw(const Planted& planted) {
  std::string text = readFile(sourceFolder() / "tests/gpu/mistakes.glsl");
  for (const auto& [from, to] : planted.shader) {
    REQUIRE_MESSAGE(text.find(from) != std::string::npos, from);
    text.replace(text.find(from), from.size(), to);
  }
  json scene = readScene(planted.scene).patch(json::parse(planted.patch));
  scene["shader"] = shaderKeyFor(scene);
  const std::string head =
      fmt::format("#version 330\n#define BLINN {}\n#define SPOT {}\n#define GAMMA {:#}\n",
                  !scene["objects"][0]["material"].contains("model"), planted.scene == "texture",
                  scene.value("/conventions/shader_gamma"_json_pointer, 1.0));
  const TempFolder folder;
  folder.write("bug.vert", head + "#define VERTEX\n#define VARYING out\n" + text);
  folder.write("bug.frag", head + "#define VARYING in\n" + text);
  const Image image = drawOnMesa(folder.write("bug.json", scene.dump()), Api::Vulkan);
  return captureFromBuffer(std::as_bytes(std::span(image.pixels)),
                           {{image.width, image.height}, planted.readAs, 0, planted.rows});
}

Scene loadProbe(const std::string& name) { return loadScene(probe(name), {Api::Vulkan, {}}); }

Diagnosis diagnosisOf(const Capture& frame, Validator& validator, Outcome expected) {
  const Verdict verdict = validator.judge(frame);
  CHECK(verdict.outcome == expected);
  return diagnose(validator.scene(), frame, verdict);
}

Diagnosis diagnosisOf(const Planted& planted, Outcome expected = Outcome::Fail) {
  Validator validator(loadProbe(planted.scene));
  return diagnosisOf(draw(planted), validator, expected);
}

// Such as "[a+b] [c]".
std::string namesIn(const Diagnosis& diagnosis) {
  std::string text;
  for (const Finding& finding : diagnosis.explanations) {
    std::set<std::string> names;
    for (const Cause& cause : finding.causes) names.insert(cause.name);
    text += fmt::format("{}[{}]", text.empty() ? "" : " ", fmt::join(names, "+"));
  }
  return text;
}

Planted plantedAs(const std::string& name) {
  const std::vector<Planted> all = plantedMistakes();
  return *std::ranges::find(all, name, &Planted::name);
}

Planted both(const std::string& first, const std::string& second) {
  Planted pair = plantedAs(first);
  for (const Edit& edit : plantedAs(second).shader) pair.shader.push_back(edit);
  pair.name = first + "+" + second;
  return pair;
}

}  // namespace

TEST_CASE("with no mistake planted, Mesa's frames of the probes pass and get no diagnosis") {
  for (const std::string scene : {"point-light", "back-light", "mirror", "texture", "edges"})
    CHECK(namesIn(diagnosisOf({"", {}, scene}, Outcome::Pass)).empty());
}

TEST_CASE("every mistake of the catalogue is named when Mesa draws it") {
  std::set<std::string_view> untested;
  for (const Mistake& mistake : catalogue()) untested.insert(mistake.advice->name);
  std::map<std::string, Validator> validators;  // Each works out a probe's legal values once.
  for (const Planted& planted : plantedMistakes()) {
    INFO(planted.name, ": ", planted.shader.empty() ? planted.patch : planted.shader[0].to);
    if (!validators.contains(planted.scene))
      validators.emplace(planted.scene, loadProbe(planted.scene));
    const Diagnosis diagnosis =
        diagnosisOf(draw(planted), validators.at(planted.scene), Outcome::Fail);
    std::vector<std::string> others;
    for (const Finding& finding : diagnosis.explanations) {
      CHECK(finding.causes.size() == 1);
      others.push_back(finding.causes.front().name);
    }
    CHECK(std::erase(others, planted.name) == 1);
    CHECK(fmt::format("{}", fmt::join(others, " ")) == planted.alike);
    untested.erase(planted.name);
  }
  CHECK_MESSAGE(untested.empty(), *untested.begin());
}

TEST_CASE("pairs of mistakes are named, wrong numbers among them") {
  for (const Planted& pair :
       {both("gamma-applied", "normal-not-renormalized"), both("depth-test-off", "fov-horizontal"),
        both("light-reversed", "light-not-normalized"), both("y-flipped", "shininess-differs"),
        both("light-moved", "normal-not-renormalized"),
        both("diffuse-differs", "shininess-differs")}) {
    const std::size_t plus = pair.name.find('+');
    const std::set<std::string> names{pair.name.substr(0, plus), pair.name.substr(plus + 1)};
    CHECK(namesIn(diagnosisOf(pair)) == fmt::format("[{}]", fmt::join(names, "+")));
  }
}

TEST_CASE("a wrong number is reported as it was typed") {
  const auto fittedFor = [](const std::string& path, const std::string& value) {
    const Diagnosis diagnosis = diagnosisOf({.name = "", .patch = setting(path, value)});
    REQUIRE(diagnosis.explanations.size() == 1);
    const std::vector<FittedValue>& fitted = diagnosis.explanations[0].causes.at(0).fitted;
    REQUIRE(fitted.size() == 1);
    return fmt::format("{} {:.5g}", fitted[0].place, fmt::join(fitted[0].found, " "));
  };
  CHECK(fittedFor("/objects/1/material/shininess", "36") == "objects[1].material.shininess 36");
  CHECK(fittedFor("/objects/0/material/specular", "[0.2, 0.9, 0.5]") ==
        "objects[0].material.specular 0.2 0.9 0.5");
  CHECK(fittedFor("/lights/0/position", "[-1.65, 2.2, 1.6]") == "lights[0].position -1.65 2.2 1.6");
  const Diagnosis shared = diagnosisOf(plantedAs("shininess-differs"));
  CHECK(shared.explanations.at(0).causes.at(0).factor == 4);
}

TEST_CASE(
    "the edit that a diagnosis prints makes the frame pass, and the built-in shader draws it") {
  for (const std::string name : {"specular-not-gated", "gamma-applied", "half-pixel-offset"}) {
    INFO(name);
    const Planted planted = plantedAs(name);
    json scene = readScene(planted.scene);
    scene.merge_patch(
        json::parse("{" + diagnosisOf(planted).explanations.at(0).causes.at(0).edit + "}"));
    const TempFolder folder;
    const fs::path file = folder.write("meant.json", scene.dump());
    Validator validator(loadScene(file, {Api::Vulkan, {}}));
    CHECK(validator.judge(draw(planted)).outcome == Outcome::Pass);
    CHECK(validator.judge({render(validator.scene())}).outcome == Outcome::Pass);
    for (const std::string language : {"glsl", "hlsl"})
      CHECK(validator.judge({drawOnMesa(file, Api::Vulkan, "--language " + language)}).outcome ==
            Outcome::Pass);
  }
}

TEST_CASE("an oddity is unexplained, but its object and term are found") {
  const Diagnosis diagnosis =
      diagnosisOf({"", {{"specular * s", "specular * (shininess == 80.0 ? step(0.5, s) : s)"}}});
  CHECK(diagnosis.explanations.empty());
  REQUIRE(!diagnosis.discrepancies.empty());
  CHECK(diagnosis.discrepancies.size() == 1);
  CHECK(diagnosis.discrepancies[0].object == 1);
  CHECK(diagnosis.discrepancies[0].leads == std::vector{Lead::Specular});
}

TEST_CASE("a mistake with an oddity on top is only a guess") {
  Planted planted = plantedAs("normal-not-transformed");
  planted.shader.push_back(
      {"vec4(color, 1.0)", "vec4(gl_FragCoord.x < 20.0 ? 1.0 - color : color, 1.0)"});
  const Diagnosis diagnosis = diagnosisOf(planted);
  CHECK(diagnosis.explanations.empty());
  REQUIRE(diagnosis.guess);
  CHECK(diagnosis.guess->causes.at(0).name == "normal-not-transformed");
  CHECK(diagnosis.guess->outside > 0);
}

TEST_CASE("a frame that only spec admits gets the mistake that fits a tighter device") {
  const Diagnosis diagnosis =
      diagnosisOf({"", {{"diffuse * d", "diffuse * d * 0.998"}}}, Outcome::Inconclusive);
  // So small a share of the ambient term is a twentieth of a code, and may or may not be lost too.
  CHECK(namesIn(diagnosis) == "[diffuse-differs] [material-color-differs]");
}

}  // namespace goldrast::test
