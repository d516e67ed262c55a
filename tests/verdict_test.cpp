// A pass must mean something, and a right frame must get one. Each rule is tried from both sides.
#include <doctest/doctest.h>

#include <cmath>

#include "support/files.hpp"
#include "support/pictures.hpp"
#include "support/random.hpp"
#include "support/random_scene.hpp"

namespace goldrast::test {
namespace {

Object placed(const Mesh& mesh, float size, glm::vec3 at, glm::vec3 color) {
  return {mesh, worldMatrix(glm::vec3(size), glm::vec3(0), at), {.diffuse = {color, 1}}};
}

Scene sceneOf(std::vector<Object> objects) {
  Scene scene;
  scene.api = Api::Vulkan;
  scene.image.size = {160, 120};
  scene.lights = {DirectionalLight{}};
  scene.objects = std::move(objects);
  return scene;
}

Capture withoutLastObject(Scene scene) {
  scene.objects.pop_back();
  return {render(scene)};
}

Verdict ownVerdict(const Scene& scene) { return validate(scene, {render(scene)}); }

Scene signOnWall(float size, float gap) {
  return sceneOf({placed(makeQuad(), 90, {0, 0, -87}, glm::vec3(0.5F)),
                  placed(makeQuad(), size, {0, 0, gap - 87}, {1, 0, 0})});
}

Scene tiltedTriangle(Api api, Encoding encoding) {
  Scene scene = pixelGrid(api, {32, 32}, 4);
  scene.image.encoding = encoding;
  const std::vector<glm::vec3> corners{{2.3F, 3.1F, 0}, {29.2F, 9.7F, 0}, {11.4F, 30.3F, 0}};
  scene.objects = {glowing(Mesh(corners), glm::vec3(1))};
  return scene;
}

Image noise(ImageSize size) {
  Random random(1);
  Image image{size.width, size.height, false, {}};
  for (int i = 0; i < size.width * size.height; ++i) {
    const glm::vec<3, std::uint8_t> codes = random.vector(20, 235);
    image.pixels.push_back({codes.r, codes.g, codes.b, 255});
  }
  return image;
}

// Unlit, and seen at a slant, so that it shows many levels.
Scene floorWith(const Texture& texture) {
  Scene scene = sceneOf({{makeQuad(),
                          worldMatrix(glm::vec3(1.5F), {-65, 0, 25}, glm::vec3(0)),
                          {.ambient = Color(1), .texture = TextureMap{texture}}}});
  scene.lights.clear();
  scene.ambient = Color(1);
  return scene;
}

std::vector<Image> levelsOf(const Texture& texture) {
  std::vector<Image> levels(texture.levelCount());
  for (std::size_t i = 0; i < levels.size(); ++i) levels[i] = texture.level(i);
  return levels;
}

}  // namespace

TEST_CASE("a surface of triangles smaller than the snap cannot be missing, on any device") {
  const Mesh sphere = makeSphere({360, 180});
  std::vector<glm::vec3> bumps(sphere.positions().begin(), sphere.positions().end());
  for (glm::vec3& p : bumps) p *= 1 + 0.02F * std::sin(900 * p.x) * std::sin(700 * p.y);
  for (const Mesh& mesh : {sphere, Mesh(bumps, sphere.normals(), sphere.indices())}) {
    const Scene scene = sceneOf({placed(makeQuad(), 1, {0, 0, -1}, glm::vec3(0.8F)),
                                 placed(mesh, 0.1F, glm::vec3(0), {1, 0, 0})});
    for (const auto& [name, device] : kNames<Device>) {
      CAPTURE(name);
      Validator validator(scene, {device});
      // It is 9.7 pixels across.
      CHECK(validator.judge(withoutLastObject(scene)).outside > 50);
      CHECK(validate(scene, {render(scene, {device})}).outside == 0);
    }
  }
}

TEST_CASE("a frame is inconclusive if depth cannot tell whether an object shows") {
  const Scene large = signOnWall(30, 0.01F);
  const Verdict many = validate(large, withoutLastObject(large));
  CHECK(many.doubt == Doubt::DepthUndecided);
  CHECK(many.contested > 9000);
  CHECK(many.loose >= many.contested);
  checkMentions(describe(many), {"inconclusive", "depth cannot tell", "near plane"});

  const Scene small = signOnWall(1.5F, 0.01F);
  const Verdict few = validate(small, withoutLastObject(small));
  CHECK(std::tuple(few.doubt, few.unsureObject) == std::tuple(Doubt::ObjectUnsure, 1U));
  checkMentions(reasonFor(few), {"objects[1]", "could be missing"});

  const Scene apart = signOnWall(1.5F, 1);
  CHECK(ownVerdict(apart).outcome == Outcome::Pass);
  CHECK(validate(apart, withoutLastObject(apart)).outcome == Outcome::Fail);
}

TEST_CASE("far from the origin a frame is inconclusive, and the verdict says why") {
  const auto verdictAt = [](float x) {
    Scene scene = sceneOf({placed(makeSphere({24, 12}), 1, {x, 0, 0}, glm::vec3(0.8F))});
    scene.camera.view = LookAt{{x, 0, 3}, {x, 0, 0}};
    return ownVerdict(scene);
  };
  CHECK(verdictAt(1000).outcome == Outcome::Pass);
  for (const float x : {1e5F, 1e6F, 1e7F}) CHECK(verdictAt(x).doubt == Doubt::FloatsTooCoarse);
  checkMentions(describe(verdictAt(1e5F)), {"nearer the origin"});
}

TEST_CASE("a doubt that only a coarse GPU leaves is told as a likely bug") {
  Scene scene = sceneOf({placed(makeQuad(), 2, glm::vec3(0), glm::vec3(0.5F)),
                         placed(makeQuad(), 1, {0, 0, 1e-3F}, {1, 0, 0})});
  scene.camera.view = LookAt{{0, -3, 1}};
  CHECK(ownVerdict(scene).outcome == Outcome::Pass);
  const Verdict verdict = validate(scene, withoutLastObject(scene));
  CHECK(onlyLooseLimitsAdmit(verdict));
  checkMentions(describe(verdict), {"inconclusive", "no desktop GPU draws this frame"});
}

TEST_CASE("objects that are hidden, or that tie in one colour, leave a pass a pass") {
  CHECK(ownVerdict(signOnWall(30, -1)).outcome == Outcome::Pass);
  Scene twins = signOnWall(30, 0);
  twins.objects[1].material = twins.objects[0].material;
  CHECK(ownVerdict(twins).outcome == Outcome::Pass);
}

TEST_CASE("a frame is inconclusive if the scene has objects, but a blank frame would do") {
  CHECK(ownVerdict(sceneOf({placed(makeCube(), 1, {0, 0, -300}, glm::vec3(1))})).doubt ==
        Doubt::NothingShows);
  Scene dark = sceneOf({placed(makeCube(), 0.5F, glm::vec3(0), glm::vec3(0))});
  dark.image.background = dark.ambient = Color(0, 0, 0, 1);
  CHECK(ownVerdict(dark).doubt == Doubt::NothingShows);
  dark.ambient = Color(0.05F);
  CHECK(ownVerdict(dark).outcome == Outcome::Pass);
  CHECK(ownVerdict(sceneOf({})).outcome == Outcome::Pass);
}

TEST_CASE("a verdict says when most lit pixels are saturated") {
  Scene scene = sceneOf({placed(makeSphere(), 1, glm::vec3(0), glm::vec3(0.8F))});
  CHECK(describe(ownVerdict(scene)).find("saturated") == std::string::npos);
  scene.lights = {DirectionalLight{{0, 0, 1, 0}, Color(9)}};
  checkMentions(describe(ownVerdict(scene)), {"pass", "saturated"});
}

TEST_CASE("a shininess of 0 is harmless where there is no highlight") {
  Scene scene = sceneOf({placed(makeSphere(), 1, glm::vec3(0), glm::vec3(0.8F))});
  scene.objects[0].material.model = LightingModel::Phong;
  scene.objects[0].material.shininess = 0;
  CHECK(ownVerdict(scene).outcome == Outcome::Pass);
}

TEST_CASE("OpenGL's sample pattern may be mirrored, but in the whole frame alike") {
  Validator validator(tiltedTriangle(Api::OpenGL, Encoding::Linear));
  const Capture usual{render(validator.scene())};
  Capture mirrored{render(tiltedTriangle(Api::Vulkan, Encoding::Linear))};
  CHECK(validator.judge(usual).choices.framebuffer == Framebuffer::Offscreen);
  const Verdict verdict = validator.judge(mirrored);
  CHECK(std::tuple(verdict.outcome, verdict.choices.framebuffer) ==
        std::tuple(Outcome::Pass, Framebuffer::Default));
  CHECK(validate(tiltedTriangle(Api::Vulkan, Encoding::Linear), usual).outcome == Outcome::Fail);
  std::copy_n(usual.image.pixels.begin(), 32 * 16, mirrored.image.pixels.begin());
  CHECK(validator.judge(mirrored).outcome == Outcome::Fail);
}

TEST_CASE("only OpenGL's and Vulkan's spec lets a resolve average sRGB codes") {
  // Black and white have the same codes in both encodings.
  const Capture averagedCodes{render(tiltedTriangle(Api::Vulkan, Encoding::Linear))};
  const Scene scene = tiltedTriangle(Api::Vulkan, Encoding::Srgb);
  CHECK(validate(scene, averagedCodes).doubt == Doubt::OnlySpecAllows);
  CHECK(validate(tiltedTriangle(Api::D3D11, Encoding::Srgb), averagedCodes).outcome ==
        Outcome::Fail);
  const Capture asIfSrgb{render(scene)};
  CHECK(validate(tiltedTriangle(Api::Vulkan, Encoding::Linear), asIfSrgb).outcome == Outcome::Fail);
}

TEST_CASE("a resolve keeps the code of equal samples") {
  Scene scene = sceneOf({placed(makeSphere({8, 4}), 1, glm::vec3(0), glm::vec3(0.5F))});
  scene.image.samples = 4;
  scene.image.encoding = Encoding::Srgb;
  Capture frame{render(scene)};
  CHECK(validate(scene, frame).outcome == Outcome::Pass);
  for (Rgba8& pixel : frame.image.pixels) ++pixel.g;
  CHECK(validate(scene, frame).doubt == Doubt::OnlySpecAllows);
}

TEST_CASE("with MSAA, a sliver that clipping leaves may extrapolate") {
  const std::vector<glm::vec3> colors{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  std::size_t covered = 0;
  std::size_t unjudged = 0;
  for (unsigned seed = 0; seed < 1500; ++seed) {
    Random random(seed);
    Scene scene = pixelGrid(Api::Vulkan, {12, 12}, 8);
    scene.ambient = Color(1);
    // The first corner lies just beyond the viewport, at which Mesa clips.
    const std::vector<glm::vec3> corners{{-random.between(0.002F, 0.04F), random.between(3, 9), 0},
                                         {random.between(6, 11), random.between(1, 5), 0},
                                         {random.between(6, 11), random.between(7, 11), 0}};
    scene.objects = {{.mesh = Mesh(Vertices{corners, {}, {}, colors}), .cull = Cull::None}};
    const Verdict verdict = validate(scene, {render(scene, {Device::Mesa, Backend::Simd, 1})},
                                     {Device::Desktop, Backend::Simd, 1});
    CHECK_MESSAGE(verdict.outside == 0, "seed ", seed);
    covered += verdict.covered;
    unjudged += verdict.unjudged;
  }
  CHECK(unjudged < covered / 1000);
}

TEST_CASE("OpenGL's window may resolve linear codes as if they were sRGB, as NVIDIA's does") {
  Validator validator(tiltedTriangle(Api::OpenGL, Encoding::Linear));
  const Verdict verdict = validator.judge({render(tiltedTriangle(Api::Vulkan, Encoding::Srgb))});
  CHECK(std::tuple(verdict.outcome, verdict.device) == std::tuple(Outcome::Pass, Device::Nvidia));
  CHECK(validator.judge({render(tiltedTriangle(Api::OpenGL, Encoding::Srgb))}).outcome ==
        Outcome::Fail);
}

TEST_CASE("a texture with an odd side may have its levels made by blitting") {
  // Halving 3 texels, a blit keeps the middle one, where an average takes all three.
  const auto grey = [](std::uint8_t code) { return Rgba8{code, code, code, 255}; };
  const Image stripes{3, 1, false, {grey(0), grey(240), grey(0)}};
  const auto sceneWith = [](const Texture& texture) {
    Scene scene = floorWith(texture);
    const Mesh& quad = scene.objects[0].mesh;
    std::vector<glm::vec2> often(quad.texcoords().begin(), quad.texcoords().end());
    for (glm::vec2& uv : often) uv *= 500;
    scene.objects[0].mesh = Mesh({quad.positions(), quad.normals(), often}, quad.indices());
    return scene;
  };
  const auto verdictWith = [&](std::uint8_t lastLevel) {
    const std::vector<Image> levels{stripes, {1, 1, false, {grey(lastLevel)}}};
    return validate(sceneWith(Texture(stripes, Encoding::Linear)),
                    {render(sceneWith(Texture(levels, Encoding::Linear)))});
  };
  CHECK(verdictWith(80).outcome == Outcome::Pass);
  CHECK(verdictWith(240).outcome == Outcome::Pass);
  CHECK(verdictWith(240).choices.mipLevels == MipLevels::Blitted);
  CHECK(verdictWith(160).outcome == Outcome::Fail);
}

TEST_CASE("spec allows a full code of rounding, but 0 and 1 are exact") {
  Scene scene = pixelGrid(Api::Vulkan, {1, 1});
  const auto outcomeOf = [&](float codes, std::uint8_t stored, Device device) {
    scene.image.background = Color(codes / 255, 0, 0, 1);
    return validate(scene, {{1, 1, false, {{stored, 0, 0, 255}}}}, {device}).outcome;
  };
  CHECK(outcomeOf(100.9999F, 100, Device::Spec) == Outcome::Pass);
  CHECK(outcomeOf(100.0001F, 101, Device::Spec) == Outcome::Pass);
  CHECK(outcomeOf(101.01F, 100, Device::Spec) == Outcome::Fail);
  CHECK(outcomeOf(0, 1, Device::Spec) == Outcome::Fail);
  CHECK(outcomeOf(255, 254, Device::Spec) == Outcome::Fail);
  CHECK(outcomeOf(100.59F, 100, Device::Desktop) == Outcome::Pass);
  CHECK(outcomeOf(100.61F, 100, Device::Desktop) == Outcome::Fail);
}

TEST_CASE("each device's mip levels are its own, and desktop admits them all") {
  const Scene scene = floorWith(Texture(levelsOf(Texture(noise({256, 256})))));
  const Capture asNvidia{render(scene, {Device::Nvidia})};
  const Capture asMesa{render(scene, {Device::Mesa})};
  CHECK(validate(scene, asNvidia, {Device::Nvidia}).outcome == Outcome::Pass);
  CHECK(validate(scene, asMesa, {Device::Mesa}).outcome == Outcome::Pass);
  CHECK(validate(scene, asNvidia, {Device::Mesa}).outcome == Outcome::Fail);
  CHECK(validate(scene, asMesa, {Device::Nvidia}).outcome == Outcome::Fail);
  for (const Capture& frame : {asNvidia, asMesa, Capture{render(scene)}})
    CHECK(validate(scene, frame, {Device::Desktop}).outcome == Outcome::Pass);

  // Without its first level, a texture is drawn one level too coarse wherever that level counts.
  std::vector<Image> levels = levelsOf(scene.objects[0].material.texture->image);
  levels.erase(levels.begin());
  CHECK(validate(scene, {render(floorWith(Texture(levels)))}).outcome != Outcome::Pass);
}

TEST_CASE("generated mip levels may drift, but an engine's own may not") {
  const Texture generated(noise({512, 512}));
  const auto drifted = [&](int codes) {
    std::vector<Image> levels = levelsOf(generated);
    for (Image& level : std::span(levels).subspan(2)) {
      for (Rgba8& texel : level.pixels) texel.r = static_cast<std::uint8_t>(texel.r + codes);
    }
    return floorWith(Texture(levels));
  };
  CHECK(validate(floorWith(generated), {render(drifted(3))}).outcome == Outcome::Pass);
  CHECK(validate(floorWith(generated), {render(drifted(12))}).outcome == Outcome::Fail);
  CHECK(validate(drifted(12), {render(drifted(12))}).outcome == Outcome::Pass);
  CHECK(validate(drifted(0), {render(drifted(3))}).outcome != Outcome::Pass);
}

TEST_CASE("a texture's own levels must halve") {
  const std::vector<Image> levels{noise({5, 2}), noise({3, 1})};
  checkMentions(errorOf([&] { Texture{levels}; }), {"mip level 1", "2x1", "3x1"});
  const std::vector<Image> tooMany{noise({1, 1}), noise({1, 1})};
  checkMentions(errorOf([&] { Texture{tooMany}; }), {"no mip level 1"});
}

}  // namespace goldrast::test
