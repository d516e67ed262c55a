// Mistakes whose size is fitted to the frame.
#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "diagnose/catalogue/entries.hpp"

namespace goldrast {
namespace {

using Kind = Numbers::Kind;
using Method = Numbers::Method;

Values valuesOf(const glm::vec3& a, const glm::vec3& b = {}) {
  return {a.x, a.y, a.z, b.x, b.y, b.z};
}

// Leaves any fourth component as it is.
template <typename Vector>
void assign(Vector& target, const Values& values, std::size_t first = 0) {
  for (std::size_t i = 0; i < 3; ++i) target[static_cast<int>(i)] = values[first + i];
}

template <Color Finish::* Member>
constexpr Access<Finish> kColor{[](const Finish& m) { return valuesOf(m.*Member); },
                                [](Finish& m, const Values& found) { assign(m.*Member, found); }};

template <float Finish::* Member>
constexpr Access<Finish> kNumber{[](const Finish& m) { return Values{m.*Member}; },
                                 [](Finish& m, const Values& found) { m.*Member = found[0]; }};

constexpr Access<Finish> kDiffuseAndAmbient{
    [](const Finish& m) { return valuesOf(m.diffuse, m.ambient); },
    [](Finish& m, const Values& found) {
      assign(m.diffuse, found);
      assign(m.ambient, found, 3);
    }};

void keepAmbientInProportion(Values& found, const Values& stated) {
  for (std::size_t i = 0; i < 3; ++i)
    found[3 + i] = stated[i] > 0 ? stated[3 + i] / stated[i] * found[i] : stated[3 + i] + found[i];
}

constexpr Access<Light> kLightColor{
    [](const Light& light) {
      return std::visit([](const auto& any) { return valuesOf(any.color); }, light);
    },
    [](Light& light, const Values& found) {
      std::visit([&](auto& any) { assign(any.color, found); }, light);
    }};

constexpr Access<Light> kLightPlace{
    [](const Light& light) {
      return isDirectional(light) ? valuesOf(std::get<DirectionalLight>(light).toLight)
                                  : valuesOf(std::get<PointLight>(light).position);
    },
    [](Light& light, const Values& found) {
      if (auto* const sun = std::get_if<DirectionalLight>(&light)) assign(sun->toLight, found);
      if (auto* const lamp = std::get_if<PointLight>(&light)) assign(lamp->position, found);
    }};

// A light that has no such numbers reads as all zeros.
constexpr Access<Light> kAttenuation{
    [](const Light& light) {
      return isDirectional(light) ? Values{} : valuesOf(std::get<PointLight>(light).attenuation);
    },
    [](Light& light, const Values& found) {
      if (auto* const lamp = std::get_if<PointLight>(&light)) assign(lamp->attenuation, found);
    }};

// Rounded, to give back the number that was typed.
float degreesOf(double cosine) {
  return static_cast<float>(std::round(glm::degrees(std::acos(cosine)) * 1e3) / 1e3);
}

constexpr Access<Light> kSpotAngles{[](const Light& light) {
                                      if (!isSpot(light)) return Values{};
                                      const Cone& cone = *std::get<PointLight>(light).cone;
                                      return Values{degreesOf(cone.cosOuter),
                                                    degreesOf(cone.cosInner)};
                                    },
                                    [](Light& light, const Values& found) {
                                      if (!isSpot(light)) return;
                                      Cone& cone = *std::get<PointLight>(light).cone;
                                      cone = coneOf(cone.direction, found[1], found[0]);
                                    }};

void keepOnlyIfStated(Values& found, const Values& stated) {
  if (stated == Values{}) found = stated;
}

void keepConesNested(Values& found, const Values& stated) {
  found[0] = std::min(found[0], 180.0F);
  found[1] = std::min(found[1], found[0]);
  keepOnlyIfStated(found, stated);
}

constexpr Access<Object> kTranslation{
    [](const Object& object) { return valuesOf(object.world[3]); },
    [](Object& object, const Values& found) { assign(object.world[3], found); }};

constexpr Access<Scene> kShift{
    [](const Scene&) { return Values{}; },
    [](Scene& scene, const Values& found) { movePicture(scene, {1, 1}, {found[0], found[1]}); }};

// A projection keeps one of its angles, and takes the other from the aspect ratio.
template <bool KeepsHeight>
Numbers aspectRatio() {
  const Access<Scene> access{
      [](const Scene& scene) { return Values{static_cast<float>(aspectOf(scene))}; },
      [](Scene& scene, const Values& found) {
        const double widening = aspectOf(scene) / found[0];
        movePicture(scene, KeepsHeight ? glm::dvec2(widening, 1) : glm::dvec2(1, 1 / widening));
      }};
  return {.keys = {"camera.aspect"},
          .width = 1,
          .access = access,
          .kind = Kind::Amount,
          .method = Method::Aspect,
          .complete = [](Values& found, const Values&) { found[0] = std::max(found[0], 1e-4F); },
          .audited = 0.75F};
}

Values wholePicture(const Scene& scene) {
  const ImageSize size = scene.image.size;
  return {0, 0, static_cast<float>(size.width), static_cast<float>(size.height)};
}

void drawInto(Scene& scene, const Values& viewport) {
  const glm::dvec2 whole(scene.image.size.width, scene.image.size.height);
  const glm::dvec2 size(viewport[2], viewport[3]);
  movePicture(scene, size / whole, glm::dvec2(viewport[0], viewport[1]) + (size - whole) / 2.0);
}

// Left, top, width and height. Hypothesis::window() keeps the triangles inside it.
Numbers rectangle(std::string_view key, Method method, void (*write)(Scene&, const Values&)) {
  return {.keys = {key},
          .width = 4,
          .access = Access<Scene>{wholePicture, write},
          .kind = Kind::Amount,
          .method = method,
          .complete =
              [](Values& found, const Values&) {
                found[2] = std::max(found[2], 0.5F);
                found[3] = std::max(found[3], 0.5F);
              },
          .audited = 0.75F};
}

}  // namespace

Numbers clearColor(std::size_t channels) {
  const Access<ImageSettings> access{[](const ImageSettings& image) {
                                       return valuesOf(image.background,
                                                       {image.background.a, 0, 0});
                                     },
                                     [](ImageSettings& image, const Values& found) {
                                       image.background = {found[0], found[1], found[2], found[3]};
                                     }};
  return {.keys = {"image.background"},
          .width = channels,
          .access = access,
          .kind = Kind::Place,
          .method = Method::ClearColor,
          .audited = 0.1F};
}

// The lists are laid out by hand, an entry to a paragraph.
// clang-format off
// NOLINTBEGIN(readability-function-size)

Entries wrongLighting() {
  constexpr std::string_view kCheckValue = "check the value that is bound, and any factor on it";
  return {
    {{"shininess-differs", "the shininess is not the scene's",
      kCheckValue, "float s = pow(max(cosine, 0.0), shininess);"},
     {{.fitted = Numbers{.keys = {"shininess"}, .width = 1, .access = kNumber<&Finish::shininess>,
                         .term = "specular-differs", .audited = 1.125F}}}},

    {{"diffuse-differs", "the diffuse colour is not the scene's",
      kCheckValue, "color += lightColor * diffuse * d;"},
     {{.fitted = Numbers{.keys = {"diffuse"}, .access = kColor<&Finish::diffuse>,
                         .term = "diffuse-differs", .audited = 0.98F}}}},

    {{"specular-differs", "the specular colour is not the scene's",
      kCheckValue, "color += lightColor * specular * s;"},
     {{.fitted = Numbers{.keys = {"specular"}, .access = kColor<&Finish::specular>,
                         .term = "specular-differs", .audited = 0.9F}}}},

    {{"emissive-differs", "the emissive colour is not the scene's",
      "check the value that is bound, and add it once, not for each light",
      "vec3 color = emissive + materialAmbient * sceneAmbient;"},
     {{.fitted = Numbers{.keys = {"emissive"}, .access = kColor<&Finish::emissive>,
                         .term = "emissive-differs", .audited = 1.25F}}}},

    {{"ambient-differs", "the ambient term is not the scene's",
      "check both of its colours, and add it once, not for each light",
      "vec3 color = emissive + materialAmbient * sceneAmbient;"},
     {{.fitted = Numbers{.keys = {"ambient"}, .access = kColor<&Finish::ambient>,
                         .term = "ambient-differs", .audited = 1.25F}}}},

    {{"material-color-differs", "a surface's colour, ambient and diffuse, is not the scene's",
      "check which material is bound for the draw, and that its colour is in linear light",
      "bindMaterial(object.material);  // before each draw"},
     {{.fitted = Numbers{.keys = {"diffuse", "ambient"}, .access = kDiffuseAndAmbient,
                         .complete = keepAmbientInProportion,
                         .term = "material-color-differs", .audited = 0.9F}},
      {.fitted = Numbers{.keys = {"diffuse", "ambient"}, .fitted = 6, .access = kDiffuseAndAmbient,
                         .term = "diffuse-differs"}}}},

    {{"light-color-differs", "a light's colour is not the scene's",
      kCheckValue, "color += lightColor * (diffuse * d + specular * s);"},
     {{.fitted = Numbers{.keys = {"color"}, .access = kLightColor,
                         .term = "light-color-differs", .audited = 0.98F}}}},

    {{"light-moved", "a light is not where the scene puts it",
      "check the value that is bound, and its offset in the uniform block",
      "vec4 lightPosition;  // a vec3 takes 16 bytes in std140"},
     {{.fitted = Numbers{.keys = {"position"}, .access = kLightPlace, .kind = Kind::Place,
                         .term = "light-color-differs", .audited = 0.15F}}}},

    {{"attenuation-differs", "a light does not fade with distance as the scene says",
      "check the order of the terms: constant, linear, quadratic",
      "float fade = 1.0 / (a.x + a.y * r + a.z * r * r);"},
     {{.appliesTo = [](const Scene& scene) {
         return !std::ranges::all_of(scene.lights, isDirectional); },
       .fitted = Numbers{.keys = {"attenuation"}, .access = kAttenuation, .kind = Kind::Amount,
                         .complete = keepOnlyIfStated, .term = "light-color-differs",
                         .audited = 1.1F}}}},

    {{"spot-angles-differ", "a spot light's cones are not the scene's",
      "measure both angles from the axis, and take their cosines in radians",
      "float spot = smoothstep(cos(radians(outer)), cos(radians(inner)), dot(-L, axis));"},
     {{.appliesTo = hasSpot,
       .fitted = Numbers{.keys = {"outer_angle", "inner_angle"}, .width = 1, .fitted = 2,
                         .access = kSpotAngles, .kind = Kind::Amount, .complete = keepConesNested,
                         .term = "light-color-differs", .audited = 0.8F}}}},

    {{"mip-bias", "a texture is read from mip levels that are too coarse, or too fine",
      "take the bias off the sampler and the lookup", "sampler.mipLodBias = 0.0f;"},
     {{.concerns = [](const Object& object) {
         return object.material.texture && object.material.texture->filter == Filter::Trilinear; },
       .fitted = Numbers{.keys = {"texture.mip_bias"}, .width = 1,
                         .access = kNumber<&Finish::mipBias>, .kind = Kind::Place,
                         .method = Method::MipBias, .audited = 1}}}},
  };
}

Entries wrongPlaces() {
  return {
    {{"object-moved", "an object is not where the scene puts it",
      "check the world matrix that is bound for its draw, and the order of its factors",
      "world = translation * rotation * scale;"},
     {{.concerns = [](const Object&) { return true; },
       .fitted = Numbers{.keys = {"translate"}, .access = kTranslation, .kind = Kind::Place,
                         .method = Method::Move, .audited = 0.15F}}}},

    {{"picture-shifted", "the whole picture is shifted, by some pixels right and down",
      "turn off the jitter of temporal antialiasing, and check the projection's centre",
      "projection = unjitteredProjection;"},
     {{.fitted = Numbers{.keys = {"shift"}, .width = 2, .access = kShift, .kind = Kind::Place,
                         .method = Method::Shift, .audited = 0.25F}}}},

    {{"aspect-differs", "the projection's aspect ratio is not the picture's, so it is stretched",
      "divide the target's width by its height as floats, and again when it is resized",
      "float aspect = float(width) / float(height);"},
     {{.fitted = aspectRatio<true>()}, {.fitted = aspectRatio<false>()}}},

    {{"viewport-differs", "the viewport (left, top, width, height) is not the whole target",
      "set it from the target's size in pixels, not the window's, and again when that changes",
      "glViewport(0, 0, framebufferWidth, framebufferHeight);"},
     {{.fitted = rectangle("viewport", Method::Viewport, drawInto)}}},

    {{"scissor-differs", "nothing is drawn outside a rectangle (left, top, width, height)",
      "turn the scissor test off, or give it the whole target",
      "glDisable(GL_SCISSOR_TEST);  // Vulkan: scissor = {{0, 0}, extent}"},
     {{.fitted = rectangle("scissor", Method::Scissor, [](Scene&, const Values&) {})}}},
  };
}

// NOLINTEND(readability-function-size)
// clang-format on

}  // namespace goldrast
