// The catalogue of mistakes. Compiled once for each back end.
//
// An entry is advice, and the ways of making the mistake. A new one also needs a Mesa frame in
// tests/gpu/mistakes_test.cpp, and ./run docs adds it to docs/mistakes.md.
#include "diagnose/catalogue.hpp"

#include "diagnose/changes.hpp"
#include "diagnose/mistaken_steps.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE::mistaken {
namespace {

struct Way {
  Change change{};
  StepChange steps{};
};

struct Entry {
  Advice advice;
  std::vector<Way> ways;
};

using Entries = std::vector<Entry>;

V3 toLight(const Light& light, const V3& P) {
  const auto* const lamp = std::get_if<PointLight>(&light);
  return lamp != nullptr ? vec3<T>(lamp->position) - P
                         : vec3<T>(std::get<DirectionalLight>(light).toLight);
}

V3 origin() { return vec3<T>(glm::vec3(0)); }

// Shaders have separate code for each kind of light, so a mistake may be in only one.
enum class Lights { All, Directional, Point };

template <Lights Which>
Incoming<T> unnormalized(const Incoming<T>& in, const Light& light, const At& at) {
  const bool hasIt = Which == Lights::All || isDirectional(light) == (Which == Lights::Directional);
  return {hasIt ? toLight(light, at.P) : in.L, in.fade, in.color};
}

Incoming<T> reversedIfPoint(const Incoming<T>& in, const Light& light, const At& /*at*/) {
  return {isDirectional(light) ? in.L : -in.L, in.fade, in.color};
}

// For a highlight whose cosine is rounded to a multiple of 2^-Bits, or cut down to one.
template <int Bits, bool Cut = false>
T coarseHighlight(const T& /*s*/, const Uniforms& u, const T& cosine) {
  const auto coarse = [](const Float& x) GOLDRAST_INLINE_LAMBDA {
    return round(fms(x, Float(1 << Bits), Float(Cut ? 0.49999F : 0))) / Float(1 << Bits);
  };
  return PlainSteps().highlight(
      u,
      undefinedUnless(cosine.isDefined(), T::between(coarse(cosine.low()), coarse(cosine.high()))));
}

T toSrgb(const T& linear) {
  T curve = fms(T(1.055F), pow(max(linear, T(0)), Exponent(1 / 2.4F)), T(0.055F));
  return select(linear > T(0.0031308F), curve, linear * T(12.92F));
}

template <bool Renormalized>
StepChange directionsPerVertex() {
  return {
      .view =
          [](const V3& V, const At& at) {
            if (at.corners == nullptr) return V;
            V3 blend =
                at.corners->interpolate([&](const V3& P) { return PlainSteps().view(at.u, P); });
            return Renormalized ? normalize(blend) : blend;
          },
      .light =
          [](const Incoming<T>& in, const Light& light, const At& at) {
            if (at.corners == nullptr) return in;
            V3 blend =
                at.corners->interpolate([&](const V3& P) { return normalize(toLight(light, P)); });
            return Incoming<T>{Renormalized ? normalize(blend) : blend, in.fade, in.color};
          },
      .readsCorners = true};
}

// The lists are laid out by hand, an entry to a paragraph.
// clang-format off
// NOLINTBEGIN(readability-function-size)

Entries normals() {
  return {
    {{"normal-not-renormalized", "the interpolated normal is not normalised again",
      "add normalize() in the pixel shader", "vec3 N = normalize(interpolatedNormal);"},
     {{.steps = {.normal = [](const V3&, const V3& interpolated) { return interpolated; }}},
      {.steps = {.normal = [](const V3&, const V3& interpolated) { return interpolated; }, .reflection = [](const V3& R) { return normalize(R); }}}}},

    {{"vertex-normal-not-normalized",
      "normals are interpolated at the lengths that the normal matrix gives them",
      "normalise in the vertex shader too", "outNormal = normalize(normalMatrix * normal);"},
     {{{.uniforms = [](Uniforms& u, const Stated&) { u.normalMatrix = glm::transpose(glm::inverse(glm::mat3(u.world))); }},
       {.worldNormal = [](const V3&, const Uniforms& u, const V3& normal) { return transformVector(u.normalMatrix, normal); }}}}},

    {{"normal-matrix-missing", "the normal goes through the world matrix, which skews it under uneven scale",
      "use the inverse transpose", "vec3 N = normalize(transpose(inverse(mat3(world))) * normal);"},
     {{{.uniforms = [](Uniforms& u, const Stated&) { u.normalMatrix = u.world; }}}}},

    {{"normal-not-transformed", "the normal stays in object space",
      "take it to world space", "vec3 N = normalize(normalMatrix * normal);"},
     {{{.uniforms = [](Uniforms& u, const Stated&) { u.normalMatrix = glm::mat3(1); }}}}},

    {{"normal-translated", "the normal goes through the world matrix with w = 1, so it is moved like a point",
      "use the 3x3 normal matrix, or w = 0", "vec3 N = normalize(mat3(normalMatrix) * normal);"},
     {{.steps = {.worldNormal = [](const V3&, const Uniforms& u, const V3& normal) { return normalize(transformPoint(u.world, normal).xyz()); }}},
      {.steps = {.worldNormal = [](const V3&, const Uniforms& u, const V3& normal) { return transformPoint(u.world, normal).xyz(); }}}}},

    {{"normal-in-view-space", "the normal is in view space, but the light and the eye are in world space",
      "build the normal matrix from the world matrix alone", "mat3 normalMatrix = transpose(inverse(mat3(world)));"},
     {{{.uniforms = [](Uniforms& u, const Stated& stated) { u.normalMatrix = normalMatrixOf(stated.camera.view) * u.normalMatrix; }}}}},

    {{"normal-reversed", "the normal points into the surface",
      "remove the minus sign, or swap the order of the cross product", "vec3 N = normalize(cross(b - a, c - a));"},
     {{.steps = {.worldNormal = [](const V3& N, const Uniforms&, const V3&) { return -N; }}}}},
  };
}

Entries terms() {
  return {
    {{"specular-missing", "there is no highlight",
      "add the specular term, and check that its colour is bound", "color += lightColor * specular * s;"},
     {{{.uniforms = [](Uniforms& u, const Stated&) { u.material.specular = Color(0); }}}}},

    {{"ambient-missing", "there is no ambient light",
      "add the ambient term, and check that its colours are bound", "color += materialAmbient * sceneAmbient;"},
     {{{.uniforms = [](Uniforms& u, const Stated&) { u.sceneAmbient = Color(0); },
        .edit = [](const Scene&) -> std::string { return R"("ambient": [0, 0, 0])"; }}}}},

    {{"emissive-missing", "the surface gives no light of its own",
      "add the emissive colour, and check that it is bound", "color += emissive;"},
     {{{.uniforms = [](Uniforms& u, const Stated&) { u.material.emissive = Color(0); }}}}},

    {{"attenuation-missing", "lights do not fade with distance",
      "divide by the attenuation", "float fade = 1.0 / (a.x + a.y * r + a.z * r * r);"},
     {{{.light = [](Light& light, const Stated&) { if (!isDirectional(light)) std::get<PointLight>(light).attenuation = {1, 0, 0}; }}}}},

    {{"specular-not-gated", "a light behind the surface still makes a highlight",
      "keep the highlight only where N.L > 0", "float s = dot(N, L) > 0.0 ? pow(max(cosine, 0.0), shininess) : 0.0;"},
     {{{.uniforms = [](Uniforms& u, const Stated&) { u.gate = SpecularGate::None; },
        .edit = [](const Scene&) -> std::string { return R"("conventions": { "specular_gate": "none" })"; }}}}},

    {{"diffuse-not-clamped", "a light behind the surface takes light away",
      "clamp N.L at zero", "float d = max(dot(N, L), 0.0);"},
     {{.steps = {.diffuse = [](const T&, const T& NdotL) { return NdotL; }}}}},

    {{"specular-model-swapped", "the highlight is Phong's where the scene says Blinn-Phong, or the reverse",
      "use N.H for blinn-phong, and R.V for phong", "float cosine = blinn ? dot(N, normalize(L + V)) : dot(reflect(-L, N), V);"},
     {{{.uniforms = [](Uniforms& u, const Stated&) { u.material.model = otherModel(u.material.model); },
        .edit = [](const Scene&) -> std::string { return R"("model": "phong" for "blinn-phong", or the reverse, in each material)"; }}}}},

    {{"specular-tinted", "the highlight is multiplied by the diffuse colour",
      "add the highlight after applying the surface's colour", "color += lightColor * (diffuse * d + specular * s);"},
     {{{.uniforms = [](Uniforms& u, const Stated&) { u.material.specular *= u.material.diffuse; }}}}},

    {{"half-precision", "the highlight's cosine has only 10 or 11 bits, so the highlight has bands",
      "work it out in 32-bit floats", "precision highp float;"},
     {{.steps = {.highlight = coarseHighlight<10>}},
      {.steps = {.highlight = coarseHighlight<11>}},
      {.steps = {.highlight = coarseHighlight<11, true>}}}},
  };
}

// Those that work a vector out afresh come before those that turn it round.
Entries directions() {
  return {
    {{"light-and-view-per-vertex", "L and V are normalised at the vertices and then interpolated, so they point astray inside large triangles",
      "interpolate the position, and work them out in the pixel shader", "vec3 L = normalize(lightPosition - P), V = normalize(eye - P);"},
     {{.steps = directionsPerVertex<true>()}, {.steps = directionsPerVertex<false>()}}},

    {{"light-not-normalized", "the vector to the light is used at its own length",
      "normalise it", "vec3 L = normalize(toLight);"},
     {{.steps = {.light = unnormalized<Lights::All>}}, {.steps = {.light = unnormalized<Lights::Directional>}}, {.steps = {.light = unnormalized<Lights::Point>}}}},

    {{"point-light-as-directional", "a point light's position is used as a direction",
      "subtract the surface's position", "vec3 L = normalize(lightPosition - P);"},
     {{.steps = {.light = [](const Incoming<T>& in, const Light& light, const At&) { return Incoming<T>{normalize(toLight(light, origin())), in.fade, in.color}; }}},
      {.steps = {.light = [](const Incoming<T>&, const Light& light, const At&) { return PlainSteps().light(light, origin()); }}},
      {{.light = [](Light& light, const Stated&) { light = asDirectional(light); }}}}},

    {{"light-in-view-space", "the light is in view space, but the surface is in world space",
      "pass the light without the view matrix", "vec3 L = normalize(worldLightPosition - worldPosition);"},
     {{{.light = [](Light& light, const Stated& stated) { transform(light, stated.camera.view); }}},
      {{.light = [](Light& light, const Stated& stated) { if (!isDirectional(light)) transform(light, stated.camera.view); }}}}},

    {{"light-reversed", "L points from the light to the surface",
      "make it point at the light", "vec3 L = normalize(lightPosition - P);  // or -direction"},
     {{{.light = reverseIfDirectional}, {.light = reversedIfPoint}}, {{.light = reverseIfDirectional}}, {.steps = {.light = reversedIfPoint}}}},

    {{"view-not-normalized", "the vector to the eye is used at its own length",
      "normalise it", "vec3 V = normalize(eye - P);"},
     {{.steps = {.view = [](const V3&, const At& at) { return vec3<T>(at.u.eye) - at.P; }}}}},

    {{"eye-at-origin", "the eye is taken to be at the world's origin",
      "pass the camera's position, and check that it is bound", "vec3 V = normalize(eye - P);"},
     {{{.uniforms = [](Uniforms& u, const Stated&) { u.eye = glm::vec3(0); }}}}},

    {{"view-reversed", "V points from the eye to the surface",
      "make it point at the eye", "vec3 V = normalize(eye - P);"},
     {{.steps = {.view = [](const V3& V, const At&) { return -V; }}}}},

    {{"reflection-reversed", "R points into the surface",
      "give reflect() the direction in which the light travels", "vec3 R = reflect(-L, N);"},
     {{.steps = {.reflection = [](const V3& R) { return -R; }}}}},

    {{"half-vector-not-normalized", "the half vector is used at its own length",
      "normalise it", "vec3 H = normalize(L + V);"},
     {{.steps = {.halfVector = [](const V3&, const V3& L, const V3& V) { return (L + V) * T(0.5F); }}},
      {.steps = {.halfVector = [](const V3&, const V3& L, const V3& V) { return L + V; }}}}},
  };
}

Entries pipeline() {
  return {
    {{"lit-per-vertex", "the vertices are lit, and their colours interpolated",
      "move the lighting to the pixel shader", "outColor = light(P, normalize(interpolatedNormal));"},
     {{{.uniforms = [](Uniforms& u, const Stated&) { if (u.material.shading == Shading::Pixel) u.material.shading = Shading::Vertex; },
        .edit = [](const Scene&) -> std::string { return R"("shading": "vertex" in each material)"; }}}}},

    {{"affine-interpolation", "varyings are interpolated without perspective",
      "remove noperspective, and leave the divide by w to the GPU", "gl_Position = viewProjection * P;"},
     {{{.interpolation = Interpolation::Affine}}}},

    {{"half-pixel-offset", "the geometry lies half a pixel off, as between Direct3D 9 and later APIs",
      "correct for Direct3D 9's pixel centre on Direct3D 9 alone", "position.xy += float2(-1, 1) / viewportSize * position.w;  // Direct3D 9 only"},
     {{{.geometry = [](Scene& scene) { scene.conventions.pixelCenter = shiftedCentre(scene, -0.5F); },
        .edit = [](const Scene& scene) { return pixelCentreEdit(shiftedCentre(scene, -0.5F)); }}},
      {{.geometry = [](Scene& scene) { scene.conventions.pixelCenter = shiftedCentre(scene, 0.5F); },
        .edit = [](const Scene& scene) { return pixelCentreEdit(shiftedCentre(scene, 0.5F)); }}},
      {{.geometry = [](Scene& scene) { shiftRightAndUp(scene, 0.5); }}},
      {{.geometry = [](Scene& scene) { shiftRightAndUp(scene, -0.5); }}}}},

    {{"winding-reversed", "front faces are culled, and back faces drawn",
      "swap the winding that counts as the front", "glFrontFace(GL_CCW);  // Direct3D: FrontCounterClockwise = TRUE"},
     {{{.geometry = swapCulling}}}},

    {{"depth-test-off", "there is no depth test, so later triangles cover nearer ones",
      "attach a depth buffer, and turn its test and its writes on", "glEnable(GL_DEPTH_TEST);"},
     {{{.geometry = [](Scene& scene) { scene.depthTest = DepthTest::Off; },
        .edit = [](const Scene&) -> std::string { return R"("depth_test": "off")"; }}}}},

    {{"fov-horizontal", "the field of view is taken as horizontal",
      "take it as vertical", "projection = perspective(fovY, width / height, near, far);"},
     {{{.appliesTo = [](const Scene& scene) { return cameraMatrices(scene).perspective; },
        .geometry = [](Scene& scene) { scaleClipSpace(scene, glm::dvec2(aspectOf(scene))); }}}}},

    {{"opengl-depth-range", "the projection is OpenGL's, with depth from -1 to 1, so what is near is cut away",
      "build it for depth from 0 to 1", "#define GLM_FORCE_DEPTH_ZERO_TO_ONE"},
     {{{.appliesTo = [](const Scene& scene) { return scene.api != Api::OpenGL; },
        .geometry = [](Scene& scene) { changeClipSpace(scene, depthRangeChange(scene.api, Api::OpenGL)); }}}}},

    {{"world-transposed", "the world matrix is transposed",
      "swap the order of the product, or the matrix's packing", "vec4 P = world * vec4(position, 1.0);  // HLSL rows: mul(position, world)"},
     {{{.geometry = transposeWorlds}},
      {{.geometry = transposeWorlds, .uniforms = keepNormalMatrix}},
      {{.geometry = transposeWorldsDroppingW}},
      {{.geometry = transposeWorldsDroppingW, .uniforms = keepNormalMatrix}}}},
  };
}

Entries textures() {
  return {
    {{"texture-v-flipped", "the texture is upside down",
      "flip v or the image's rows, but not both; v = 0 is the top row of the file", "vec4 texel = texture(image, vec2(uv.x, 1.0 - uv.y));"},
     {{{.texcoord = [](glm::vec2 uv) { return glm::vec2(uv.x, 1 - uv.y); }}}}},

    {{"srgb-decode-missing", "an sRGB texture is read as if it were linear",
      "give it an sRGB format", "glTexStorage2D(GL_TEXTURE_2D, levels, GL_SRGB8_ALPHA8, width, height);"},
     {{{.uniforms = [](Uniforms& u, const Stated&) { remakeAsLinear(u); },
        .edit = [](const Scene&) -> std::string { return R"("encoding": "linear" in each texture)"; }}},
      // Mip levels that are loaded ready made stay as they are.
      {{.uniforms = [](Uniforms& u, const Stated&) { u.texelEncoding = Encoding::Linear; }}}}},
  };
}

Entries output() {
  return {
    {{"gamma-applied-twice", "the colour is encoded for a screen twice, so it is washed out",
      "encode at most once, in the shader or in an sRGB target", "outColor = vec4(color, alpha);  // and GL_SRGB8_ALPHA8"},
     {{{.uniforms = [](Uniforms& u, const Stated& stated) { u.inverseGamma = Exponent(u.inverseGamma.value / (encodes(stated.scene) ? 2.2F : 2.2F * 2.2F)); }}}}},

    {{"gamma-applied", "the shader encodes its colour for a screen",
      "write linear light, and leave encoding to an sRGB target", "outColor = vec4(color, alpha);  // no pow(color, 1.0 / 2.2)"},
     {{{.uniforms = [](Uniforms& u, const Stated&) { u.inverseGamma = Exponent(1 / 2.2F); },
        .edit = [](const Scene&) -> std::string { return R"("conventions": { "shader_gamma": 2.2 })"; }}},
      {{.uniforms = [](Uniforms& u, const Stated&) { u.inverseGamma = Exponent(0.5F); },
        .edit = [](const Scene&) -> std::string { return R"("conventions": { "shader_gamma": 2 })"; }}},
      {.steps = {.output = [](const V4& c) { return V4{toSrgb(c.x), toSrgb(c.y), toSrgb(c.z), c.w}; }}}}},

    {{"gamma-missing", "the shader writes linear light, but the scene says that it applies gamma",
      "encode the colour last", "outColor = vec4(pow(color, vec3(1.0 / gamma)), alpha);"},
     {{{.uniforms = [](Uniforms& u, const Stated&) { u.inverseGamma = Exponent(1); },
        .edit = [](const Scene&) -> std::string { return R"("conventions": { "shader_gamma": 1 })"; }}}}},

    {{"srgb-mismatch", "the target is sRGB where the scene says linear, or the reverse",
      "change the target's format", "VK_FORMAT_R8G8B8A8_UNORM for linear, VK_FORMAT_R8G8B8A8_SRGB for srgb"},
     {{{.target = [](ImageSettings& image) { image.encoding = otherEncoding(image.encoding); },
        .edit = [](const Scene& scene) { return R"("image": { "encoding": ")" + std::string(nameOf(otherEncoding(scene.image.encoding))) + R"(" })"; }}}}},

    {{"red-blue-swapped", "the shader writes blue for red, and red for blue",
      "write RGB, whatever the target's format", "outColor = vec4(color.rgb, alpha);"},
     {{.steps = {.output = [](const V4& c) { return V4{c.z, c.y, c.x, c.w}; }}}}},

    {{"frame-read-as-bgra", "red and blue are swapped in the whole frame, the background too",
      "read the frame back in its target's order", "glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);"},
     {{{.picture = swapRedAndBlue}}}},

    {{"y-flipped", "the picture is upside down",
      "save OpenGL's rows in reverse, or give Vulkan a negative viewport height", "viewport.y = height; viewport.height = -height;"},
     {{{.picture = turnUpsideDown, .edit = uprightProjectionEdit}},
      // Flipped before it is drawn, the picture keeps the API's tie rule and sample pattern.
      {{.geometry = [](Scene& scene) { scaleClipSpace(scene, {1, -1}); swapCulling(scene); }, .edit = uprightProjectionEdit}}}},
  };
}

Entries numbers() {
  return {
    {{"shininess-differs", "the shininess is not the scene's",
      "check the value that is bound, and any factor on it", "float s = pow(max(cosine, 0.0), shininess);"},
     {{{.fitted = Numbers{.key = "shininess", .ofMaterial = [](Finish& m) { return std::span(&m.shininess, 1); }, .audited = 1.125F}}}}},

    {{"diffuse-differs", "the diffuse colour is not the scene's",
      "check the value that is bound, and any factor on it", "color += lightColor * diffuse * d;"},
     {{{.fitted = Numbers{.key = "diffuse", .ofMaterial = [](Finish& m) { return std::span(&m.diffuse.r, 3); }, .audited = 0.98F}}}}},

    {{"specular-differs", "the specular colour is not the scene's",
      "check the value that is bound, and any factor on it", "color += lightColor * specular * s;"},
     {{{.fitted = Numbers{.key = "specular", .ofMaterial = [](Finish& m) { return std::span(&m.specular.r, 3); }, .audited = 0.9F}}}}},

    {{"ambient-differs", "the ambient term is not the scene's",
      "check both of its colours, and add it once, not for each light", "vec3 color = emissive + materialAmbient * sceneAmbient;"},
     {{{.fitted = Numbers{.key = "ambient", .ofMaterial = [](Finish& m) { return std::span(&m.ambient.r, 3); }, .audited = 1.25F}}}}},

    {{"light-color-differs", "a light's colour is not the scene's",
      "check the value that is bound, and any factor on it", "color += lightColor * (diffuse * d + specular * s);"},
     {{{.fitted = Numbers{.key = "color", .ofLight = colorOf, .audited = 0.98F}}}}},

    {{"light-moved", "a light is not where the scene puts it",
      "check the value that is bound, and its offset in the uniform block", "vec4 lightPosition;  // a vec3 takes 16 bytes in std140"},
     {{{.fitted = Numbers{.key = "position", .ofLight = placeOf, .change = Numbers::Change::Offset, .audited = 0.15F}}}}},
  };
}

// NOLINTEND(readability-function-size)
// clang-format on

struct Tables {
  Entries entries;
  std::vector<const StepChange*> steps;  // For each of the catalogue's mistakes.
  Catalogue catalogue;
};

const Tables& tables();

std::unique_ptr<BoundedShading> equationsWith(std::span<const Mistake* const> mistakes) {
  std::vector<const StepChange*> changes;
  for (const Mistake* mistake : mistakes) {
    const auto index = static_cast<std::size_t>(mistake - tables().catalogue.mistakes.data());
    changes.push_back(tables().steps[index]);
  }
  return std::make_unique<MistakenShading>(std::move(changes));
}

Tables makeTables() {
  Tables made{{}, {}, {{}, equationsWith}};
  for (const Entries& list :
       {normals(), terms(), directions(), pipeline(), textures(), output(), numbers()})
    made.entries.insert(made.entries.end(), list.begin(), list.end());
  for (const Entry& entry : made.entries) {
    for (const Way& way : entry.ways) {
      made.catalogue.mistakes.push_back({&entry.advice, way.change});
      made.steps.push_back(&way.steps);
    }
  }
  return made;
}

const Tables& tables() {
  static const Tables made = makeTables();
  return made;
}

}  // namespace
}  // namespace goldrast::HWY_NAMESPACE::mistaken

namespace goldrast::HWY_NAMESPACE {

const Catalogue& catalogue() { return mistaken::tables().catalogue; }

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
