#include "validate/explain.hpp"

#include <map>

#include "validate/contenders.hpp"
#include "validate/texel_bounds.hpp"

namespace goldrast {
namespace {

void trace(Candidate& candidate, const ExactScene& scene, const PlainShading& shading,
           const Contenders::Triangle& contender, glm::ivec2 pixel, LevelRule rule) {
  const TriangleId id = contender.id;
  const Draw& draw = scene.pass.draws[id.draw];
  const ExactTriangle& triangle = contender.footprint.triangle();
  const glm::dvec3 edges = triangle.edgeValues(pixel);
  const glm::dvec3 weights = edges / (edges.x + edges.y + edges.z);
  const double nearDepth = scene.pass.clipVolume.nearDepth;
  candidate.object = id.draw;
  candidate.triangle = id.triangle;
  candidate.barycentrics = weights;
  candidate.depth =
      (glm::dot(weights, triangle.ofCorners(2)) / glm::dot(weights, triangle.ofCorners(3)) -
       nearDepth) /
      (1 - nearDepth);

  std::array<Bounds, 3> corners{};
  std::array<Bounds, 3> paints{};
  for (std::size_t i = 0; i < 3; ++i) {
    corners[i] = vertexInput(draw, id.triangle, i, contender.shownAs);
    paints[i] = paintInput(draw, id.triangle, i);
    if (draw.uniforms.material.shading != Shading::Vertex) continue;
    candidate.terms.push_back({"corner", {static_cast<float>(i)}});
    shading.traceVertex(draw.uniforms, corners[i], candidate.terms);
  }
  shading.shadeVertices(draw.uniforms, corners);
  const WeightRange here{weights, {}, {}, 0, 0};
  const CornerBounds paint(paints);
  const LevelRange level =
      isMipmapped(draw.uniforms)
          ? levelByRule(draw.uniforms, paint, contender.footprint.gradient(pixel), rule)
          : LevelRange{};
  const Bounds painted = paint.interpolate(here);
  if (draw.uniforms.texels != nullptr) {
    candidate.terms.push_back({"uv", {painted[varying::kU].centre, painted[varying::kV].centre}});
    candidate.terms.push_back({"mip level", {static_cast<float>(level.finest)}});
  }
  candidate.color =
      shading.tracePixel(draw.uniforms, CornerBounds(corners).interpolate(here),
                         boundBaseColor(draw.uniforms, painted, level, {}), candidate.terms);
}

}  // namespace

Explanation explainPixel(const ExactScene& scene, const Latitude& latitude,
                         const PlainShading& shading, glm::ivec2 pixel) {
  Contenders contenders;
  contenders.find(scene, latitude, {pixel, pixel});
  Explanation explanation{};
  std::map<Contenders::Slot, Candidate> candidates;
  for (std::size_t s = 0; s < scene.pass.samples.count; ++s) {
    const auto slots = contenders.mayWin(pixel, s).slots;
    for (const Contenders::Slot slot : slots) {
      explanation.backgroundMayShow |= slot == Contenders::kBackground;
      if (slot == Contenders::kBackground) continue;
      Candidate& candidate = candidates[slot];
      candidate.sure = (candidate.samples.empty() || candidate.sure) && slots.size() == 1;
      candidate.samples.push_back(static_cast<int>(s));
    }
  }
  for (auto& [slot, candidate] : candidates) {
    trace(candidate, scene, shading, contenders.triangles()[slot], pixel, latitude.texture.ownRule);
    explanation.candidates.push_back(std::move(candidate));
  }
  return explanation;
}

}  // namespace goldrast
