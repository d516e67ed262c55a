// What a mistake is made of. catalogue.cpp lists them all.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "validate/colorer.hpp"

namespace goldrast {

/// What users are told.
struct Advice {
  std::string_view name, problem, fix, code;
};

/// The scene as it should be drawn.
struct Stated {
  const Scene& scene;
  CameraMatrices camera;
  EngineChoices choices{};
};

/// Numbers of each material, or of each light, that may be wrong by an amount to be fitted.
struct Numbers {
  enum class Change { Factor, Offset };

  std::string_view key;  ///< In a scene file. A directional light's position is its to_light.
  std::span<float> (*ofMaterial)(Finish&) = nullptr;
  std::span<float> (*ofLight)(Light&) = nullptr;
  Change change = Change::Factor;
  float audited = 0;  ///< The factor, or the first number's offset, that an audit tries.
};

/// All that a mistake may change, but for the steps. Any part may be null.
struct Change {
  bool (*appliesTo)(const Scene&) = nullptr;
  /// Where triangles land, and which of them show. It costs a pass over all the triangles.
  void (*geometry)(Scene&) = nullptr;
  void (*uniforms)(Uniforms&, const Stated&) = nullptr;
  void (*light)(Light&, const Stated&) = nullptr;
  glm::vec2 (*texcoord)(glm::vec2) = nullptr;
  void (*target)(ImageSettings&) = nullptr;
  /// To the finished picture. Doing it twice undoes it.
  void (*picture)(Capture&) = nullptr;
  Interpolation interpolation = Interpolation::Perspective;
  std::optional<Numbers> fitted{};
  /// How the scene file would state it.
  std::string (*edit)(const Scene&) = nullptr;
};

/// One way of making a mistake.
struct Mistake {
  const Advice* advice;
  Change change;

  [[nodiscard]] bool appliesTo(const Scene& scene) const {
    return change.appliesTo == nullptr || change.appliesTo(scene);
  }
};

struct Catalogue {
  /// The ways of one mistake lie together, the most usual first. Changes apply in this order.
  std::vector<Mistake> mistakes;
  /// The equations with the steps that these elements of `mistakes` change.
  std::unique_ptr<BoundedShading> (*equationsWith)(std::span<const Mistake* const>);
};

/// `backend` is one of availableBackends().
const Catalogue& catalogue(Backend backend);

}  // namespace goldrast
