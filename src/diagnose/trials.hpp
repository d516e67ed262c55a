// Sets hypotheses up to be tried on one frame: on a few dozen pixels, on a few hundred, or on all
// of them.
#pragma once

#include <map>
#include <tuple>

#include "diagnose/mistaken_draws.hpp"
#include "diagnose/scorer.hpp"
#include "validate/tile_bounder.hpp"

namespace goldrast {

class Trials {
 public:
  enum class Extent { Glance, Sample };

  struct Judgement {
    Evidence evidence;
    std::vector<std::size_t> outside;
  };

  /// `devices` are tightest first, and the last admits all that the others do. The other arguments
  /// must outlive the trials.
  Trials(const Stated& stated, const Survey& survey, std::vector<Device> devices, Backend backend,
         Workers& workers, Budgets& budgets);

  [[nodiscard]] const std::vector<Device>& devices() const { return devices_; }
  Budget& budget() { return budgets_.searching; }

  /// Adds at most `count` of the pixels to the sample, and a few of those to the screen.
  void suspect(std::span<const std::size_t> pixels, std::size_t count);

  /// Nothing if it would take too much work. Whoever scores takes the cost from the budget.
  std::optional<Scorer> scorerFor(const Hypothesis& hypothesis, Extent extent, Device device);

  /// The whole frame, or as much as holds `enough` pixels that are outside. Nothing if it would
  /// take too much work.
  std::optional<Judgement> judge(const Hypothesis& hypothesis, Device device, std::size_t enough);

 private:
  using Geometry = std::vector<Claim>;
  using PictureKey = std::vector<void (*)(Capture&)>;
  using TargetKey = std::tuple<Device, Encoding, int, std::array<float, 4>>;

  void add(glm::ivec2 pixel, std::size_t rank);
  const ExactScene* place(const Geometry& geometry);
  void list(const Geometry& geometry, Extent extent, Device device);
  const Target& targetOf(const Hypothesis& hypothesis, Device device);
  Examiner examinerOf(const Hypothesis& hypothesis, Device device);

  const Stated& stated_;
  const Survey& survey_;
  std::vector<Device> devices_;
  Backend backend_;
  Workers& workers_;
  Budgets& budgets_;
  Work dearestStated_ = 0;                         // Of the samples of the stated geometry.
  std::array<std::vector<glm::ivec2>, 2> pixels_;  // By extent.
  // A large scene's geometry is large too, so only the stated one and the latest other are kept.
  ExactScene statedGeometry_;
  std::optional<MistakenGeometry> otherGeometry_;
  Geometry otherKey_;
  std::map<std::tuple<Geometry, Extent, Device>, std::shared_ptr<const Sample>> samples_;
  std::map<PictureKey, Capture> pictures_;
  std::map<TargetKey, Target> targets_;
  std::vector<Colorer> colorers_;
  std::vector<TileBounder> bounders_;
};

}  // namespace goldrast
