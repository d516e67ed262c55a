#include "validate/contenders.hpp"

#include <algorithm>
#include <cassert>

namespace goldrast {
namespace {

using Kind = Coverage::Kind;

DepthRange lesserWins(const DepthRange& depth, DepthTest test, Contenders::Slot slot) {
  if (test == DepthTest::Off) return {-static_cast<double>(slot), -static_cast<double>(slot)};
  return keepsGreater(test) ? DepthRange{-depth.high, -depth.low} : depth;
}

}  // namespace

std::size_t Contenders::indexOf(glm::ivec2 pixel, std::size_t sample) const {
  assert(glm::clamp(pixel, box_.first, box_.last) == pixel);
  const glm::ivec2 within = pixel - box_.first;
  return static_cast<unsigned>(within.y * (box_.last.x - box_.first.x + 1) + within.x) *
             scene_->pass.samples.count +
         sample;
}

void Contenders::find(const ExactScene& scene, const Latitude& latitude, const PixelBox& box) {
  assert(scene.tileAt(box.first) == scene.tileAt(box.last));
  scene_ = &scene;
  box_ = box;
  triangles_.clear();
  hits_.clear();
  samples_.assign(indexOf(box.last, scene.pass.samples.count), {kInfinity, kNoHit});
  placedPixels_ = samples_.size() / scene.pass.samples.count;
  showsUnplaced_.assign(placedPixels_, false);
  for (const TileEntry& entry : scene.tiles[scene.tileAt(box.first)]) {
    if (entry.misses(box)) continue;
    const TriangleId id = entry.id;
    const Footprint footprint(scene.pass, latitude, scene.triangle(id), scene.pass.draws[id.draw]);
    const std::optional<PixelBox> reach =
        footprint.triangle().reach(scene.pass, footprint.snapPixels());
    if (!reach || !footprint.mayBeDrawn()) continue;
    const PixelBox within{glm::max(reach->first, box.first), glm::min(reach->last, box.last)};
    const auto order = static_cast<Slot>(triangles_.size());
    const auto add = [&](Winding shownAs) {
      if (draw(footprint, order, within)) triangles_.push_back({id, footprint, shownAs});
    };
    const Winding winding =
        footprint.triangle().clockwise ? Winding::Clockwise : Winding::CounterClockwise;
    add(winding);
    if (!footprint.facingIsSure() && scene.pass.draws[id.draw].twoSided) add(opposite(winding));
  }
}

// `order` settles who wins without a depth test. Both sides of a triangle have the same.
bool Contenders::draw(const Footprint& footprint, Slot order, const PixelBox& reach) {
  const auto slot = static_cast<Slot>(triangles_.size());
  const SamplePattern& pattern = scene_->pass.samples;
  const std::size_t before = hits_.size();
  const bool unplaced = footprint.triangle().unplaced;
  if (unplaced && placedPixels_ == 0) return false;
  for (int y = reach.first.y; y <= reach.last.y; ++y) {
    const glm::ivec2 span = footprint.span(y, {reach.first.x, reach.last.x});
    for (int x = span[0]; x <= span[1]; ++x) {
      if (unplaced) {
        const std::size_t pixel = indexOf({x, y}, 0) / pattern.count;
        if (showsUnplaced_[pixel]) continue;
        showsUnplaced_[pixel] = true;
        --placedPixels_;
      }
      for (std::size_t s = 0; s < pattern.count; ++s) {
        const std::optional<Coverage> coverage =
            footprint.cover(glm::dvec2(x, y) + pattern.inPixels(s));
        if (!coverage) continue;
        Sample& sample = samples_[indexOf({x, y}, s)];
        DepthRange depth = lesserWins(coverage->depth, scene_->pass.depthTest, order);
        if (coverage->kind == Kind::Missed) depth = {-kInfinity, -kInfinity};
        if (unplaced) depth = {-kInfinity, kInfinity};  // It stands for later ones too.
        if (depth.low > sample.limit) continue;
        hits_.push_back({depth, slot, sample.latest,
                         static_cast<std::uint8_t>(coverage->nearEdges.to_ulong()),
                         coverage->kind});
        sample.latest = static_cast<std::uint32_t>(hits_.size() - 1);
        if (coverage->kind == Kind::Sure) sample.limit = std::min(sample.limit, depth.high);
      }
    }
  }
  return hits_.size() > before;
}

void Contenders::closeSeams(Sample& sample, glm::dvec2 at) {
  seam_.clear();
  bool mayHideSomething = false;
  for (std::uint32_t i = sample.latest; i != kNoHit; i = hits_[i].earlier) {
    const Hit& hit = hits_[i];
    if (hit.nearEdges == 0 || hit.depth.low > sample.limit) continue;
    const Triangle& triangle = triangles_[hit.slot];
    const ExactTriangle& exact = triangle.footprint.triangle();
    if ((triangle.shownAs == Winding::Clockwise) != exact.clockwise) continue;  // Listed twice.
    seam_.push_back({&scene_->pass.draws[triangle.id.draw], &exact, hit.nearEdges, hit.depth.high});
    mayHideSomething |= hit.kind == Kind::Maybe && hit.depth.high < sample.limit;
  }
  if (seam_.size() < 2 || !mayHideSomething) return;
  sample.limit = std::min(sample.limit,
                          seams_.sureDepth(seam_, at, triangles_.front().footprint.snapPixels()));
}

Contenders::Winners Contenders::mayWin(glm::ivec2 pixel, std::size_t sampleIndex) {
  Sample& sample = samples_[indexOf(pixel, sampleIndex)];
  if (sample.latest != kNoHit && hits_[sample.latest].earlier != kNoHit)
    closeSeams(sample, glm::dvec2(pixel) + scene_->pass.samples.inPixels(sampleIndex));
  winners_.clear();
  double nearest = kInfinity;
  int covering = 0;
  for (std::uint32_t i = sample.latest; i != kNoHit; i = hits_[i].earlier) {
    if (hits_[i].kind == Kind::Missed || hits_[i].depth.low > sample.limit) continue;
    winners_.push_back(hits_[i].slot);
    covering += hits_[i].kind >= Kind::IfDepthAllows ? 1 : 0;
    if (hits_[i].depth.high >= nearest) continue;
    nearest = hits_[i].depth.high;
    std::swap(winners_.front(), winners_.back());
  }
  if (std::isinf(sample.limit)) {
    winners_.push_back(kBackground);
    ++covering;
  }
  assert(!winners_.empty());
  return {winners_, covering > 1};
}

}  // namespace goldrast
