// goldrast-gpu with shaders as people write them. Each draws the same diffuse torus.
#include <fmt/core.h>

#include "gpu/mesa.hpp"

namespace goldrast::test {
namespace {

struct Shader {
  std::string vertex;
  std::string fragment;  // Empty if the vertex file holds both.
  std::string keys;
  Shading shading = Shading::Pixel;
};

fs::path write(const TempFolder& folder, const Shader& shader) {
  folder.write("a.vs", shader.vertex);
  folder.write("a.ps", shader.fragment);
  folder.write("lib/common.h", "#define LAMBERT(n, l) max(dot(normalize(n), normalize(l)), 0.0)\n");
  return folder.write(
      "scene.json",
      fmt::format(R"({{
    "image": {{"width": 120, "height": 90}}, "camera": {{"eye": [0.5, 1, 3]}}, "ambient": [0, 0, 0],
    "lights": [{{"to_light": [1, 2, 3]}}],
    "objects": [{{"shape": "torus", "scale": [1, 2, 1], "rotate": [40, 0, 20], "translate": [0.3, 0, 0],
                 "material": {{"diffuse": [0.9, 0.5, 0.2], "shading": "{}"}}}}],
    "shader": {{"vertex": "a.vs", "fragment": "{}", {}}}}})",
                  nameOf(shader.shading), shader.fragment.empty() ? "a.vs" : "a.ps", shader.keys));
}

void checkMatchesReference(const Shader& shader) {
  const TempFolder folder;
  const fs::path scene = write(folder, shader);
  for (const Api api : kGpuApis) {
    INFO(nameOf(api));
    const CommandResult outcome =
        runOnMesa(folder, scene, api, "--json", "VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation");
    REQUIRE_MESSAGE(outcome.exitCode == 0, outcome.err);
    CHECK_MESSAGE(outcome.out.starts_with('{'), outcome.out);
    CHECK(pixelsApart(readPng(folder / "frame.png"), referenceFor(scene, api), 1) <= 2);
  }
}

void checkRefused(const Shader& shader, std::initializer_list<std::string_view> parts) {
  const TempFolder folder;
  const CommandResult outcome = runOnMesa(folder, write(folder, shader), Api::Vulkan);
  CHECK(outcome.exitCode == 2);
  checkMentions(outcome.err, parts);
  CHECK(!fs::exists(folder / "frame.png"));
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  REQUIRE(text.find(from) != std::string::npos);
  return text.replace(text.find(from), from.size(), to);
}

Shader openGl330() {
  return {
      R"(#version 330 core
layout (location = 3) in vec3 aNormal;
layout (location = 0) in vec3 aPos;
layout (location = 2) in vec2 aTexCoords;
out vec3 Unread;
out vec3 Normal;
uniform mat4 model, view, projection;
uniform mat3 normalMatrix;
void main() { Unread = aPos; Normal = normalize(normalMatrix * aNormal); gl_Position = projection * view * model * vec4(aPos, 1.0); })",
      R"(#version 330 core
#include "lib/common.h"
struct Light { float gain; vec3 toLight; };
uniform Light lights[4];
uniform int count;
uniform bool lit;
uniform vec3 color;
uniform float unused;
uniform float scale = max(0.5, 0.1), weights[2], shift = 9.0;

in vec3 Normal;
out vec4 FragColor;
void main() {
  float d = 0.0;
  for (int i = 0; i < count; ++i) d += lights[i].gain * LAMBERT(Normal, lights[i].toLight);
  FragColor = vec4(lit ? color * d * scale * (weights[1] - weights[0]) + shift : vec3(1), 1.0);
})",
      R"("uniforms": {"model": "world", "view": "view", "projection": "projection", "normalMatrix": "normal_matrix",
  "lights[0].gain": 0.5, "lights[0].toLight": "lights[0].to_light", "count": "light_count", "lit": true,
  "color": "material.diffuse", "weights": [1, 5], "shift": 0})"};
}

Shader effect() {
  return {
      "\xEF\xBB\xBF// technique { in a comment\r\n" + std::string(R"(
float4x4 WorldViewProjection : WORLDVIEWPROJECTION;
float4x4 WorldInverseTranspose;
float Gain <string UIName = "Gain"; float UIMax = 2;> = 0.5;
uniform float3 ToLight = { 1, 2, 3 };
float4 Diffuse = float4(0, 0, 0, 0);
texture Unused;
sampler2D UnusedSampler = sampler_state { Texture = <Unused>; MinFilter = Linear; };
struct In { float4 Normal : NORMAL0; float2 Uv : TEXCOORD0; float4 Position : POSITION0; };
struct Out { float4 Color : COLOR0; float4 Position : POSITION0; float4 Normal : TEXCOORD3; };
Out Transform(In input) {
  Out output;
  output.Position = mul(input.Position, WorldViewProjection);
  output.Normal = float4(normalize(mul(input.Normal.xyz, WorldInverseTranspose).xyz), 7);
  output.Color = Diffuse;
  return output;
}
float4 Light(float3 normal : texcoord3, float4 color : COLOR) : COLOR0 {
  return color * 2 * Gain * saturate(dot(normalize(normal), normalize(ToLight)));
}
technique Lambert <string Note = "x";> {
  pass P0 {
#if SM4
    VertexShader = compile vs_4_0_level_9_1 Transform();
#else
    VertexShader = compile vs_2_0 Transform();
#endif
    PixelShader = compile ps_2_0 Light();
  }
};)"),
      "",
      R"("uniforms": {"WorldViewProjection": "world_view_projection", "WorldInverseTranspose": "normal_matrix", "Diffuse": "material.diffuse"})"};
}

}  // namespace

TEST_CASE("OpenGL 3.3 GLSL with loose uniforms, structs, arrays and an include") {
  checkMatchesReference(openGl330());
}

TEST_CASE("Vulkan GLSL with sets, push constants and varyings matched by location") {
  checkMatchesReference(
      {R"(#version 450
layout(set = 2, binding = 5) uniform Camera { mat4 viewProjection; } camera;
layout(push_constant) uniform Push { float pad[3]; layout(row_major) mat4 model; mat3 turn; } push;
layout(location = 0) in vec4 a;
layout(location = 1) in vec3 b;
layout(location = 4) out vec3 outNormal;
void main() { outNormal = normalize(push.turn * b); gl_Position = camera.viewProjection * push.model * a; })",
       R"(#version 450
layout(set = 0, binding = 0) uniform Camera { vec4 color; vec3 toLight; };
layout(location = 4) in vec3 inNormal;
layout(location = 0) out vec4 result;
void main() { result = color * max(dot(normalize(inNormal), normalize(toLight)), 0.0); })",
       R"("inputs": {"a": "position", "b": "normal"}, "uniforms": {"camera.viewProjection": "view_projection",
  "Push.model": "world", "turn": "normal_matrix", "color": [0.9, 0.5, 0.2, 1], "toLight": [1, 2, 3]})"});
}

TEST_CASE("WebGL 1 GLSL with row vectors") {
  checkMatchesReference(
      {R"(attribute vec4 a_position; attribute vec3 a_normal; uniform mat4 mvp, turn; varying vec3 v_normal;
void main() { gl_Position = a_position * mvp; v_normal = normalize((vec4(a_normal, 0.0) * turn).xyz); })",
       R"(precision highp float; varying vec3 v_normal; uniform vec4 color;
void main() { gl_FragColor = color * max(dot(normalize(v_normal), normalize(vec3(1, 2, 3))), 0.0); })",
       R"("vectors": "row", "uniforms": {"mvp": "world_view_projection", "turn": "normal_matrix", "color": "material.diffuse"})"});
}

TEST_CASE("a Direct3D 9 effect with a technique, annotations and default values") {
  checkMatchesReference(effect());
}

TEST_CASE("a Direct3D 9 effect that passes a colour through") {
  checkMatchesReference({R"(float4x4 Transform, Turn; float4 Diffuse; uniform extern texture Unused;
void VS(inout float4 position : POSITION, float3 normal : NORMAL, out float4 color : COLOR0) {
  position = mul(position, Transform);
  color = Diffuse * saturate(dot(normalize(mul(normal, (float3x3)Turn)), normalize(float3(1, 2, 3))));
}
float4 PS(float4 color : COLOR0) : COLOR0 { return color; }
TECHNIQUE(Gouraud, VS, PS);)",
                         "", R"("vertex_entry": "VS", "fragment_entry": "PS",
  "uniforms": {"Transform": "world_view_projection", "Turn": "normal_matrix", "Diffuse": "material.diffuse"})",
                         Shading::Vertex});
}

TEST_CASE("Direct3D 11 HLSL with packed constant buffers, column vectors and a y that runs down") {
  checkMatchesReference(
      {R"(cbuffer Matrices : register(b0) { float pad; row_major float4x4 mvp; float3x3 turn; };
void main(float3 p : POSITION, float3 n : NORMAL, out float4 clip : SV_POSITION, out float3 normal : NORMAL) {
  clip = mul(mvp, float4(p, 1)); normal = normalize(mul(turn, n));
})",
       R"(cbuffer Light : register(b0) { float gain; float3 toLight; float2 spare; float4 color; };
float4 main(float4 pixel : SV_Position, float3 normal : NORMAL) : SV_Target {
  return color * gain * ddy(pixel.y) * saturate(dot(normalize(normal), normalize(toLight)));
})",
       R"("vectors": "column", "uniforms": {"mvp": "world_view_projection", "turn": "normal_matrix",
  "gain": 1, "toLight": "lights[0].to_light", "color": "material.diffuse"})"});
}

TEST_CASE("the example shader agrees with the reference") {
  const fs::path scene = sourceFolder() / "scenes/own-shader.json";
  for (const Api api : kGpuApis)
    CHECK(pixelsApart(drawOnMesa(scene, api), referenceFor(scene, api), 1) <= 8);
}

TEST_CASE("the XNA effect runs untouched, and an edit shows") {
  NEEDS_SHARED_FILES();
  const fs::path seeds = sharedFolder() / "seeds";
  const Image h100 = readPng(sharedFolder() / "corpus/frames/h100-vulkan/xna-effect.png");
  for (const Api api : kGpuApis)
    CHECK(pixelsApart(drawOnMesa(seeds / "specular.json", api), h100, 1) <= 12);

  const TempFolder folder;
  fs::create_directory_symlink(sharedFolder() / "corpus", folder / "corpus");
  folder.write("seeds/specular.fx", replaced(readFile(seeds / "specular.fx"), ",5)", ",9)"));
  const fs::path edited = folder.write("seeds/specular.json", readFile(seeds / "specular.json"));
  CHECK(pixelsApart(drawOnMesa(edited, Api::Vulkan), h100, 1) > 1000);
}

TEST_CASE("a shader that does not compile is refused with its file and line") {
  Shader shader = openGl330();
  shader.fragment = replaced(shader.fragment, "float d = 0.0;", "float d = nothing;");
  checkRefused(shader, {"a.ps:14", "nothing"});
  shader = effect();
  shader.vertex = replaced(shader.vertex, "= Diffuse;", "= Difuse;");
  checkRefused(shader, {"a.vs:16", "Difuse"});
  shader = effect();
  shader.keys += R"(, "vertex_entry": "Gone")";
  checkRefused(shader, {"a.vs", "Gone", "vertex_entry"});
}

TEST_CASE("uniforms that are unbound or of the wrong type are refused") {
  const auto withKeys = [](std::string_view from, std::string_view to) {
    Shader shader = openGl330();
    shader.keys = replaced(shader.keys, from, to);
    return shader;
  };
  checkRefused(withKeys(R"("view": "view")", R"("View": "view")"),
               {"scene.json:", "uses view", "\"View\""});
  checkRefused(withKeys(R"("view": "view")", R"("view": "eye")"),
               {"uniforms.view", "matrix", "vector eye"});
  checkRefused(withKeys(R"("view": "view")", R"("view": "veiw")"),
               {"uniforms.view", "did you mean \"view\""});
  checkRefused(withKeys(R"("material.diffuse")", "[1, 0]"),
               {"uniforms.color", "3 floats", "2 numbers"});
  checkRefused(withKeys(R"("light_count")", "1.5"), {"uniforms.count", "integer", "1.5"});
  checkRefused(withKeys("lights[0].to_light", "lights[0].position"),
               {"no value", "lights[0].to_light"});
}

TEST_CASE("stages that cannot be connected are refused") {
  const auto withVertex = [](std::string_view from, std::string_view to) {
    Shader shader = effect();
    shader.vertex = replaced(shader.vertex, from, to);
    return shader;
  };
  checkRefused(withVertex("float4 Normal : NORMAL0", "float4 Normal : TANGENT0"),
               {"TANGENT0", "meshes do not have"});
  checkRefused(withVertex("output.Color = Diffuse;", ""), {"COLOR0", "does not write"});
  checkRefused(withVertex("technique L",
                          "#if 0\ntechnique { pass { VertexShader = compile vs_2_0 Old(); } "
                          "}\n#endif\ntechnique L"),
               {"#if", "vertex_entry"});
  checkRefused(withVertex("texcoord3", "TEXCOORD5"), {"TEXCOORD5", "does not write"});
  checkRefused(withVertex("float4 Position : POSITION0; float4 Normal",
                          "float4 Position : TEXCOORD0; float4 Normal"),
               {"must write", "position"});
  checkRefused(withVertex("sampler2D UnusedSampler",
                          "samplerCUBE Sky;\nfloat4 sky(float3 v) { return texCUBE(Sky, v); "
                          "}\n#define normalize(x) sky(x).xyz\nsampler2D UnusedSampler"),
               {"Sky", "one 2D texture"});
}

TEST_CASE("a black frame comes with a warning") {
  const TempFolder folder;
  Shader shader = effect();
  shader.keys = replaced(shader.keys, R"("material.diffuse")", "[0, 0, 0, 1]");
  checkMentions(runOnMesa(folder, write(folder, shader), Api::Vulkan).err, {"warning", "black"});
}

}  // namespace goldrast::test
