// The steps of the equations, with changes that are chosen at run time.
#pragma once

#include <algorithm>
#include <vector>

#include "validate/bounded_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE::mistaken {

using T = Bounded;
using V3 = Vec3<Bounded>;
using V4 = Vec4<Bounded>;

/// The pixel's triangle.
struct LitTriangle {
  std::array<V3, 3> P;
  std::array<T, 3> weights;

  /// What a vertex shader would hand on if it worked `f` out at each corner.
  template <typename F>
  [[nodiscard]] V3 interpolate(const F& f) const {
    return fma(f(P[0]), weights[0], fma(f(P[1]), weights[1], f(P[2]) * weights[2]));
  }
};

/// Where a step is taken.
struct At {
  const Uniforms& u;
  const V3& P;
  const LitTriangle* corners;  ///< Null in the vertex stage, and unless StepChange::readsCorners.
};

/// Each takes a step's result so far and then its inputs, so two changes to one step combine.
struct StepChange {
  V3 (*worldNormal)(const V3& N, const Uniforms&, const V3& normal) = nullptr;
  V3 (*normal)(const V3& N, const V3& interpolated) = nullptr;
  V3 (*view)(const V3& V, const At&) = nullptr;
  Incoming<T> (*light)(const Incoming<T>&, const Light&, const At&) = nullptr;
  V3 (*halfVector)(const V3& H, const V3& L, const V3& V) = nullptr;
  V3 (*reflection)(const V3& R) = nullptr;
  T (*diffuse)(const T& d, const T& NdotL) = nullptr;
  T (*highlight)(const T& s, const Uniforms&, const T& cosine) = nullptr;
  T (*gate)(const T& s, const T& NdotL) = nullptr;
  V4 (*output)(const V4& color) = nullptr;
  bool readsCorners = false;
};

class MistakenSteps : public PlainSteps {
 public:
  MistakenSteps(std::span<const StepChange> changes, const Uniforms& u, const LitTriangle* corners)
      : changes_(changes), uniforms_(u), corners_(corners) {}

  [[nodiscard]] V3 worldNormal(const Uniforms& u, const V3& given) const {
    return changed(&StepChange::worldNormal, PlainSteps::worldNormal(u, given), u, given);
  }
  [[nodiscard]] V3 normal(const V3& interpolated) const {
    return changed(&StepChange::normal, PlainSteps::normal(interpolated), interpolated);
  }
  [[nodiscard]] V3 view(const Uniforms& u, const V3& P) const {
    return changed(&StepChange::view, PlainSteps::view(u, P), At{u, P, corners_});
  }
  [[nodiscard]] Incoming<T> light(const Light& source, const V3& P) const {
    return changed(&StepChange::light, PlainSteps::light(source, P), source,
                   At{uniforms_, P, corners_});
  }
  [[nodiscard]] V3 halfVector(const V3& L, const V3& V) const {
    return changed(&StepChange::halfVector, PlainSteps::halfVector(L, V), L, V);
  }
  [[nodiscard]] V3 reflection(const V3& N, const V3& L, const T& NdotL) const {
    return changed(&StepChange::reflection, PlainSteps::reflection(N, L, NdotL));
  }
  [[nodiscard]] T diffuse(const T& NdotL) const {
    return changed(&StepChange::diffuse, PlainSteps::diffuse(NdotL), NdotL);
  }
  [[nodiscard]] T highlight(const Uniforms& u, const T& cosine) const {
    return changed(&StepChange::highlight, PlainSteps::highlight(u, cosine), u, cosine);
  }
  [[nodiscard]] T gate(const Uniforms& u, const T& NdotL, const T& s) const {
    return changed(&StepChange::gate, PlainSteps::gate(u, NdotL, s), NdotL);
  }
  [[nodiscard]] V4 output(const Uniforms& u, const V4& color) const {
    return changed(&StepChange::output, PlainSteps::output(u, color));
  }

 private:
  template <typename Step, typename Result, typename... Inputs>
  [[nodiscard]] HWY_INLINE Result changed(Step step, Result result, const Inputs&... inputs) const {
    for (const StepChange& change : changes_) {
      if (change.*step != nullptr) result = (change.*step)(result, inputs...);
    }
    return result;
  }

  std::span<const StepChange> changes_;
  const Uniforms& uniforms_;
  const LitTriangle* corners_;
};

class MistakenShading final : public BoundedShading {
 public:
  explicit MistakenShading(std::vector<StepChange> changes) : changes_(std::move(changes)) {}

  void shadeVertices(const Uniforms& u, std::span<Bounds> vertices) const override {
    inPlace(vertices, [&](const Varyings<T>& in, std::size_t /*first*/) {
      return vertexStage(MistakenSteps(changes_, u, nullptr), u, in.position(), in.normal());
    });
  }

  void shadePixels(const Uniforms& u, std::span<Bounds> pixels,
                   const PixelExtras& extras) const override {
    const std::span<const WeightedCorners> weightedCorners = extras.weightedCorners;
    inPlace(pixels, [&](const Varyings<T>& in, std::size_t first) {
      LitTriangle corners;
      for (std::size_t i = 0; i < 3 && !weightedCorners.empty(); ++i) {
        const std::span<const WeightedCorners> rest = weightedCorners.subspan(first);
        corners.P[i] = {loadField(rest, 4 * i), loadField(rest, 4 * i + 1),
                        loadField(rest, 4 * i + 2)};
        corners.weights[i] = loadField(rest, 4 * i + 3);
      }
      const MistakenSteps steps(changes_, u, weightedCorners.empty() ? nullptr : &corners);
      return boundPixelStage(steps, u, in, extras, first);
    });
  }

  [[nodiscard]] bool readsCorners() const override {
    return std::ranges::any_of(changes_, &StepChange::readsCorners);
  }

 private:
  std::vector<StepChange> changes_;
};

}  // namespace goldrast::HWY_NAMESPACE::mistaken
HWY_AFTER_NAMESPACE();
