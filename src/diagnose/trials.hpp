// Tries hypotheses on one frame: on a few dozen pixels, on a few hundred, or on all of them.
#pragma once

#include <map>

#include "diagnose/hypothesis.hpp"
#include "validate/tile_bounder.hpp"

namespace goldrast {

struct Score {
  std::size_t outside = 0;
  double distance = 0;  ///< Grows with the pixels that are not legal, and slowly with their errors.
  double misfit = 0;    ///< From the middles of the ranges. It ranks hypotheses that are all legal.
};

/// One channel of a pixel, in linear light.
struct Residual {
  double error;
  double allowed;  ///< Infinite if the pixel tells a fit nothing.
};

class Trials {
 public:
  enum class Extent { Screen, Sample };

  /// `devices` are tightest first, and the last admits all that the others do. Hypotheses are
  /// scored as that one. The other arguments must outlive the trials.
  Trials(const Stated& stated, const Capture& frame, std::vector<Device> devices,
         const Catalogue& catalogue, Workers& workers);

  [[nodiscard]] const std::vector<Device>& devices() const { return devices_; }

  /// Adds some of the verdict's pixels that are outside to the sample, and a few to the screen.
  void suspect(const Verdict& verdict, std::size_t count);

  /// Must come before score(), which may then see an older, smaller sample.
  /// Returns false if the hypothesis would take too long to try.
  bool prepare(const Hypothesis& hypothesis);
  /// Must come before the other const calls, which then see the present one.
  void refresh(const Hypothesis& hypothesis, Device device);

  // Each worker may make one of these calls at a time.
  [[nodiscard]] Score score(const Hypothesis& hypothesis, Extent extent, std::size_t worker) const;
  [[nodiscard]] bool sampleIsLegal(const Hypothesis& hypothesis, Device device,
                                   std::size_t worker) const;
  [[nodiscard]] std::vector<Residual> residuals(const Hypothesis& hypothesis, Extent extent,
                                                std::size_t worker) const;
  /// Those that alone show in a pixel of the sample that is outside.
  [[nodiscard]] std::vector<std::size_t> objectsOutside(const Hypothesis& hypothesis,
                                                        std::size_t worker) const;

  /// The whole frame, or as much as holds `enough` pixels that are outside.
  Verdict judge(const Hypothesis& hypothesis, Device device, std::size_t enough);

 private:
  using GeometryKey = std::vector<void (*)(Scene&)>;
  using PictureKey = std::vector<void (*)(Capture&)>;

  // Some pixels, as one device may draw them.
  struct View {
    Extent extent;
    Device device;
    auto operator<=>(const View&) const = default;
  };

  struct Target {
    Storage stored, exact;
  };

  [[nodiscard]] View loosest(Extent extent) const { return {extent, devices_.back()}; }
  const ExactScene& geometryOf(const Hypothesis& hypothesis);
  void list(const Hypothesis& hypothesis, View view);
  [[nodiscard]] const FragmentList& fragmentsOf(const Hypothesis& hypothesis, View view) const;
  [[nodiscard]] const Target& targetOf(const Hypothesis& hypothesis, View view) const;
  [[nodiscard]] LegalTile color(const Hypothesis& hypothesis, View view, Storage Target::* storage,
                                std::size_t worker) const;
  [[nodiscard]] std::vector<glm::vec4> valuesOf(const Hypothesis& hypothesis, View view) const;
  [[nodiscard]] Score score(const Hypothesis& hypothesis, View view, std::size_t worker) const;

  const Stated& stated_;
  const Capture& frame_;
  std::vector<Device> devices_;
  const Catalogue& catalogue_;
  Workers& workers_;
  // By extent. Pixels only ever join the end, so an older FragmentList covers the start.
  std::array<std::vector<glm::ivec2>, 2> pixels_;
  // A large scene's geometry is large too, so only the stated one and the latest other are kept.
  ExactScene statedGeometry_;
  std::optional<MistakenGeometry> otherGeometry_;
  GeometryKey otherKey_;
  std::map<std::pair<GeometryKey, View>, FragmentList> fragments_;
  std::map<PictureKey, Capture> pictures_;
  std::map<std::pair<Encoding, Device>, Target> targets_;
  mutable std::vector<Colorer> colorers_;
  std::vector<TileBounder> bounders_;
};

}  // namespace goldrast
