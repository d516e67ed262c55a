#include "diagnose/hypothesis.hpp"

#include <cmath>

namespace goldrast {

std::size_t ownerCount(const Numbers& numbers, const Scene& scene) {
  if (numbers.areOf<Light>()) return scene.lights.size();
  return numbers.areOf<Finish>() || numbers.areOf<Object>() ? scene.objects.size() : 1;
}

Values statedValues(const Numbers& numbers, const Scene& scene, std::size_t owner) {
  const auto read = [&]<typename Owner>(const Owner& from) {
    return std::get<Access<Owner>>(numbers.access).read(from);
  };
  if (numbers.areOf<Finish>()) return read(finishOf(scene.objects[owner].material));
  if (numbers.areOf<Light>()) return read(scene.lights[owner]);
  if (numbers.areOf<Object>()) return read(scene.objects[owner]);
  return numbers.areOf<Scene>() ? read(scene) : read(scene.image);
}

Claim Claim::asStated(const Mistake& mistake, Scope scope, const Scene& scene, Owners owners) {
  Claim claim{&mistake, std::move(owners), scope};
  const Numbers& numbers = claim.numbers();
  const auto append = [&](const Values& stated) {
    for (std::size_t i = 0; i < numbers.fitted; ++i) claim.values.push_back(stated[i]);
  };
  if (scope == Scope::Own) {
    for (const std::size_t owner : claim.owners) append(statedValues(numbers, scene, owner));
  } else if (scope == Scope::Same) {
    Values first{};
    for (std::size_t owner = 0; owner < ownerCount(numbers, scene) && first == Values{}; ++owner) {
      if (claim.covers(owner)) first = statedValues(numbers, scene, owner);
    }
    append(first);
  } else {
    claim.values.assign(scope == Scope::Shared ? 1 : numbers.fitted,
                        numbers.kind == Numbers::Kind::Place ? 0 : 1);
  }
  return claim;
}

Values Claim::inPlaceOf(const Values& stated, std::size_t owner) const {
  const std::size_t count = numbers().fitted;
  const auto rank = static_cast<std::size_t>(std::ranges::find(owners, owner) - owners.begin());
  Values found = stated;
  for (std::size_t i = 0; i < count; ++i) {
    if (scope == Scope::Own || scope == Scope::Same) {
      found[i] = static_cast<float>(values[scope == Scope::Own ? rank * count + i : i]);
      continue;
    }
    const double by = values[scope == Scope::Shared ? 0 : i];
    found[i] = static_cast<float>(numbers().kind == Numbers::Kind::Place ? stated[i] + by
                                                                         : stated[i] * by);
  }
  if (numbers().complete != nullptr) numbers().complete(found, stated);
  return found;
}

Claim simplestFit(const Mistake& mistake, const Scene& scene, Owners owners) {
  const bool isPlace = mistake.change.fitted->kind == Numbers::Kind::Place;
  return Claim::asStated(mistake, isPlace ? Claim::Scope::ByComponent : Claim::Scope::Shared, scene,
                         std::move(owners));
}

Hypothesis Hypothesis::with(const Claim& claim) const {
  Hypothesis both = *this;
  both.claims.insert(std::ranges::upper_bound(both.claims, claim.mistake, {}, &Claim::mistake),
                     claim);
  return both;
}

std::vector<const Advice*> Hypothesis::advice() const {
  std::vector<const Advice*> all;
  all.reserve(claims.size());
  for (const Claim& claim : claims) all.push_back(claim.mistake->advice);
  std::ranges::sort(all);
  all.erase(std::ranges::unique(all).begin(), all.end());
  return all;
}

std::vector<double> Hypothesis::values() const {
  std::vector<double> all;
  for (const Claim& claim : claims) all.insert(all.end(), claim.values.begin(), claim.values.end());
  return all;
}

Hypothesis Hypothesis::withValues(std::span<const double> values) const {
  Hypothesis changed = *this;
  auto next = values.begin();
  for (Claim& claim : changed.claims) {
    for (double& value : claim.values) value = *next++;
  }
  return changed;
}

std::vector<Claim> Hypothesis::geometry() const {
  std::vector<Claim> moving;
  for (const Claim& claim : claims) {
    if (claim.mistake->movesTriangles()) moving.push_back(claim);
  }
  return moving;
}

Scene Hypothesis::placed(Scene scene) const {
  for (const Claim& claim : geometry()) {
    const Change& change = claim.mistake->change;
    if (change.geometry != nullptr) change.geometry(scene);
    claim.apply(scene);
    for (std::size_t i = 0; i < scene.objects.size(); ++i) {
      claim.apply(scene.objects[i], i);
      if (change.dropsObjects && claim.covers(i)) scene.objects[i].mesh = Mesh();
    }
  }
  return scene;
}

PixelBox Hypothesis::window(const Scene& scene) const {
  for (const Claim& claim : claims) {
    if (!claim.mistake->isFittedBy(Numbers::Method::Viewport) &&
        !claim.mistake->isFittedBy(Numbers::Method::Scissor))
      continue;
    const Values box = claim.inPlaceOf(statedValues(claim.numbers(), scene, 0), 0);
    return {{std::lround(box[0]), std::lround(box[1])},
            {std::lround(box[0] + box[2]) - 1, std::lround(box[1] + box[3]) - 1}};
  }
  return {{0, 0}, {scene.image.size.width - 1, scene.image.size.height - 1}};
}

ImageSettings Hypothesis::targetOf(const Scene& scene) const {
  ImageSettings image = scene.image;
  for (const auto change : changes(&Change::target)) change(image);
  for (const Claim& claim : claims) claim.apply(image);
  return image;
}

Capture Hypothesis::changedPicture(Capture frame) const {
  for (const auto change : changes(&Change::picture)) change(frame);
  return frame;
}

}  // namespace goldrast
