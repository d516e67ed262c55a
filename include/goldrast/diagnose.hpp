// Which mistake was a frame drawn with? docs/diagnosis.md has the method.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "goldrast/validate.hpp"

namespace goldrast {

/// What the frame was drawn with, in place of what the scene says.
struct FittedValue {
  std::string place;  ///< As in a scene file, such as "objects[2].material.shininess".
  std::vector<float> found, stated;
  std::string foundWord{}, statedWord{};  ///< For what is no number, such as "clamp" or "missing".
};

/// An entry of the catalogue (docs/mistakes.md), as it applies to one scene.
struct Cause {
  std::string name;
  std::string problem;
  std::string fix;
  std::string code;  ///< A line that is right.
  std::string edit;  ///< What the scene file would say if this were meant. May be empty.
  std::vector<FittedValue> fitted{};
  std::optional<float> factor{};  ///< If all the fitted values share one.
};

struct Finding {
  std::vector<Cause> causes;
  Device device;
  std::size_t outside;  ///< Pixels that are still outside. None, unless it is a guess.
};

/// Where to look for a mistake that has no name.
enum class Lead { Ambient, Diffuse, Specular, Edges };

/// The pixels of one object that are outside.
struct Discrepancy {
  std::optional<std::size_t> object;  ///< Nothing for the background.
  std::size_t pixels;                 ///< All that show it.
  std::size_t outside;
  float meanError;  ///< Of those, in codes. Positive if the frame is brighter.
  std::vector<Lead> leads;
  glm::vec3 channelErrors{};  ///< The mean error of red, of green and of blue.
};

struct Diagnosis {
  /// The simplest ones, at most three. Each makes the whole frame legal.
  std::vector<Finding> explanations;

  // The rest is for a failure with no explanation.
  std::optional<Finding> guess;
  std::vector<Discrepancy> discrepancies;  ///< Most pixels first.
  bool cutShort = false;                   ///< The limit on work left some hypotheses untried.
};

/// `verdict` is the Validator's for the same scene, frame and options. A frame that only
/// Device::Spec admits may get a mistake that fits a tighter device. Any other that does not fail
/// gets nothing.
Diagnosis diagnose(const Scene& scene, const Capture& frame, const Verdict& verdict,
                   const ValidateOptions& options = {});

/// What one mistake does to a scene.
struct Exposure {
  Cause cause;          ///< A wrong number is tried a little off.
  std::size_t outside;  ///< None if the scene hides the mistake.
  /// The earlier mistake that gives just the same frame, if the scene reveals both.
  std::optional<std::string> sameAs;
};

/// Draws the scene with each mistake of the catalogue, and judges the frames. `inspect` sees them.
std::vector<Exposure> audit(const Scene& scene, const ValidateOptions& options = {},
                            const std::function<void(const Exposure&, const Image&)>& inspect = {});

}  // namespace goldrast
