#include "raster/frame.hpp"

#include <algorithm>

#include "base/workers.hpp"
#include "scene/api_rules.hpp"
#include "scene/face_normals.hpp"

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

Draw drawOf(const Scene& scene, const Object& object, const CameraMatrices& camera,
            const glm::dmat4& clipFromWorld, const DepthRule& depth) {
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

          .turnedSide = object.twoSided ? std::optional(opposite(object.frontFace)) : std::nullopt,
          .normalSign = normalSign(object, camera),
          .roughPriority = roughPriority(depth, clipFromObject[3]),
          .uniforms = uniformsFor(scene, object, camera.eye)};
}

void setUpDraws(Frame& frame, const Scene& scene, const CameraMatrices& camera, Workers& workers) {
  frame.lightsPixels = frame.paints = false;
  frame.firstTriangle.assign(1, 0);
  for (const Object& object : scene.objects) {
    frame.firstTriangle.push_back(frame.firstTriangle.back() + object.mesh.triangleCount());
    frame.paints |= object.material.texture || hasVertexColors(object);
    frame.lightsPixels |= object.material.shading != Shading::Vertex;
  }
  frame.lightsPixels |= frame.paints || scene.conventions.shaderGamma != 1;

  constexpr std::size_t kDrawsPerJob = 256;
  const std::size_t count = scene.objects.size();
  const glm::dmat4 clipFromWorld = camera.projection * camera.view;
  frame.draws.resize(count);
  workers.run((count + kDrawsPerJob - 1) / kDrawsPerJob, [&](std::size_t job, std::size_t) {
    for (std::size_t i = job * kDrawsPerJob; i < std::min(count, (job + 1) * kDrawsPerJob); ++i) {
      frame.draws[i] = drawOf(scene, scene.objects[i], camera, clipFromWorld, frame.depth);
    }
  });
}

}  // namespace

void setUpFrame(Frame& frame, const Scene& scene, Device device, Workers& workers) {
  const ApiRules api = rulesOf(scene);
  const DeviceRules hardware = rulesOf(device);
  const CameraMatrices camera = cameraMatrices(scene);
  const glm::ivec2 size(scene.image.size.width, scene.image.size.height);
  const int windowDown = api.origin == WindowOrigin::Top ? 1 : -1;

  frame.image = scene.image;
  frame.tiles = (size + kTileSide - 1) / kTileSide;
  frame.clipVolume = {{guardBand(hardware, api, size.x), guardBand(hardware, api, size.y)},
                      api.nearDepth};
  frame.viewport = viewport(size, api, hardware.subpixelBits, static_cast<float>(windowDown));
  frame.samples = samplePattern(scene.image.samples, windowDown);
  frame.ownedEdgeY = windowDown;
  frame.depth = depthRule(depthTestOf(scene), camera);
  // The measured rounding is that of linear targets.
  frame.rounding =
      scene.image.encoding == Encoding::Srgb ? ColorRounding::Nearest : hardware.rounding;
  frame.levelRule = hardware.levelRule;
  frame.clampsSamples = true;
  setUpDraws(frame, scene, camera, workers);
}

}  // namespace goldrast
