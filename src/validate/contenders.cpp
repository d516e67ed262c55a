#include "validate/contenders.hpp"

#include <algorithm>
#include <limits>

namespace goldrast {
namespace {

DepthRange lesserWins(const DepthRange& depth, DepthTest test, Contenders::Slot slot) {
  if (test == DepthTest::Off) return {-static_cast<double>(slot), -static_cast<double>(slot)};
  return keepsGreater(test) ? DepthRange{-depth.high, -depth.low} : depth;
}

// True if b lies on the other side of a's edge opposite `corner`.
bool adjoins(const Contenders::Triangle& a, std::size_t corner, const Contenders::Triangle& b) {
  const ExactTriangle& ours = a.footprint.triangle();
  const ExactTriangle& theirs = b.footprint.triangle();
  if (a.id.draw != b.id.draw || ours.clockwise != theirs.clockwise) return false;
  for (std::size_t i = 0; i < 3; ++i) {
    if (theirs.source[i] == ours.source[(corner + 2) % 3] &&
        theirs.source[(i + 1) % 3] == ours.source[(corner + 1) % 3])
      return true;
  }
  return false;
}

}  // namespace

std::size_t Contenders::indexOf(glm::ivec2 pixel, std::size_t sample) const {
  const glm::ivec2 within = pixel - box_.first;
  return static_cast<unsigned>(within.y * (box_.last.x - box_.first.x + 1) + within.x) *
             scene_->frame.samples.count +
         sample;
}

void Contenders::find(const ExactScene& scene, const Latitude& latitude, const PixelBox& box) {
  scene_ = &scene;
  box_ = box;
  triangles_.clear();
  hits_.clear();
  samples_.assign(indexOf(box.last, scene.frame.samples.count),
                  {std::numeric_limits<double>::infinity(), kNoHit});
  for (const TileEntry& entry : scene.tiles[scene.tileAt(box.first)]) {
    if (entry.misses(box)) continue;
    const TriangleId id = entry.id;
    const Footprint footprint(scene.frame, latitude, scene.triangle(id),
                              scene.frame.draws[id.draw]);
    const std::optional<PixelBox> reach =
        footprint.triangle().reach(scene.frame, footprint.snapPixels());
    if (!reach || !footprint.mayBeDrawn()) continue;
    const PixelBox within{glm::max(reach->first, box.first), glm::min(reach->last, box.last)};
    const auto order = static_cast<Slot>(triangles_.size());
    const auto add = [&](Winding shownAs) {
      if (draw(footprint, order, within)) triangles_.push_back({id, footprint, shownAs});
    };
    const Winding winding =
        footprint.triangle().clockwise ? Winding::Clockwise : Winding::CounterClockwise;
    add(winding);
    if (!footprint.facingIsSure() && scene.frame.draws[id.draw].turnedSide) add(opposite(winding));
  }
}

// `order` settles who wins without a depth test. Both sides of a triangle have the same.
bool Contenders::draw(const Footprint& footprint, Slot order, const PixelBox& reach) {
  const auto slot = static_cast<Slot>(triangles_.size());
  const SamplePattern& pattern = scene_->frame.samples;
  const std::size_t before = hits_.size();
  for (int y = reach.first.y; y <= reach.last.y; ++y) {
    const glm::ivec2 span = footprint.span(y, {reach.first.x, reach.last.x});
    for (int x = span[0]; x <= span[1]; ++x) {
      for (std::size_t s = 0; s < pattern.count; ++s) {
        const std::optional<Coverage> coverage =
            footprint.cover(glm::dvec2(x, y) + glm::dvec2(pattern.offsets[s]) / double{kSubpixels});
        if (!coverage) continue;
        Sample& sample = samples_[indexOf({x, y}, s)];
        const DepthRange depth = lesserWins(coverage->depth, scene_->depthTest, order);
        if (depth.low > sample.limit) continue;
        hits_.push_back(
            {depth, slot, sample.latest,
             static_cast<std::uint8_t>(coverage->sure ? 0 : coverage->nearEdges.to_ulong())});
        sample.latest = static_cast<std::uint32_t>(hits_.size() - 1);
        if (coverage->sure) sample.limit = std::min(sample.limit, depth.high);
      }
    }
  }
  return hits_.size() > before;
}

// No one triangle is sure on a seam, but every API promises that one of them covers it. Triangles
// are struck out until each edge near the sample has a triangle on both sides.
void Contenders::closeSeams(Sample& sample) {
  constexpr std::size_t kMostTriangles = 32;  // Beyond it, what lies behind just stays legal.
  seam_.clear();
  for (std::uint32_t i = sample.latest; i != kNoHit; i = hits_[i].earlier) {
    if (hits_[i].nearEdges != 0 && hits_[i].depth.low <= sample.limit) seam_.push_back(&hits_[i]);
  }
  if (seam_.size() < 2 || seam_.size() > kMostTriangles) return;
  const auto isOpen = [&](const Hit* hit) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const auto closes = [&](const Hit* other) {
        return adjoins(triangles_[hit->slot], corner, triangles_[other->slot]);
      };
      if ((hit->nearEdges >> corner & 1U) != 0 && std::ranges::none_of(seam_, closes)) return true;
    }
    return false;
  };
  for (auto open = std::ranges::find_if(seam_, isOpen); open != seam_.end();
       open = std::ranges::find_if(seam_, isOpen))
    seam_.erase(open);
  if (seam_.empty()) return;
  const auto farthest = [](const Hit* hit) { return hit->depth.high; };
  sample.limit = std::min(sample.limit, farthest(*std::ranges::max_element(seam_, {}, farthest)));
}

std::span<const Contenders::Slot> Contenders::mayWin(glm::ivec2 pixel, std::size_t sampleIndex) {
  Sample& sample = samples_[indexOf(pixel, sampleIndex)];
  if (sample.latest != kNoHit && hits_[sample.latest].earlier != kNoHit) closeSeams(sample);
  winners_.clear();
  double nearest = std::numeric_limits<double>::infinity();
  for (std::uint32_t i = sample.latest; i != kNoHit; i = hits_[i].earlier) {
    if (hits_[i].depth.low > sample.limit) continue;
    winners_.push_back(hits_[i].slot);
    if (hits_[i].depth.high >= nearest) continue;
    nearest = hits_[i].depth.high;
    std::swap(winners_.front(), winners_.back());
  }
  if (std::isinf(sample.limit)) winners_.push_back(kBackground);
  return winners_;
}

}  // namespace goldrast
