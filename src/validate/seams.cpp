#include "validate/seams.hpp"

#include <algorithm>
#include <tuple>

namespace goldrast {
namespace {

int windingOf(const ExactTriangle& triangle, glm::dvec2 point) {
  if (!glm::all(glm::greaterThan(triangle.edgeValues(point), glm::dvec3(0)))) return 0;
  return triangle.clockwise ? 1 : -1;
}

}  // namespace

void Seams::listEdges(std::span<const Member> members) {
  edges_.clear();
  for (std::uint32_t i = 0; i < members.size(); ++i) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
      glm::vec3 a = members[i].triangle->source[(corner + 1) % 3];
      glm::vec3 b = members[i].triangle->source[(corner + 2) % 3];
      if (!members[i].nearEdges[corner] || a == b) continue;
      const bool rises = std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z);
      if (!rises) std::swap(a, b);
      edges_.push_back({members[i].draw, {a.x, a.y, a.z, b.x, b.y, b.z}, rises ? 1 : -1, i});
    }
  }
  std::ranges::sort(edges_, {}, [](const Edge& edge) { return std::tie(edge.draw, edge.ends); });
}

std::uint32_t Seams::patchOf(std::uint32_t member) {
  while (patches_[member].parent != member)
    member = patches_[member].parent = patches_[patches_[member].parent].parent;
  return member;
}

// Of the members that face one way, or of all.
double Seams::sureDepthAmong(std::span<const Member> members, std::optional<bool> clockwise,
                             glm::dvec2 probe) {
  const auto counts = [&](std::uint32_t i) {
    return !clockwise || members[i].triangle->clockwise == *clockwise;
  };
  patches_.clear();
  for (std::uint32_t i = 0; i < members.size(); ++i)
    patches_.push_back({i, false, windingOf(*members[i].triangle, probe), members[i].farthest});

  for (auto edge = edges_.begin(); edge != edges_.end();) {
    std::optional<std::uint32_t> joined;
    int balance = 0;
    for (const Edge& first = *edge;
         edge != edges_.end() && edge->draw == first.draw && edge->ends == first.ends; ++edge) {
      if (!counts(edge->member)) continue;
      balance += edge->direction;
      const std::uint32_t patch = patchOf(edge->member);
      if (!joined) joined = patch;
      if (patch == *joined) continue;
      Patch& whole = patches_[*joined];
      whole.isOpen |= patches_[patch].isOpen;
      whole.winding += patches_[patch].winding;
      whole.farthest = std::max(whole.farthest, patches_[patch].farthest);
      patches_[patch].parent = *joined;
    }
    if (balance != 0) patches_[*joined].isOpen = true;
  }

  double depth = kInfinity;
  for (std::uint32_t i = 0; i < members.size(); ++i) {
    const auto& [parent, isOpen, winding, farthest] = patches_[i];
    const Draw& draw = *members[i].draw;
    const bool isDrawn =
        winding > 0 ? draw.drawsClockwise : winding < 0 && draw.drawsCounterClockwise;
    // A patch whose members all miss the sample has no depth.
    if (parent == i && counts(i) && !isOpen && isDrawn && std::isfinite(farthest))
      depth = std::min(depth, farthest);
  }
  return depth;
}

double Seams::sureDepth(std::span<const Member> members, glm::dvec2 sample, double snapPixels) {
  listEdges(members);
  // The winding number is the same all round the sample, but edges often run exactly through it.
  const glm::dvec2 probe = sample + snapPixels * glm::dvec2(0.3719, 0.2287);
  const auto facesLikeFirst = [&](const Member& member) {
    return member.triangle->clockwise == members.front().triangle->clockwise;
  };
  // All together close a crumpled surface, and one side alone a sheet with faces on both.
  const double depth = sureDepthAmong(members, std::nullopt, probe);
  if (std::ranges::all_of(members, facesLikeFirst)) return depth;
  return std::min(
      {depth, sureDepthAmong(members, true, probe), sureDepthAmong(members, false, probe)});
}

}  // namespace goldrast
