// The plain steps, with each result written down.
#pragma once

#include <vector>

#include "goldrast/validate.hpp"
#include "lighting/steps.hpp"
#include "math/shuffle.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {

inline float firstLane(const Float& value) { return LaneArray<float>(value).front(); }

class TracingSteps : public PlainSteps {
 public:
  using V3 = Vec3<Float>;
  using V4 = Vec4<Float>;

  explicit TracingSteps(std::vector<Term>& terms) : terms_(terms) {}

  // NOLINTBEGIN(modernize-use-nodiscard): a note's value is there to be passed on, or not.
  Float note(const char* name, const Float& x) const {
    terms_.push_back({name, {firstLane(x)}});
    return x;
  }

  V3 note(const char* name, const V3& v) const {
    terms_.push_back({name, {firstLane(v.x), firstLane(v.y), firstLane(v.z)}});
    return v;
  }

  V4 note(const char* name, const V4& color) const {
    return vec4(note(name, color.xyz()), color.w);
  }

  V3 worldNormal(const Uniforms& u, const V3& given) const {
    return note("N", PlainSteps::worldNormal(u, given));
  }
  V3 normal(const V3& interpolated) const { return note("N", PlainSteps::normal(interpolated)); }
  V3 view(const Uniforms& u, const V3& P) const {
    return note("V", PlainSteps::view(u, note("P", P)));
  }
  V3 halfVector(const V3& L, const V3& V) const { return note("H", PlainSteps::halfVector(L, V)); }
  V3 reflection(const V3& N, const V3& L, const Float& NdotL) const {
    return note("R", PlainSteps::reflection(N, L, NdotL));
  }
  Float diffuse(const Float& NdotL) const {
    return note("d", PlainSteps::diffuse(note("N.L", NdotL)));
  }
  Float highlight(const Uniforms& u, const Float& cosine) const {
    return note("cosine^n", PlainSteps::highlight(u, note("cosine", cosine)));
  }
  Float gate(const Uniforms& u, const Float& NdotL, const Float& s) const {
    return note("s", PlainSteps::gate(u, NdotL, s));
  }

  Incoming<Float> light(const Light& source, const V3& P) const {
    Incoming<Float> incoming = PlainSteps::light(source, P);
    note("L", incoming.L);
    note("fade", incoming.fade);
    return incoming;
  }

  template <typename T, typename Base>
  V4 ambient(const Uniforms& u, const Base& base) const {
    if (u.material.model != LightingModel::XnaSpecular)
      note("emissive", vec3<T>(u.material.emissive));
    return note("ambient", PlainSteps::ambient<T>(u, base));
  }

  template <typename Base>
  V4 combine(const Uniforms& u, const Base& base, const V4& sum, const Color& lightColor,
             const Float& d, const Float& s) const {
    V4 black = vec4<Float>(Color(0));
    note("diffuse", PlainSteps::combine(u, base, black, lightColor, d, Float(0)));
    note("specular", PlainSteps::combine(u, base, black, lightColor, Float(0), s));
    return PlainSteps::combine(u, base, sum, lightColor, d, s);
  }

  void inspect(const char* name, const V3& v) const { note(name, v); }
  // NOLINTEND(modernize-use-nodiscard)

 private:
  std::vector<Term>& terms_;
};

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
