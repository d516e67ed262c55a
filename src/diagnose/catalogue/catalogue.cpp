#include "diagnose/catalogue/catalogue.hpp"

#include <algorithm>

#include "diagnose/catalogue/entries.hpp"

namespace goldrast {
namespace {

const Entries& entries() {
  static const Entries all = [] {
    Entries joined;
    for (const auto part :
         {missingThings, normalMistakes, termMistakes, directionMistakes, pipelineMistakes,
          textureMistakes, outputMistakes, wrongLighting, wrongPlaces})
      std::ranges::move(part(), std::back_inserter(joined));
    return joined;
  }();
  return all;
}

}  // namespace

bool Mistake::appliesTo(const Scene& scene) const {
  if (change.appliesTo != nullptr && !change.appliesTo(scene)) return false;
  if (change.concerns != nullptr) return std::ranges::any_of(scene.objects, change.concerns);
  if (change.fitted && change.fitted->areOf<Light>()) return !scene.lights.empty();
  return !(change.fitted && change.fitted->areOf<Finish>() && scene.objects.empty());
}

bool Mistake::movesTriangles() const {
  if (change.geometry != nullptr || change.dropsObjects) return true;
  return change.fitted && (change.fitted->areOf<Object>() || change.fitted->areOf<Scene>()) &&
         !isFittedBy(Numbers::Method::Scissor);
}

const std::vector<Mistake>& catalogue() {
  static const std::vector<Mistake> mistakes = [] {
    std::vector<Mistake> ways;
    for (const Entry& entry : entries()) {
      for (const Change& way : entry.ways) ways.push_back({&entry.advice, way});
    }
    return ways;
  }();
  return mistakes;
}

const Mistake& mistakeNamed(std::string_view name) {
  return *std::ranges::find(catalogue(), name, [](const Mistake& one) { return one.advice->name; });
}

}  // namespace goldrast
