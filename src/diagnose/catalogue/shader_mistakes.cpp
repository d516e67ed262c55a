// Mistakes in the lighting equations.
#include <glm/matrix.hpp>

#include "diagnose/catalogue/entries.hpp"

namespace goldrast {
namespace {

using enum WrongStep;

void useExactInverse(Uniforms& u, const Stated& /*stated*/) {
  u.normalMatrix = glm::transpose(glm::inverse(glm::mat3(u.world)));
}

void swapModel(Uniforms& u, const Stated& /*stated*/) {
  LightingModel& model = u.material.model;
  if (model == LightingModel::XnaSpecular) return;
  model = model == LightingModel::Phong ? LightingModel::BlinnPhong : LightingModel::Phong;
}

void dropCone(Light& light, const Stated& /*stated*/) {
  if (auto* const lamp = std::get_if<PointLight>(&light)) lamp->cone.reset();
}

void dropAttenuation(Light& light, const Stated& /*stated*/) {
  if (auto* const lamp = std::get_if<PointLight>(&light)) lamp->attenuation = {1, 0, 0};
}

void makeDirectional(Light& light, const Stated& /*stated*/) {
  if (const auto* const lamp = std::get_if<PointLight>(&light))
    light = DirectionalLight{{lamp->position, 0}, lamp->color};
}

void transform(Light& light, const glm::dmat4& matrix) {
  if (auto* const lamp = std::get_if<PointLight>(&light)) {
    lamp->position = matrix * glm::dvec4(lamp->position, 1);
    if (lamp->cone) lamp->cone->direction = matrix * glm::dvec4(lamp->cone->direction, 0);
    return;
  }
  glm::vec4& toLight = std::get<DirectionalLight>(light).toLight;
  toLight = glm::vec4(glm::dmat3(matrix) * glm::dvec3(toLight), toLight.w);
}

void toViewSpace(Light& light, const Stated& stated) { transform(light, stated.camera.view); }

void toViewSpaceIfPoint(Light& light, const Stated& stated) {
  if (!isDirectional(light)) toViewSpace(light, stated);
}

void reverseIfDirectional(Light& light, const Stated& /*stated*/) {
  if (isDirectional(light)) transform(light, glm::dmat4(-1));
}

}  // namespace

// The lists are laid out by hand, an entry to a paragraph.
// clang-format off
// NOLINTBEGIN(readability-function-size)

Entries normalMistakes() {
  return {
    {{"normal-not-renormalized", "the interpolated normal is not normalised again",
      "add normalize() in the pixel shader", "vec3 N = normalize(interpolatedNormal);"},
     {{.step = NormalAsInterpolated}, {.step = NormalAsInterpolatedButUnitReflection}}},

    {{"vertex-normal-not-normalized",
      "normals are interpolated at the lengths that the normal matrix gives them",
      "normalise in the vertex shader too", "outNormal = normalize(normalMatrix * normal);"},
     {{.uniforms = useExactInverse, .step = VertexNormalUnnormalized}}},

    {{"normal-matrix-missing",
      "the normal goes through the world matrix, which skews it under uneven scale",
      "use the inverse transpose", "vec3 N = normalize(transpose(inverse(mat3(world))) * normal);"},
     {{.uniforms = [](Uniforms& u, const Stated&) { u.normalMatrix = u.world; }}}},

    {{"normal-not-transformed", "the normal stays in object space",
      "take it to world space", "vec3 N = normalize(normalMatrix * normal);"},
     {{.uniforms = [](Uniforms& u, const Stated&) { u.normalMatrix = glm::mat3(1); }}}},

    {{"normal-translated",
      "the normal goes through the world matrix with w = 1, so it is moved like a point",
      "use the 3x3 normal matrix, or w = 0", "vec3 N = normalize(mat3(normalMatrix) * normal);"},
     {{.step = NormalAsPoint}, {.step = NormalAsPointUnnormalized}}},

    {{"normal-in-view-space",
      "the normal is in view space, but the light and the eye are in world space",
      "build the normal matrix from the world matrix alone",
      "mat3 normalMatrix = transpose(inverse(mat3(world)));"},
     {{.uniforms = [](Uniforms& u, const Stated& stated) {
         u.normalMatrix = normalMatrixOf(stated.camera.view) * u.normalMatrix; }}}},

    {{"normal-reversed", "the normal points into the surface",
      "remove the minus sign, or swap the order of the cross product",
      "vec3 N = normalize(cross(b - a, c - a));"},
     {{.step = NormalReversed}}},
  };
}

Entries termMistakes() {
  return {
    {{"specular-missing", "there is no highlight",
      "add the specular term, and check that its colour is bound",
      "color += lightColor * specular * s;"},
     {{.concerns = [](const Object& object) { return isLit(object.material.specular); },
       .uniforms = [](Uniforms& u, const Stated&) { u.material.specular = Color(0); }}}},

    {{"ambient-missing", "there is no ambient light",
      "add the ambient term, and check that its colours are bound",
      "color += materialAmbient * sceneAmbient;"},
     {{.concerns = [](const Object& object) { return isLit(object.material.ambient); },
       .uniforms = [](Uniforms& u, const Stated&) { u.sceneAmbient = Color(0); },
       .edit = [](const Scene&) -> std::string { return R"("ambient": [0, 0, 0])"; }}}},

    {{"emissive-missing", "the surface gives no light of its own",
      "add the emissive colour, and check that it is bound", "color += emissive;"},
     {{.concerns = [](const Object& object) { return isLit(object.material.emissive); },
       .uniforms = [](Uniforms& u, const Stated&) { u.material.emissive = Color(0); }}}},

    {{"attenuation-missing", "lights do not fade with distance",
      "divide by the attenuation", "float fade = 1.0 / (a.x + a.y * r + a.z * r * r);"},
     {{.light = dropAttenuation}}},

    {{"spot-cone-missing", "a spot light shines all round, as a point light does",
      "check the light's type, and multiply by the cone's factor",
      "fade *= smoothstep(cosOuter, cosInner, dot(-L, axis));"},
     {{.appliesTo = hasSpot, .light = dropCone}}},

    {{"specular-not-gated", "a light behind the surface still makes a highlight",
      "keep the highlight only where N.L > 0",
      "float s = dot(N, L) > 0.0 ? pow(max(cosine, 0.0), shininess) : 0.0;"},
     {{.uniforms = [](Uniforms& u, const Stated&) { u.gate = SpecularGate::None; },
       .edit = [](const Scene&) -> std::string {
         return R"("conventions": { "specular_gate": "none" })"; }}}},

    {{"highlight-times-n-dot-l", "the highlight is multiplied by N.L, as the diffuse term is",
      "let N.L only switch the highlight on and off",
      "color += lightColor * (diffuse * d + specular * s);  // not (diffuse + specular * s) * d"},
     {{.step = HighlightTimesNdotL}}},

    {{"diffuse-not-clamped", "a light behind the surface takes light away",
      "clamp N.L at zero", "float d = max(dot(N, L), 0.0);"},
     {{.step = DiffuseUnclamped}}},

    {{"specular-model-swapped",
      "the highlight is Phong's where the scene says Blinn-Phong, or the reverse",
      "use N.H for blinn-phong, and R.V for phong",
      "float cosine = blinn ? dot(N, normalize(L + V)) : dot(reflect(-L, N), V);"},
     {{.uniforms = swapModel,
       .edit = [](const Scene&) -> std::string {
         return R"("model": "phong" for "blinn-phong", or the reverse, in each material)"; }}}},

    {{"specular-tinted", "the highlight is multiplied by the diffuse colour",
      "add the highlight after applying the surface's colour",
      "color += lightColor * (diffuse * d + specular * s);"},
     {{.uniforms = [](Uniforms& u, const Stated&) { u.material.specular *= u.material.diffuse; }}}},

    {{"half-precision", "the highlight's cosine has only 10 or 11 bits, so the highlight has bands",
      "work it out in 32-bit floats", "precision highp float;"},
     {{.step = CosineRoundedTo10Bits}, {.step = CosineRoundedTo11Bits},
      {.step = CosineCutTo11Bits}}},
  };
}

// Those that work a vector out afresh come before those that turn it round.
Entries directionMistakes() {
  return {
    {{"light-and-view-per-vertex",
      "L and V are normalised at the vertices and then interpolated, so they point astray inside "
      "large triangles",
      "interpolate the position, and work them out in the pixel shader",
      "vec3 L = normalize(lightPosition - P), V = normalize(eye - P);"},
     {{.step = DirectionsPerVertex}, {.step = DirectionsPerVertexUnnormalized}}},

    {{"light-not-normalized", "the vector to the light is used at its own length",
      "normalise it", "vec3 L = normalize(toLight);"},
     {{.step = LightUnnormalized}, {.step = DirectionalLightUnnormalized},
      {.step = PointLightUnnormalized}}},

    {{"point-light-as-directional", "a point light's position is used as a direction",
      "subtract the surface's position", "vec3 L = normalize(lightPosition - P);"},
     {{.step = LightDirectionFromOrigin}, {.step = LightFromOrigin}, {.light = makeDirectional}}},

    {{"light-in-view-space", "the light is in view space, but the surface is in world space",
      "pass the light without the view matrix",
      "vec3 L = normalize(worldLightPosition - worldPosition);"},
     {{.light = toViewSpace}, {.light = toViewSpaceIfPoint}}},

    {{"light-reversed", "L points from the light to the surface",
      "make it point at the light", "vec3 L = normalize(lightPosition - P);  // or -direction"},
     {{.light = reverseIfDirectional, .step = PointLightReversed},
      {.light = reverseIfDirectional}, {.step = PointLightReversed}}},

    {{"view-not-normalized", "the vector to the eye is used at its own length",
      "normalise it", "vec3 V = normalize(eye - P);"},
     {{.step = ViewUnnormalized}}},

    {{"eye-at-origin", "the eye is taken to be at the world's origin",
      "pass the camera's position, and check that it is bound", "vec3 V = normalize(eye - P);"},
     {{.uniforms = [](Uniforms& u, const Stated&) { u.eye = glm::vec3(0); }}}},

    {{"view-reversed", "V points from the eye to the surface",
      "make it point at the eye", "vec3 V = normalize(eye - P);"},
     {{.step = ViewReversed}}},

    {{"reflection-reversed", "R points into the surface",
      "give reflect() the direction in which the light travels", "vec3 R = reflect(-L, N);"},
     {{.step = ReflectionReversed}}},

    {{"half-vector-not-normalized", "the half vector is used at its own length",
      "normalise it", "vec3 H = normalize(L + V);"},
     {{.step = HalfVectorAsMean}, {.step = HalfVectorAsSum}}},
  };
}

// NOLINTEND(readability-function-size)
// clang-format on

}  // namespace goldrast
