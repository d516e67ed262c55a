// Is a frame one that a correct GPU may draw? docs/validation.md has the method.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "goldrast/capture.hpp"
#include "goldrast/render.hpp"
#include "goldrast/scene.hpp"

namespace goldrast {

enum class Outcome {
  Pass,
  Fail,          ///< At least one pixel is outside its legal values.
  Inconclusive,  ///< None is, but a wrong frame might have done as well. See Doubt.
};

/// Why a verdict is inconclusive. docs/validation.md has the shares at which each begins.
enum class Doubt {
  NothingShows,     ///< The scene has objects, but none is in the picture.
  FloatsTooCoarse,  ///< The scene's coordinates are so large that floats cannot place it.
  CoverageUnsure,   ///< Next to no pixel is surely covered.
  ValuesUndefined,  ///< Many pixels are unjudged.
  DepthUndecided,   ///< In many, depth cannot tell which surface wins.
  ObjectUnsure,     ///< One object could be missing.
  OnlySpecAllows,   ///< The API allows the frame, but no measured or desktop GPU draws it.
};

enum class PixelStatus : std::uint8_t {
  Legal,
  Outside,
  Unjudged,  ///< It has none of the values that can be worked out, but may have any value.
};

enum class Framebuffer : std::uint8_t {
  Offscreen,
  Default,  ///< OpenGL's window or pbuffer, which drivers store the other way up.
};

enum class MipLevels : std::uint8_t {
  Averaged,  ///< As Texture makes them.
  Blitted,   ///< By a bilinear lookup in the level before. That differs where a side is odd.
};

/// What an engine may choose without the scene saying so. The validator tries each choice.
struct EngineChoices {
  Framebuffer framebuffer = Framebuffer::Offscreen;
  MipLevels mipLevels = MipLevels::Averaged;

  auto operator<=>(const EngineChoices&) const = default;
};

struct Verdict {
  Outcome outcome;
  std::optional<Doubt> doubt;  ///< Set if the outcome is Inconclusive.
  Device device;          ///< The first that admits every pixel, or else the last that was tried.
  EngineChoices choices;  ///< Those that suit the frame best.
  bool tighterDevicesFailed;
  ImageSize size;
  std::size_t covered;  ///< Pixels that some triangle may touch.
  std::size_t surelyCovered;
  std::size_t outside;
  std::size_t unjudged;
  std::size_t loose;      ///< Pixels whose legal values are too wide to catch much.
  std::size_t contested;  ///< Those of them in which depth cannot tell which surface wins.
  std::size_t saturated;  ///< Covered pixels with a channel that is clamped at 1.
  /// An object that may show in many pixels, but need show in none. By its place in the file.
  std::optional<std::size_t> unsureObject;
  std::vector<PixelStatus> pixels;  ///< Row by row, from the top.
};

/// True if a frame is inconclusive, and no GPU of desktop precision draws it.
inline bool onlyLooseLimitsAdmit(const Verdict& verdict) {
  return verdict.doubt && verdict.doubt != Doubt::FloatsTooCoarse && verdict.tighterDevicesFailed &&
         (verdict.device == Device::SwiftShader || verdict.device == Device::Spec);
}

/// In codes, or from 0 to 1 for a frame of floats. Both ends are legal.
struct ColorRange {
  glm::vec4 low, high;
};

struct LegalValues {
  std::vector<ColorRange> ranges;  ///< One for each surface, or mix of them, that may show.
  bool anyValue;                   ///< The API leaves one of those undefined.
};

/// A vector or a term of the lighting equations, under its name in docs/lighting.md.
struct Term {
  std::string name;
  std::vector<float> value;
};

/// A triangle that may show in a pixel. Its values are for exact geometry, at the pixel's centre.
struct Candidate {
  std::size_t object;
  std::size_t triangle;
  std::vector<int> samples;  ///< Those that it may win.
  bool sure;                 ///< Nothing else may win them.
  glm::vec3 barycentrics;    ///< With perspective.
  double depth;              ///< As the depth buffer holds it, from 0 to 1.
  std::vector<Term> terms;
  Color color;  ///< Linear, and not clamped.
};

struct Explanation {
  std::vector<Candidate> candidates;
  bool backgroundMayShow;
  LegalValues legal;
};

struct ValidateOptions {
  /// Unset, the measured devices that the API allows are tried in turn, and then Device::Desktop.
  /// A frame that only Device::Spec then admits is inconclusive.
  std::optional<Device> device;
  Backend backend = Backend::Simd;
  int threads = 0;
};

/// Judges one frame, which has the scene's size, and alpha if the scene does. Bad input throws
/// Error.
Verdict validate(const Scene& scene, const Capture& frame, const ValidateOptions& options = {});

/// Judges frames of one scene, and works out each pixel's legal values only once.
/// Use one Validator from one thread at a time. Bad input throws Error, as does a scene whose
/// files are missing.
class Validator {
 public:
  explicit Validator(Scene scene, const ValidateOptions& options = {});
  Validator(Validator&&) noexcept;
  Validator& operator=(Validator&&) noexcept;
  Validator(const Validator&) = delete;
  Validator& operator=(const Validator&) = delete;
  ~Validator();

  Verdict judge(const Capture& frame);

  LegalValues legalValues(int x, int y, Device device, Precision precision = Precision::Codes,
                          EngineChoices choices = {});
  Explanation explain(int x, int y, Device device, Precision precision = Precision::Codes,
                      EngineChoices choices = {});

  [[nodiscard]] const Scene& scene() const;

  /// In the order in which judge() tries them.
  [[nodiscard]] const std::vector<Device>& devices() const;

 private:
  class Judge;
  std::unique_ptr<Judge> judge_;
};

}  // namespace goldrast
