#include "pass/pass.hpp"

#include <algorithm>
#include <atomic>

#include "base/workers.hpp"

namespace goldrast {
namespace {

// The standard positions of Direct3D and Vulkan, in 1/16 pixel, in window coordinates.
std::array<glm::ivec2, kMaxSamples> standardSamplePositions(int count) {
  switch (count) {
    case 2: return {{{4, 4}, {-4, -4}}};
    case 4: return {{{-2, -6}, {6, -2}, {-6, 2}, {2, 6}}};
    case 8: return {{{1, -3}, {-1, 3}, {5, 1}, {-3, -5}, {-5, 5}, {-7, -1}, {3, 7}, {7, -7}}};
    default: return {};
  }
}

SamplePattern samplePattern(int count, int windowDown) {
  SamplePattern pattern{static_cast<std::size_t>(count), standardSamplePositions(count), 0};
  for (glm::ivec2& offset : pattern.offsets) {
    offset *= glm::ivec2(1, windowDown) * (kSubpixels / 16);
    pattern.reach = std::max({pattern.reach, std::abs(offset.x), std::abs(offset.y)});
  }
  return pattern;
}

float guardBand(const DeviceRules& device, const ApiRules& api, int pixels) {
  // Half of Direct3D 9's first row and column lies outside the viewport.
  float wanted = std::max(device.guardBand, api.pixelCentre == 0.5F ? 1.0F : 2.0F);
  while (wanted * static_cast<float>(pixels) > kMaxGuardBandSide) wanted /= 2;
  return wanted;
}

Viewport viewport(glm::vec2 size, const ApiRules& api, int subpixelBits, float windowDown) {
  const auto snapsPerPixel = static_cast<float>(1 << subpixelBits);
  const glm::vec2 half = size / 2.0F * snapsPerPixel;
  const glm::vec2 corner(0, api.origin == WindowOrigin::Top ? 0 : size.y);
  return {.scale = half * glm::vec2(1, -windowDown),
          .offset = half,
          .step = glm::vec2(1, windowDown) * (kSubpixels / snapsPerPixel),
          .origin = (corner - api.pixelCentre) * float{kSubpixels}};
}

DepthRule depthRule(DepthTest test, const CameraMatrices& camera) {
  const bool greater = keepsGreater(test);
  const bool fallsWithDepth = camera.perspective && !camera.reversedZ;  // 1/w does; z/w does not
  const float sign = fallsWithDepth != greater ? 1.0F : -1.0F;

  return {.perspective = camera.perspective,
          .sign = test == DepthTest::Off ? 0 : sign,
          .laterWinsTies = test != DepthTest::Less && test != DepthTest::Greater,
          .clearPlane = greater ? ClipVolume::kNearPlane : ClipVolume::kFarPlane};
}

float roughPriority(const DepthRule& depth, const glm::dvec4& clip) {
  return static_cast<float>(depth.sign * (depth.perspective ? -clip.w : clip.z));
}

Draw drawOf(const Pass& pass, const Scene& scene, std::size_t index,
            const glm::dmat4& clipFromWorld) {
  const Object& object = scene.objects[index];
  const glm::dmat4 clipFromObject = clipFromWorld * glm::dmat4(object.world);
  const auto draws = [&](Winding winding) {
    return object.cull != (winding == object.frontFace ? Cull::Front : Cull::Back);
  };
  return {.positions = object.mesh.positions().data(),
          .normals = object.mesh.normals().data(),
          .indices = object.mesh.indices().data(),
          .mesh = &object.mesh,
          .clipFromObject = glm::mat4(clipFromObject),
          .drawsClockwise = draws(Winding::Clockwise),
          .drawsCounterClockwise = draws(Winding::CounterClockwise),
          .frontFace = object.frontFace,
          .twoSided = object.twoSided,
          .normalSign = normalSign(object, pass.camera),
          .roughPriority = roughPriority(pass.depth, clipFromObject[3]),
          .placeInFile = static_cast<std::uint32_t>(placeInFile(scene, index)),
          .uniforms = uniformsFor(scene, object, pass.camera.eye)};
}

void setUpDraws(Pass& pass, const Scene& scene, Workers& workers) {
  pass.firstTriangle.assign(1, 0);
  for (const Object& object : scene.objects)
    pass.firstTriangle.push_back(pass.firstTriangle.back() + object.mesh.triangleCount());

  constexpr std::size_t kDrawsPerJob = 256;
  const std::size_t count = scene.objects.size();
  const glm::dmat4 clipFromWorld = pass.camera.projection * pass.camera.view;
  std::atomic<bool> lightsPixels = false;
  std::atomic<bool> paints = false;
  pass.draws.resize(count);
  workers.run((count + kDrawsPerJob - 1) / kDrawsPerJob, [&](std::size_t job, std::size_t) {
    for (std::size_t i = job * kDrawsPerJob; i < std::min(count, (job + 1) * kDrawsPerJob); ++i) {
      const Draw& draw = pass.draws[i] = drawOf(pass, scene, i, clipFromWorld);
      if (!lightsPixels && needsPixelStage(draw.uniforms)) lightsPixels = true;
      if (!paints && isPainted(draw.uniforms)) paints = true;
    }
  });
  pass.lightsPixels = lightsPixels;
  pass.paints = paints;
}

}  // namespace

void lowerScene(Pass& pass, const Scene& scene, Device device, Workers& workers) {
  const ApiRules api = rulesOf(scene);
  const DeviceRules hardware = rulesOf(device);
  const glm::ivec2 size(scene.image.size.width, scene.image.size.height);
  const int windowDown = api.origin == WindowOrigin::Top ? 1 : -1;

  pass.image = scene.image;
  pass.tiles = (size + kTileSide - 1) / kTileSide;
  pass.api = api;
  pass.camera = cameraMatrices(scene);
  pass.clipVolume = {{guardBand(hardware, api, size.x), guardBand(hardware, api, size.y)},
                     api.nearDepth};
  pass.viewport = viewport(size, api, hardware.subpixelBits, static_cast<float>(windowDown));
  pass.samples = samplePattern(scene.image.samples, windowDown);
  pass.ownedEdgeY = windowDown;
  pass.depthTest = depthTestOf(scene);
  pass.depth = depthRule(pass.depthTest, pass.camera);
  // The measured rounding is that of linear targets.
  pass.rounding =
      scene.image.encoding == Encoding::Srgb ? ColorRounding::Nearest : hardware.rounding;
  pass.levelRule = hardware.levelRule;
  pass.clampsSamples = true;
  setUpDraws(pass, scene, workers);
}

}  // namespace goldrast
