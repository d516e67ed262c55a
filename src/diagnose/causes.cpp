#include "diagnose/causes.hpp"

#include <fmt/core.h>

#include <set>

#include "goldrast/names.hpp"

namespace goldrast {
namespace {

std::string objectAt(const Scene& scene, std::size_t object) {
  return fmt::format("objects[{}]", placeInFile(scene, object));
}

std::string placeOf(const Numbers& numbers, std::string_view key, const Scene& scene,
                    std::size_t owner) {
  if (numbers.areOf<Finish>()) return fmt::format("{}.material.{}", objectAt(scene, owner), key);
  if (numbers.areOf<Object>()) return fmt::format("{}.{}", objectAt(scene, owner), key);
  if (!numbers.areOf<Light>()) return std::string(key);
  const bool isDirection =
      key == "position" && std::holds_alternative<DirectionalLight>(scene.lights[owner]);
  return fmt::format("lights[{}].{}", owner, isDirection ? "to_light" : key);
}

void addNumbers(const Claim& claim, const Scene& scene, std::vector<FittedValue>& fitted) {
  const Numbers& numbers = claim.numbers();
  const auto concerns = claim.mistake->change.concerns;
  for (std::size_t owner = 0; owner < ownerCount(numbers, scene); ++owner) {
    if (!claim.covers(owner) || (concerns != nullptr && !concerns(scene.objects[owner]))) continue;
    const Values stated = statedValues(numbers, scene, owner);
    const Values found = claim.inPlaceOf(stated, owner);
    for (std::size_t key = 0; key < numbers.keys.size(); ++key) {
      const auto ofKey = [&](const Values& all) {
        const auto part = std::span(all).subspan(key * numbers.width, numbers.width);
        return std::vector(part.begin(), part.end());
      };
      if (ofKey(found) == ofKey(stated)) continue;
      fitted.push_back(
          {placeOf(numbers, numbers.keys[key], scene, owner), ofKey(found), ofKey(stated)});
    }
  }
}

std::string wrapOf(const TextureMap& map) {
  if (map.wrapU == map.wrapV) return std::string(nameOf(map.wrapU));
  return fmt::format("[{}, {}]", nameOf(map.wrapU), nameOf(map.wrapV));
}

FittedValue samplerOf(const Change& change, const Scene& scene, std::size_t object) {
  const TextureMap& stated = *scene.objects[object].material.texture;
  TextureMap found = stated;
  change.sampler(found);
  const std::string texture = objectAt(scene, object) + ".material.texture.";
  if (found.filter == stated.filter)
    return {texture + "wrap", {}, {}, wrapOf(found), wrapOf(stated)};
  return {texture + "filter",
          {},
          {},
          std::string(nameOf(found.filter)),
          std::string(nameOf(stated.filter))};
}

void addOwners(const Claim& claim, const Scene& scene, std::vector<FittedValue>& fitted) {
  const Change& change = claim.mistake->change;
  if (change.light != nullptr) {
    for (const std::size_t light : claim.owners)
      fitted.push_back({fmt::format("lights[{}]", light), {}, {}, "affected"});
  }
  if (change.concerns == nullptr || (claim.owners.empty() && change.sampler == nullptr)) return;
  std::set<std::size_t> withOtherParts;
  for (std::size_t i = 0; i < scene.objects.size(); ++i) {
    if (!claim.covers(i)) withOtherParts.insert(placeInFile(scene, i));
  }
  for (std::size_t i = 0; i < scene.objects.size(); ++i) {
    if (!claim.covers(i) || !change.concerns(scene.objects[i])) continue;
    if (change.sampler != nullptr) {
      fitted.push_back(samplerOf(change, scene, i));
      continue;
    }
    const std::string word = change.dropsObjects ? "missing" : "affected";
    fitted.push_back({objectAt(scene, i),
                      {},
                      {},
                      withOtherParts.contains(placeInFile(scene, i)) ? "partly " + word : word});
  }
}

}  // namespace

Cause causeOf(const Mistake& mistake, const Scene& scene) {
  const auto& [name, problem, fix, code] = *mistake.advice;
  return {std::string(name), std::string(problem), std::string(fix), std::string(code),
          mistake.change.edit != nullptr ? mistake.change.edit(scene) : ""};
}

std::vector<Cause> causesOf(const Hypothesis& hypothesis, const Scene& scene) {
  std::vector<Cause> causes;
  for (const Claim& claim : hypothesis.claims) {
    if (causes.empty() || causes.back().name != claim.mistake->advice->name)
      causes.push_back(causeOf(*claim.mistake, scene));
    Cause& cause = causes.back();
    if (claim.scope == Claim::Scope::Shared) cause.factor = static_cast<float>(claim.values[0]);
    // An edit changes the whole scene.
    if (!claim.owners.empty()) cause.edit.clear();
    (claim.mistake->change.fitted ? addNumbers : addOwners)(claim, scene, cause.fitted);
    // Of a model's parts, which share a place, the first stands for all.
    std::set<std::string> seen;
    std::erase_if(cause.fitted,
                  [&](const FittedValue& value) { return !seen.insert(value.place).second; });
  }
  return causes;
}

}  // namespace goldrast
