// Compiled once for each back end.
#include "validate/bounded_lanes.hpp"
#include "validate/tracing_steps.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {
namespace {

Varyings<Float> centresOf(const Bounds& bounds) {
  Varyings<Float> centres;
  for (std::size_t i = 0; i < kVaryingCount; ++i) centres[i] = Float(bounds[i].centre);
  return centres;
}

class LaneShading final : public PlainShading {
 public:
  void shadeVertices(const Uniforms& u, std::span<Bounds> vertices) const override {
    inPlace(vertices, [&](const Varyings<Bounded>& in, std::size_t /*first*/) {
      return vertexStage(PlainSteps(), u, in.position(), in.normal());
    });
  }

  void shadePixels(const Uniforms& u, std::span<Bounds> pixels,
                   const PixelExtras& extras) const override {
    inPlace(pixels, [&](const Varyings<Bounded>& in, std::size_t first) {
      return boundPixelStage(PlainSteps(), u, in, extras, first);
    });
  }

  [[nodiscard]] bool readsCorners() const override { return false; }

  void traceVertex(const Uniforms& u, const Bounds& vertex,
                   std::vector<Term>& terms) const override {
    Varyings<Float> in = centresOf(vertex);
    const TracingSteps steps(terms);
    steps.note("color", vertexStage(steps, u, in.position(), in.normal()).color());
  }

  Color tracePixel(const Uniforms& u, const Bounds& pixel, const BaseBounds& base,
                   std::vector<Term>& terms) const override {
    const TracingSteps steps(terms);
    Vec3<Float> centre{Float(base[0].centre), Float(base[1].centre), Float(base[2].centre)};
    if (isPainted(u)) steps.note("base", centre);
    Vec4<Float> color = pixelStage(steps, u, centresOf(pixel), centre);
    return {firstLane(color.x), firstLane(color.y), firstLane(color.z), firstLane(color.w)};
  }
};

}  // namespace

std::unique_ptr<PlainShading> makePlainShading() { return std::make_unique<LaneShading>(); }

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
