#include "validate/latitude.hpp"

#include "texture/mip_chain.hpp"

namespace goldrast {
namespace {

constexpr LevelDrift kOneCodeALevel{1, 0};
constexpr LevelDrift kNvidiaDrift{2, 1.0 / 1024};

constexpr Latitude kNvidia{.subpixelBits = rulesOf(Device::Nvidia).subpixelBits,
                           .snapError = 0.5,
                           .knownTieRule = true,
                           .corners = {.snapped = true},
                           .linear = {0.565F, 0.501F},
                           .srgb = {0.61F, 0.61F},
                           .resolve = {.linear = {0.501F, 0.501F}, .srgb = {2, 0.95F}},
                           .texture = {1.0 / 256, 0.6, 0.6, kNvidiaDrift, LevelChoice::OwnRule,
                                       1.0 / 32, rulesOf(Device::Nvidia).levelRule}};

constexpr Latitude kMesa{.subpixelBits = rulesOf(Device::Mesa).subpixelBits,
                         .snapError = 0.5,
                         .knownTieRule = true,
                         .corners = {.unsnapped = true},
                         .linear = {0.505F, 0.505F},
                         .srgb = {0.7F, 0.7F},
                         .resolve = {.linear = {0.505F, 0.505F}, .srgb = {0.95F, 0.95F}},
                         // It blends linear texels in 8 bits, and rounds each of three blends.
                         .texture = {1.0 / 256, 1.55, 0.6, kOneCodeALevel, LevelChoice::OwnRule,
                                     1.0 / 32, rulesOf(Device::Mesa).levelRule}};

constexpr Latitude kSwiftShader{
    .subpixelBits = rulesOf(Device::SwiftShader).subpixelBits,
    .snapError = 0.5,
    .knownTieRule = true,
    .corners = {.snapped = true, .unclipped = true},
    .linear = {0.505F, 0.505F},
    .srgb = {0.505F, 0.505F},
    // It averages linear samples in pairs, and rounds each pair up.
    .resolve = {.linear = {0.505F, 1.001F}, .srgb = {0.505F, 0.505F}},
    .mirrorsSampleDepth = true,
    .texture = {1.0 / 256, 0.6, 0.6, kOneCodeALevel, LevelChoice::OwnRule, 1.0 / 32,
                rulesOf(Device::SwiftShader).levelRule}};

// Direct3D 11's limits, widened where NVIDIA or Mesa goes beyond them.
constexpr Latitude kDesktop{
    .subpixelBits = 8,
    .snapError = 0.6,
    .knownTieRule = true,
    .corners = {.snapped = true, .unsnapped = true},
    .linear = {0.6F, 0.6F},
    .srgb = {0.7F, 0.7F},
    .resolve = {.linear = {1.001F, 1.001F}, .srgb = {2, 1.001F}},
    .texture = {1.0 / 256, 1.55, 0.6, kNvidiaDrift, LevelChoice::AnyMeasuredRule, 1.0 / 16}};

constexpr Latitude kDirect3DSpec = [] {
  Latitude row = kDesktop;
  row.resolve.staysWithinSamples = false;
  row.texture.linearCodes = 3;
  row.texture.choice = LevelChoice::AnyTheApiAllows;
  return row;
}();

constexpr Latitude kKhronosSpec{
    .subpixelBits = 4,
    .snapError = 1,
    .knownTieRule = false,
    .corners = {.snapped = true, .unsnapped = true, .unclipped = true},
    .linear = {1.001F, 1.001F},
    .srgb = {1.5F, 1.5F},
    .resolve = {.linear = {1.001F, 1.001F},
                .srgb = {2, 1.5F},
                .staysWithinSamples = false,
                .mayAverageSrgbCodes = true},
    .mirrorsSampleDepth = true,
    .texture = {1.0 / 16, 3, 0.6, kNvidiaDrift, LevelChoice::AnyTheApiAllows, 1.0 / 8}};

Latitude rowOf(Device device, Api api) {
  switch (device) {
    case Device::Nvidia: return kNvidia;
    case Device::Mesa: return kMesa;
    case Device::SwiftShader: return kSwiftShader;
    case Device::Desktop: return kDesktop;
    case Device::Spec: break;
  }
  return isDirect3D(api) ? kDirect3DSpec : kKhronosSpec;
}

}  // namespace

Latitude latitudeOf(Device device, Api api, EngineChoices choices) {
  Latitude row = rowOf(device, api);
  // NVIDIA takes a window's codes to be meant for a screen.
  row.resolve.mayReadLinearAsSrgb = choices.framebuffer == Framebuffer::Default &&
                                    device != Device::Mesa && device != Device::SwiftShader;
  return row;
}

std::vector<Device> devicesFor(Api api, const ValidateOptions& options) {
  if (options.device) return {*options.device};
  if (isDirect3D(api)) return {Device::Nvidia, Device::Mesa, Device::Desktop, Device::Spec};
  return {Device::Nvidia, Device::Mesa, Device::SwiftShader, Device::Desktop, Device::Spec};
}

std::vector<EngineChoices> choicesFor(const Scene& scene) {
  std::vector<MipLevels> makers{MipLevels::Averaged};
  const auto showsMaker = [](const Object& object) {
    const std::optional<TextureMap>& map = object.material.texture;
    return map && map->filter == Filter::Trilinear && dependsOnMaker(map->image);
  };
  if (std::ranges::any_of(scene.objects, showsMaker)) makers.push_back(MipLevels::Blitted);
  std::vector<EngineChoices> all;
  for (const MipLevels maker : makers) {
    all.push_back({Framebuffer::Offscreen, maker});
    if (scene.api == Api::OpenGL && scene.image.samples > 1)
      all.push_back({Framebuffer::Default, maker});
  }
  return all;
}

}  // namespace goldrast
