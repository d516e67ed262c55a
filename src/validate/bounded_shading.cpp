// Compiled once for each back end.
#include "validate/bounded_shading.hpp"

#include "lighting/stages.hpp"
#include "math/bounded.hpp"
#include "math/shuffle.hpp"
#include "validate/tracing_steps.hpp"

HWY_BEFORE_NAMESPACE();
namespace goldrast::HWY_NAMESPACE {
namespace {

// The last register is filled up with copies of the last item.
template <typename Stage>
HWY_INLINE void inPlace(std::span<Bounds> items, const Stage& stage) {
  for (std::size_t first = 0; first < items.size(); first += kLanes) {
    Varyings<Bounded> values;
    const auto fieldOf = [&](std::size_t i) GOLDRAST_INLINE_LAMBDA {
      return [&items, first, i](std::size_t lane) GOLDRAST_INLINE_LAMBDA {
        return &items[std::min(first + lane, items.size() - 1)][i].centre;
      };
    };
    for (std::size_t i = 0; i < kVaryingCount; ++i) {
      auto [centre, u, v, radius] = loadRows(fieldOf(i));
      values[i] = {centre, u, v, radius};
    }
    values = stage(values);
    for (std::size_t i = 0; i < kVaryingCount; ++i)
      storeRows({values[i].centre, values[i].u, values[i].v, values[i].radius}, fieldOf(i));
  }
}

void boundVertices(const Uniforms& u, std::span<Bounds> vertices) {
  inPlace(vertices, [&](const Varyings<Bounded>& in) {
    return vertexStage(PlainSteps(), u, in.first(), in.second());
  });
}

void boundPixels(const Uniforms& u, std::span<Bounds> pixels) {
  inPlace(pixels, [&](const Varyings<Bounded>& in) {
    return Varyings<Bounded>::of(pixelStage(PlainSteps(), u, in));
  });
}

Varyings<Float> centresOf(const Bounds& bounds) {
  Varyings<Float> centres;
  for (std::size_t i = 0; i < kVaryingCount; ++i) centres[i] = Float(bounds[i].centre);
  return centres;
}

void traceVertex(const Uniforms& u, const Bounds& vertex, std::vector<Term>& terms) {
  Varyings<Float> in = centresOf(vertex);
  const TracingSteps steps(terms);
  steps.note("color", vertexStage(steps, u, in.first(), in.second()).color());
}

Color tracePixel(const Uniforms& u, const Bounds& pixel, std::vector<Term>& terms) {
  Vec4<Float> color = pixelStage(TracingSteps(terms), u, centresOf(pixel));
  return {firstLane(color.x), firstLane(color.y), firstLane(color.z), firstLane(color.w)};
}

}  // namespace

BoundedShading boundedShading() { return {boundVertices, boundPixels, traceVertex, tracePixel}; }

}  // namespace goldrast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
