// A guess at how a frame was drawn.
#pragma once

#include <algorithm>
#include <vector>

#include "diagnose/catalogue/catalogue.hpp"

namespace goldrast {

/// Objects or lights, by their places in the scene's lists, in order.
using Owners = std::vector<std::size_t>;

/// That one mistake was made: where, and with what values if it has Numbers.
struct Claim {
  enum class Scope {
    Shared,       ///< One factor for every number of every owner.
    ByComponent,  ///< A factor or an offset for each number, shared by the owners.
    Same,         ///< The numbers themselves, the same for them all.
    Own,          ///< The numbers themselves, for each of `owners`.
  };

  const Mistake* mistake;
  Owners owners{};  ///< Empty for all of them.
  Scope scope = Scope::Same;
  std::vector<double> values{};

  /// With values that are the scene's, for a fit to start from.
  static Claim asStated(const Mistake& mistake, Scope scope, const Scene& scene,
                        Owners owners = {});

  [[nodiscard]] const Numbers& numbers() const { return *mistake->change.fitted; }
  [[nodiscard]] bool fitsLighting() const {
    return mistake->isFittedBy(Numbers::Method::LeastSquares);
  }
  [[nodiscard]] bool covers(std::size_t owner) const {
    return owners.empty() || std::ranges::binary_search(owners, owner);
  }
  [[nodiscard]] Values inPlaceOf(const Values& stated, std::size_t owner) const;

  /// Does nothing unless the claim has numbers of this kind of owner.
  template <typename Owner>
  void apply(Owner& target, std::size_t owner = 0) const {
    if (!mistake->change.fitted || !numbers().areOf<Owner>() || !covers(owner)) return;
    const auto& [read, write] = std::get<Access<Owner>>(numbers().access);
    write(target, inPlaceOf(read(target), owner));
  }

  auto operator<=>(const Claim&) const = default;
};

/// How many materials, lights or objects have the numbers. The picture counts as one.
std::size_t ownerCount(const Numbers& numbers, const Scene& scene);

Values statedValues(const Numbers& numbers, const Scene& scene, std::size_t owner);

/// A shared factor, or for a place a shared offset.
Claim simplestFit(const Mistake& mistake, const Scene& scene, Owners owners = {});

struct Hypothesis {
  std::vector<Claim> claims;  ///< They apply in this order.

  /// Keeps the claims in the catalogue's order.
  [[nodiscard]] Hypothesis with(const Claim& claim) const;

  /// Each once and sorted, so that hypotheses that tell users the same thing have equal lists.
  [[nodiscard]] std::vector<const Advice*> advice() const;

  /// Those of its changes of one kind that are not null.
  template <typename Function>
  [[nodiscard]] std::vector<Function*> changes(Function* Change::* kind) const {
    std::vector<Function*> found;
    for (const Claim& claim : claims) {
      if (claim.mistake->change.*kind != nullptr) found.push_back(claim.mistake->change.*kind);
    }
    return found;
  }

  /// Those of all its claims, one after another.
  [[nodiscard]] std::vector<double> values() const;
  [[nodiscard]] Hypothesis withValues(std::span<const double> values) const;

  /// The claims that move or drop triangles.
  [[nodiscard]] std::vector<Claim> geometry() const;
  /// The scene with those. Its objects keep their places.
  [[nodiscard]] Scene placed(Scene scene) const;
  /// The pixels that triangles may be drawn in.
  [[nodiscard]] PixelBox window(const Scene& scene) const;
  [[nodiscard]] ImageSettings targetOf(const Scene& scene) const;
  [[nodiscard]] Capture changedPicture(Capture frame) const;
};

inline bool holds(const PixelBox& box, glm::ivec2 pixel) {
  return pixel.x >= box.first.x && pixel.y >= box.first.y && pixel.x <= box.last.x &&
         pixel.y <= box.last.y;
}

}  // namespace goldrast
