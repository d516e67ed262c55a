// What a mistake is made of. The files beside this one list them all.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "diagnose/catalogue/wrong_steps.hpp"
#include "goldrast/diagnose.hpp"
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

using Values = std::array<float, 6>;

template <typename Owner>
struct Access {
  Values (*read)(const Owner&);
  void (*write)(Owner&, const Values&);
};

/// Numbers of each material, light or object, or of the whole picture, that may be wrong by an
/// amount to be fitted.
struct Numbers {
  enum class Kind {
    Color,   ///< Wrong by a factor, or in every channel.
    Amount,  ///< Wrong by a factor, or in only some of the numbers.
    Place,   ///< Wrong by an offset.
  };
  /// How search.cpp finds the values.
  enum class Method { LeastSquares, MipBias, ClearColor, Shift, Aspect, Move, Viewport, Scissor };

  std::vector<std::string_view> keys;  ///< In a scene file. Each holds `width` of the numbers.
  std::size_t width = 3;
  std::size_t fitted = width;  ///< `complete` works out any others.
  std::variant<Access<Finish>, Access<Light>, Access<Object>, Access<ImageSettings>, Access<Scene>>
      access;
  Kind kind = Kind::Color;
  Method method = Method::LeastSquares;
  void (*complete)(Values& found, const Values& stated) = nullptr;
  /// The mistake whose numbers, at zero, switch off the term that these are part of.
  std::string_view term{};
  float audited = 0;  ///< The factor, or the first number's offset, that an audit tries.

  template <typename Owner>
  [[nodiscard]] bool areOf() const {
    return std::holds_alternative<Access<Owner>>(access);
  }
};

/// All that a mistake may change. Any part may be null.
struct Change {
  bool (*appliesTo)(const Scene&) = nullptr;
  /// Set if it may be made in only some objects: whether it would change this one.
  bool (*concerns)(const Object&) = nullptr;
  /// Where triangles land, and which of them show. It costs a pass over all the triangles.
  void (*geometry)(Scene&) = nullptr;
  bool dropsObjects = false;
  void (*uniforms)(Uniforms&, const Stated&) = nullptr;
  void (*light)(Light&, const Stated&) = nullptr;
  void (*sampler)(TextureMap&) = nullptr;
  glm::vec2 (*texcoord)(glm::vec2) = nullptr;
  Interpolation interpolation = Interpolation::Perspective;
  std::optional<WrongStep> step{};
  void (*target)(ImageSettings&) = nullptr;
  /// To the finished picture. Doing it twice undoes it.
  void (*picture)(Capture&) = nullptr;
  std::optional<Numbers> fitted{};
  /// How the scene file would state it.
  std::string (*edit)(const Scene&) = nullptr;
};

/// One way of making a mistake.
struct Mistake {
  const Advice* advice;
  Change change;

  [[nodiscard]] bool appliesTo(const Scene& scene) const;
  [[nodiscard]] bool movesTriangles() const;
  [[nodiscard]] bool isFittedBy(Numbers::Method method) const {
    return change.fitted && change.fitted->method == method;
  }
};

/// The ways of one mistake lie together, the most usual first. Changes apply in this order.
const std::vector<Mistake>& catalogue();

/// Its first way. The name is one of the catalogue's.
const Mistake& mistakeNamed(std::string_view name);

}  // namespace goldrast
