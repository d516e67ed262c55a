// How scene files and the command line spell each enum.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "goldrast/diagnose.hpp"
#include "goldrast/render.hpp"
#include "goldrast/scene.hpp"
#include "goldrast/validate.hpp"

namespace goldrast {

template <typename Enum>
struct Named {
  std::string_view name;
  Enum value;
};

/// kNames<Enum> is an array of Named<Enum> that holds every value.
template <typename Enum>
inline constexpr auto kNames = nullptr;

template <>
inline constexpr auto kNames<Api> = std::to_array<Named<Api>>(
    {{"d3d9", Api::D3D9}, {"d3d11", Api::D3D11}, {"opengl", Api::OpenGL}, {"vulkan", Api::Vulkan}});

template <>
inline constexpr auto kNames<Encoding> =
    std::to_array<Named<Encoding>>({{"linear", Encoding::Linear}, {"srgb", Encoding::Srgb}});

template <>
inline constexpr auto kNames<Handedness> =
    std::to_array<Named<Handedness>>({{"right", Handedness::Right}, {"left", Handedness::Left}});

template <>
inline constexpr auto kNames<LightingModel> =
    std::to_array<Named<LightingModel>>({{"phong", LightingModel::Phong},
                                         {"blinn-phong", LightingModel::BlinnPhong},
                                         {"xna-specular", LightingModel::XnaSpecular}});

template <>
inline constexpr auto kNames<Shading> = std::to_array<Named<Shading>>(
    {{"pixel", Shading::Pixel}, {"vertex", Shading::Vertex}, {"flat", Shading::Flat}});

template <>
inline constexpr auto kNames<SpecularGate> = std::to_array<Named<SpecularGate>>(
    {{"n-dot-l", SpecularGate::NdotL}, {"none", SpecularGate::None}});

template <>
inline constexpr auto kNames<Filter> =
    std::to_array<Named<Filter>>({{"nearest", Filter::Nearest},
                                  {"bilinear", Filter::Bilinear},
                                  {"trilinear", Filter::Trilinear}});

template <>
inline constexpr auto kNames<Wrap> = std::to_array<Named<Wrap>>(
    {{"repeat", Wrap::Repeat}, {"clamp", Wrap::Clamp}, {"mirror", Wrap::Mirror}});

template <>
inline constexpr auto kNames<MapKind> = std::to_array<Named<MapKind>>(
    {{"depth", MapKind::Depth}, {"normal", MapKind::Normal}, {"id", MapKind::Id}});

template <>
inline constexpr auto kNames<Cull> = std::to_array<Named<Cull>>(
    {{"back", Cull::Back}, {"front", Cull::Front}, {"none", Cull::None}});

template <>
inline constexpr auto kNames<Winding> =
    std::to_array<Named<Winding>>({{"ccw", Winding::CounterClockwise}, {"cw", Winding::Clockwise}});

template <>
inline constexpr auto kNames<DepthTest> =
    std::to_array<Named<DepthTest>>({{"less", DepthTest::Less},
                                     {"less-equal", DepthTest::LessEqual},
                                     {"greater", DepthTest::Greater},
                                     {"greater-equal", DepthTest::GreaterEqual},
                                     {"off", DepthTest::Off}});

template <>
inline constexpr auto kNames<Device> =
    std::to_array<Named<Device>>({{"nvidia", Device::Nvidia},
                                  {"mesa", Device::Mesa},
                                  {"swiftshader", Device::SwiftShader},
                                  {"desktop", Device::Desktop},
                                  {"spec", Device::Spec}});

template <>
inline constexpr auto kNames<Backend> = std::to_array<Named<Backend>>({{"simd", Backend::Simd},
                                                                       {"scalar", Backend::Scalar},
                                                                       {"avx2", Backend::Avx2},
                                                                       {"avx512", Backend::Avx512},
                                                                       {"neon", Backend::Neon}});

template <>
inline constexpr auto kNames<ShaderLanguage> = std::to_array<Named<ShaderLanguage>>(
    {{"glsl", ShaderLanguage::Glsl}, {"hlsl", ShaderLanguage::Hlsl}});

template <>
inline constexpr auto kNames<Vectors> =
    std::to_array<Named<Vectors>>({{"row", Vectors::Row}, {"column", Vectors::Column}});

template <>
inline constexpr auto kNames<VertexAttribute> =
    std::to_array<Named<VertexAttribute>>({{"position", VertexAttribute::Position},
                                           {"normal", VertexAttribute::Normal},
                                           {"texcoord", VertexAttribute::Texcoord},
                                           {"color", VertexAttribute::Color}});

template <>
inline constexpr auto kNames<RawFormat> =
    std::to_array<Named<RawFormat>>({{"rgba8", RawFormat::Rgba8},
                                     {"bgra8", RawFormat::Bgra8},
                                     {"rgb8", RawFormat::Rgb8},
                                     {"bgr8", RawFormat::Bgr8},
                                     {"rgba16f", RawFormat::Rgba16f},
                                     {"rgba32f", RawFormat::Rgba32f}});

template <>
inline constexpr auto kNames<Outcome> = std::to_array<Named<Outcome>>(
    {{"pass", Outcome::Pass}, {"fail", Outcome::Fail}, {"inconclusive", Outcome::Inconclusive}});

template <>
inline constexpr auto kNames<PixelStatus> =
    std::to_array<Named<PixelStatus>>({{"legal", PixelStatus::Legal},
                                       {"outside", PixelStatus::Outside},
                                       {"unjudged", PixelStatus::Unjudged}});

template <>
inline constexpr auto kNames<Lead> = std::to_array<Named<Lead>>({{"ambient", Lead::Ambient},
                                                                 {"diffuse", Lead::Diffuse},
                                                                 {"specular", Lead::Specular},
                                                                 {"edges", Lead::Edges}});

template <typename Enum>
constexpr std::string_view nameOf(Enum value) {
  return std::ranges::find(kNames<Enum>, value, &Named<Enum>::value)->name;
}

}  // namespace goldrast
