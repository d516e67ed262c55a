// Mistakes in the draws, the pipeline's state, the samplers and the target.
#include <fmt/core.h>

#include <algorithm>
#include <glm/matrix.hpp>

#include "diagnose/catalogue/entries.hpp"
#include "goldrast/names.hpp"
#include "pass/api_rules.hpp"
#include "picture/rows.hpp"

namespace goldrast {
namespace {

bool hasObjects(const Scene& scene) { return !scene.objects.empty(); }

void lightPerVertex(Uniforms& u, const Stated& /*stated*/) {
  if (u.material.shading == Shading::Pixel) u.material.shading = Shading::Vertex;
}

template <int Sign>
Change movedPixelCentre() {
  static constexpr auto kCentreOf = [](const Scene& scene) {
    return std::clamp(rulesOf(scene).pixelCentre + 0.5F * Sign, 0.0F, 1.0F);
  };
  return {.geometry = [](Scene& scene) { scene.conventions.pixelCenter = kCentreOf(scene); },
          .edit =
              [](const Scene& scene) {
                return fmt::format(R"("conventions": {{ "pixel_center": {} }})", kCentreOf(scene));
              }};
}

void swapCulling(Scene& scene) {
  for (Object& object : scene.objects) {
    if (object.cull != Cull::None)
      object.cull = object.cull == Cull::Back ? Cull::Front : Cull::Back;
  }
}

// The translation lands in the last row, and makes the matrix a projection.
void transposeWorlds(Scene& scene) {
  for (Object& object : scene.objects) object.world = glm::transpose(object.world);
}

// For a shader that goes on with the position's x, y and z alone.
void transposeWorldsDroppingW(Scene& scene) {
  for (Object& object : scene.objects) object.world = glm::transpose(glm::mat3(object.world));
}

// For a normal matrix that is passed by itself, and so is not transposed with the world matrix.
void keepNormalMatrix(Uniforms& u, const Stated& /*stated*/) {
  u.normalMatrix = glm::transpose(u.normalMatrix);
}

void remakeAsLinear(Uniforms& u, const Stated& stated) {
  u.texelEncoding = Encoding::Linear;
  if (u.texels != nullptr)
    u.texels = &MipChain::of(u.texture->image, Encoding::Linear, stated.choices.mipLevels);
}

template <Filter Used>
Change filtering() {
  return {.concerns =
              [](const Object& object) {
                return object.material.texture && object.material.texture->filter != Used;
              },
          .sampler = [](TextureMap& map) { map.filter = Used; }};
}

template <Wrap U, Wrap V>
Change wrapping() {
  return {.concerns =
              [](const Object& object) {
                const std::optional<TextureMap>& map = object.material.texture;
                return map && (map->wrapU != U || map->wrapV != V);
              },
          .sampler =
              [](TextureMap& map) {
                map.wrapU = U;
                map.wrapV = V;
              }};
}

void encodeAgain(Uniforms& u, const Stated& stated) {
  const Scene& scene = stated.scene;
  const bool encodes = scene.image.encoding == Encoding::Srgb || scene.conventions.shaderGamma != 1;
  u.inverseGamma = Exponent(u.inverseGamma.value / (encodes ? 2.2F : 2.2F * 2.2F));
}

template <int Tenths>
Change shaderGamma() {
  constexpr float kGamma = Tenths / 10.0F;
  return {.uniforms = [](Uniforms& u, const Stated&) { u.inverseGamma = Exponent(1 / kGamma); },
          .edit =
              [](const Scene&) {
                return fmt::format(R"("conventions": {{ "shader_gamma": {} }})", float{kGamma});
              }};
}

Encoding otherEncoding(const ImageSettings& image) {
  return image.encoding == Encoding::Srgb ? Encoding::Linear : Encoding::Srgb;
}

std::string otherEncodingEdit(const Scene& scene) {
  return fmt::format(R"("image": {{ "encoding": "{}" }})", nameOf(otherEncoding(scene.image)));
}

void swapRedAndBlue(Capture& frame) {
  for (Rgba8& pixel : frame.image.pixels) std::swap(pixel.r, pixel.b);
  for (glm::vec4& pixel : frame.floats) std::swap(pixel.r, pixel.b);
}

void turnUpsideDown(Capture& frame) {
  reverseRows(std::span(frame.image.pixels), frame.image.width);
  reverseRows(std::span(frame.floats), frame.image.width);
}

// Vulkan engines flip y in the projection, and then give the scene that same matrix.
std::string uprightProjectionEdit(const Scene& scene) {
  return cameraMatrices(scene).projection[1].y < 0
             ? R"(a "projection" with +y up: without Vulkan's minus sign at index 5)"
             : "";
}

}  // namespace

// The lists are laid out by hand, an entry to a paragraph.
// clang-format off
// NOLINTBEGIN(readability-function-size)

Entries missingThings() {
  return {
    {{"nothing-drawn", "the frame is one flat colour, with no object in it",
      "check that the draws are submitted, land in the view and the depth range, and finish before "
      "the frame is read",
      "assert(glGetError() == GL_NO_ERROR);  // or turn on the validation layers"},
     {{.appliesTo = hasObjects, .dropsObjects = true},
      {.appliesTo = hasObjects, .dropsObjects = true, .fitted = clearColor(3)}}},

    {{"object-missing", "an object is not in the frame",
      "check that its draw is submitted, and its matrix, its buffers and its culling",
      "for (const Object& object : objects) draw(object);"},
     {{.concerns = [](const Object&) { return true; }, .dropsObjects = true}}},
  };
}

Entries pipelineMistakes() {
  return {
    {{"lit-per-vertex", "the vertices are lit, and their colours interpolated",
      "move the lighting to the pixel shader",
      "outColor = light(P, normalize(interpolatedNormal));"},
     {{.uniforms = lightPerVertex,
       .edit = [](const Scene&) -> std::string {
         return R"("shading": "vertex" in each material)"; }}}},

    {{"affine-interpolation", "varyings are interpolated without perspective",
      "remove noperspective, and leave the divide by w to the GPU",
      "gl_Position = viewProjection * P;"},
     {{.interpolation = Interpolation::Affine}}},

    {{"half-pixel-offset",
      "the geometry lies half a pixel off, as between Direct3D 9 and later APIs",
      "correct for Direct3D 9's pixel centre on Direct3D 9 alone",
      "position.xy += float2(-1, 1) / viewportSize * position.w;  // Direct3D 9 only"},
     {movedPixelCentre<-1>(), movedPixelCentre<1>(),
      {.geometry = [](Scene& scene) { movePicture(scene, {1, 1}, {0.5, -0.5}); }},
      {.geometry = [](Scene& scene) { movePicture(scene, {1, 1}, {-0.5, 0.5}); }}}},

    {{"winding-reversed", "front faces are culled, and back faces drawn",
      "swap the winding that counts as the front",
      "glFrontFace(GL_CCW);  // Direct3D: FrontCounterClockwise = TRUE"},
     {{.geometry = swapCulling}}},

    {{"depth-test-off", "there is no depth test, so later triangles cover nearer ones",
      "attach a depth buffer, and turn its test and its writes on", "glEnable(GL_DEPTH_TEST);"},
     {{.geometry = [](Scene& scene) { scene.depthTest = DepthTest::Off; },
       .edit = [](const Scene&) -> std::string { return R"("depth_test": "off")"; }}}},

    {{"msaa-off", "each pixel has one sample, so edges are not smoothed",
      "give the target and the pipeline the scene's count of samples, and resolve them",
      "multisample.rasterizationSamples = VK_SAMPLE_COUNT_4_BIT;  // glEnable(GL_MULTISAMPLE)"},
     {{.appliesTo = [](const Scene& scene) { return scene.image.samples > 1; },
       .geometry = [](Scene& scene) { scene.image.samples = 1; },
       .target = [](ImageSettings& image) { image.samples = 1; },
       .edit = [](const Scene&) -> std::string { return R"("image": { "samples": 1 })"; }}}},

    {{"fov-horizontal", "the field of view is taken as horizontal",
      "take it as vertical", "projection = perspective(fovY, width / height, near, far);"},
     {{.appliesTo = [](const Scene& scene) { return cameraMatrices(scene).perspective; },
       .geometry = [](Scene& scene) { movePicture(scene, glm::dvec2(aspectOf(scene))); }}}},

    {{"opengl-depth-range",
      "the projection is OpenGL's, with depth from -1 to 1, so what is near is cut away",
      "build it for depth from 0 to 1", "#define GLM_FORCE_DEPTH_ZERO_TO_ONE"},
     {{.appliesTo = [](const Scene& scene) { return scene.api != Api::OpenGL; },
       .geometry = [](Scene& scene) {
         changeClipSpace(scene, depthRangeChange(scene.api, Api::OpenGL)); }}}},

    {{"world-transposed", "the world matrix is transposed",
      "swap the order of the product, or the matrix's packing",
      "vec4 P = world * vec4(position, 1.0);  // HLSL rows: mul(position, world)"},
     {{.geometry = transposeWorlds},
      {.geometry = transposeWorlds, .uniforms = keepNormalMatrix},
      {.geometry = transposeWorldsDroppingW},
      {.geometry = transposeWorldsDroppingW, .uniforms = keepNormalMatrix}}},
  };
}

Entries textureMistakes() {
  using enum Wrap;
  return {
    {{"texture-v-flipped", "the texture is upside down",
      "flip v or the image's rows, but not both; v = 0 is the top row of the file",
      "vec4 texel = texture(image, vec2(uv.x, 1.0 - uv.y));"},
     {{.texcoord = [](glm::vec2 uv) { return glm::vec2(uv.x, 1 - uv.y); }}}},

    {{"srgb-decode-missing", "an sRGB texture is read as if it were linear",
      "give it an sRGB format",
      "glTexStorage2D(GL_TEXTURE_2D, levels, GL_SRGB8_ALPHA8, width, height);"},
     {{.uniforms = remakeAsLinear,
       .edit = [](const Scene&) -> std::string {
         return R"("encoding": "linear" in each texture)"; }},
      // Mip levels that are loaded ready made stay as they are.
      {.uniforms = [](Uniforms& u, const Stated&) { u.texelEncoding = Encoding::Linear; }}}},

    {{"texture-filter-differs", "a texture's filter is not the scene's",
      "set the sampler's filters, and check that it may use the mip levels",
      "glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);"},
     {filtering<Filter::Nearest>(), filtering<Filter::Bilinear>(), filtering<Filter::Trilinear>()}},

    {{"texture-wrap-differs", "a texture does not wrap as the scene says",
      "set the sampler's address mode for both u and v",
      "sampler.addressModeU = sampler.addressModeV = VK_SAMPLER_ADDRESS_MODE_REPEAT;"},
     {wrapping<Clamp, Clamp>(), wrapping<Repeat, Repeat>(), wrapping<Mirror, Mirror>(),
      wrapping<Clamp, Repeat>(), wrapping<Repeat, Clamp>(), wrapping<Mirror, Repeat>(),
      wrapping<Repeat, Mirror>(), wrapping<Clamp, Mirror>(), wrapping<Mirror, Clamp>()}},
  };
}

Entries outputMistakes() {
  return {
    {{"gamma-applied-twice", "the colour is encoded for a screen twice, so it is washed out",
      "encode at most once, in the shader or in an sRGB target",
      "outColor = vec4(color, alpha);  // and GL_SRGB8_ALPHA8"},
     {{.uniforms = encodeAgain}}},

    {{"gamma-applied", "the shader encodes its colour for a screen",
      "write linear light, and leave encoding to an sRGB target",
      "outColor = vec4(color, alpha);  // no pow(color, 1.0 / 2.2)"},
     {shaderGamma<22>(), shaderGamma<20>(), {.step = WrongStep::OutputAsSrgb}}},

    {{"gamma-missing", "the shader writes linear light, but the scene says that it applies gamma",
      "encode the colour last", "outColor = vec4(pow(color, vec3(1.0 / gamma)), alpha);"},
     {shaderGamma<10>()}},

    {{"srgb-mismatch", "the target is sRGB where the scene says linear, or the reverse",
      "change the target's format",
      "VK_FORMAT_R8G8B8A8_UNORM for linear, VK_FORMAT_R8G8B8A8_SRGB for srgb"},
     {{.target = [](ImageSettings& image) { image.encoding = otherEncoding(image); },
       .edit = otherEncodingEdit}}},

    {{"red-blue-swapped", "the shader writes blue for red, and red for blue",
      "write RGB, whatever the target's format", "outColor = vec4(color.rgb, alpha);"},
     {{.step = WrongStep::OutputAsBgr}}},

    {{"frame-read-as-bgra", "red and blue are swapped in the whole frame, the background too",
      "read the frame back in its target's order",
      "glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);"},
     {{.picture = swapRedAndBlue}}},

    {{"y-flipped", "the picture is upside down",
      "save OpenGL's rows in reverse, or give Vulkan a negative viewport height",
      "viewport.y = height; viewport.height = -height;"},
     {{.picture = turnUpsideDown, .edit = uprightProjectionEdit},
      // Flipped before it is drawn, the picture keeps the API's tie rule and sample pattern.
      {.geometry = [](Scene& scene) { movePicture(scene, {1, -1}); swapCulling(scene); },
       .edit = uprightProjectionEdit}}},

    {{"background-differs", "the clear colour is not the scene's",
      "clear to image.background, which is in linear light",
      "glClearColor(background.r, background.g, background.b, background.a);"},
     {{.appliesTo = [](const Scene& scene) { return !scene.image.alpha; }, .fitted = clearColor(3)},
      {.appliesTo = [](const Scene& scene) { return scene.image.alpha; },
       .fitted = clearColor(4)}}},
  };
}

// NOLINTEND(readability-function-size)
// clang-format on

}  // namespace goldrast
