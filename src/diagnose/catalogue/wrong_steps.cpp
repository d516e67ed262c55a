// Compiled once for each back end.
#include "diagnose/catalogue/wrong_steps.hpp"

#include "diagnose/catalogue/mistaken_steps.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE::mistaken {
namespace {

V3 toLight(const Light& light, const V3& P) {
  const auto* const lamp = std::get_if<PointLight>(&light);
  return lamp != nullptr ? vec3<T>(lamp->position) - P
                         : vec3<T>(std::get<DirectionalLight>(light).toLight);
}

V3 origin() { return vec3<T>(glm::vec3(0)); }

V3 asInterpolated(const V3& /*N*/, const V3& interpolated) { return interpolated; }
V3 unitReflection(const V3& R) { return normalize(R); }
V3 reversedReflection(const V3& R) { return -R; }

V3 unnormalizedNormal(const V3& /*N*/, const Uniforms& u, const V3& normal) {
  return transformVector(u.normalMatrix, normal);
}

template <bool Normalized>
V3 normalAsPoint(const V3& /*N*/, const Uniforms& u, const V3& normal) {
  V3 moved = transformPoint(u.world, normal).xyz();
  return Normalized ? normalize(moved) : moved;
}

V3 reversedNormal(const V3& N, const Uniforms& /*u*/, const V3& /*normal*/) { return -N; }

T unclamped(const T& /*d*/, const T& NdotL) { return NdotL; }
T timesNdotL(const T& s, const T& NdotL) { return s * max(NdotL, T(0)); }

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

template <bool Renormalized>
V3 viewPerVertex(const V3& V, const At& at) {
  if (at.corners == nullptr) return V;
  V3 blend = at.corners->interpolate([&](const V3& P) { return PlainSteps().view(at.u, P); });
  return Renormalized ? normalize(blend) : blend;
}

template <bool Renormalized>
Incoming<T> lightPerVertex(const Incoming<T>& in, const Light& light, const At& at) {
  if (at.corners == nullptr) return in;
  V3 blend = at.corners->interpolate([&](const V3& P) { return normalize(toLight(light, P)); });
  return {Renormalized ? normalize(blend) : blend, in.fade, in.color};
}

// ShaderModel have separate code for each kind of light, so a mistake may be in only one.
template <typename... Kinds>
Incoming<T> unnormalizedLight(const Incoming<T>& in, const Light& light, const At& at) {
  const bool hasIt = (std::holds_alternative<Kinds>(light) || ...);
  return {hasIt ? toLight(light, at.P) : in.L, in.fade, in.color};
}

Incoming<T> directionFromOrigin(const Incoming<T>& in, const Light& light, const At& /*at*/) {
  return {normalize(toLight(light, origin())), in.fade, in.color};
}

Incoming<T> lightFromOrigin(const Incoming<T>& /*in*/, const Light& light, const At& /*at*/) {
  return PlainSteps().light(light, origin());
}

Incoming<T> reversedIfPoint(const Incoming<T>& in, const Light& light, const At& /*at*/) {
  return {std::holds_alternative<PointLight>(light) ? -in.L : in.L, in.fade, in.color};
}

V3 unnormalizedView(const V3& /*V*/, const At& at) { return vec3<T>(at.u.eye) - at.P; }
V3 reversedView(const V3& V, const At& /*at*/) { return -V; }

V3 halfAsMean(const V3& /*H*/, const V3& L, const V3& V) { return (L + V) * T(0.5F); }
V3 halfAsSum(const V3& /*H*/, const V3& L, const V3& V) { return L + V; }

T toSrgb(const T& linear) {
  T curve = fms(T(1.055F), pow(max(linear, T(0)), Exponent(1 / 2.4F)), T(0.055F));
  return select(linear > T(0.0031308F), curve, linear * T(12.92F));
}

V4 asSrgb(const V4& c) { return {toSrgb(c.x), toSrgb(c.y), toSrgb(c.z), c.w}; }
V4 asBgr(const V4& c) { return {c.z, c.y, c.x, c.w}; }

StepChange changeOf(WrongStep step) {
  using enum WrongStep;
  switch (step) {
    case NormalAsInterpolated: return {.normal = asInterpolated};
    case NormalAsInterpolatedButUnitReflection:
      return {.normal = asInterpolated, .reflection = unitReflection};
    case VertexNormalUnnormalized: return {.worldNormal = unnormalizedNormal};
    case NormalAsPoint: return {.worldNormal = normalAsPoint<true>};
    case NormalAsPointUnnormalized: return {.worldNormal = normalAsPoint<false>};
    case NormalReversed: return {.worldNormal = reversedNormal};
    case DiffuseUnclamped: return {.diffuse = unclamped};
    case HighlightTimesNdotL: return {.gate = timesNdotL};
    case CosineRoundedTo10Bits: return {.highlight = coarseHighlight<10>};
    case CosineRoundedTo11Bits: return {.highlight = coarseHighlight<11>};
    case CosineCutTo11Bits: return {.highlight = coarseHighlight<11, true>};
    case DirectionsPerVertex:
      return {.view = viewPerVertex<true>, .light = lightPerVertex<true>, .readsCorners = true};
    case DirectionsPerVertexUnnormalized:
      return {.view = viewPerVertex<false>, .light = lightPerVertex<false>, .readsCorners = true};
    case LightUnnormalized: return {.light = unnormalizedLight<DirectionalLight, PointLight>};
    case DirectionalLightUnnormalized: return {.light = unnormalizedLight<DirectionalLight>};
    case PointLightUnnormalized: return {.light = unnormalizedLight<PointLight>};
    case LightDirectionFromOrigin: return {.light = directionFromOrigin};
    case LightFromOrigin: return {.light = lightFromOrigin};
    case PointLightReversed: return {.light = reversedIfPoint};
    case ViewUnnormalized: return {.view = unnormalizedView};
    case ViewReversed: return {.view = reversedView};
    case ReflectionReversed: return {.reflection = reversedReflection};
    case HalfVectorAsMean: return {.halfVector = halfAsMean};
    case HalfVectorAsSum: return {.halfVector = halfAsSum};
    case OutputAsSrgb: return {.output = asSrgb};
    case OutputAsBgr: break;
  }
  return {.output = asBgr};
}

}  // namespace
}  // namespace goldrast::HWY_NAMESPACE::mistaken

namespace goldrast::HWY_NAMESPACE {

std::unique_ptr<BoundedShading> makeMistakenShading(std::span<const WrongStep> steps) {
  std::vector<mistaken::StepChange> changes;
  changes.reserve(steps.size());
  for (const WrongStep step : steps) changes.push_back(mistaken::changeOf(step));
  return std::make_unique<mistaken::MistakenShading>(std::move(changes));
}

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
