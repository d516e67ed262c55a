// A guess at how a frame was drawn, and the scene and shaders that follow from it.
#pragma once

#include <vector>

#include "diagnose/catalogue.hpp"
#include "goldrast/diagnose.hpp"

namespace goldrast {

/// Values for a Mistake's Numbers.
struct Fit {
  enum class Scope {
    Shared,       ///< One factor for every number of every material or light.
    ByComponent,  ///< A factor or an offset for each number, shared by them all.
    Same,         ///< The numbers themselves, the same for them all.
    Own,          ///< The numbers themselves, for each of `owners`.
  };

  const Mistake* mistake;
  Scope scope;
  std::vector<std::size_t> owners;  ///< Objects or lights.
  std::vector<double> values;

  /// With the values that change nothing.
  Fit(const Mistake& wrong, Scope extent, const Scene& scene, std::vector<std::size_t> own = {});

  [[nodiscard]] const Numbers& numbers() const { return *mistake->change.fitted; }
  void apply(std::span<float> target, std::size_t owner) const;
};

/// How many materials or lights have the numbers.
std::size_t ownerCount(const Numbers& numbers, const Scene& scene);

std::vector<float> statedValues(const Numbers& numbers, const Scene& scene, std::size_t owner);

struct Hypothesis {
  std::vector<const Mistake*> mistakes;  ///< In the catalogue's order. None of them is fitted.
  std::vector<Fit> fits{};

  [[nodiscard]] Hypothesis with(const Mistake& mistake) const;
  [[nodiscard]] Hypothesis with(const Fit& fit) const;

  /// Sorted, so that hypotheses that tell users the same thing have equal lists.
  [[nodiscard]] std::vector<const Advice*> advice() const;

  /// Those of its changes of one kind that are not null.
  template <typename Function>
  [[nodiscard]] std::vector<Function*> changes(Function* Change::* kind) const {
    std::vector<Function*> found;
    for (const Mistake* mistake : mistakes) {
      if (mistake->change.*kind != nullptr) found.push_back(mistake->change.*kind);
    }
    return found;
  }

  [[nodiscard]] ImageSettings targetOf(const Scene& scene) const;
  [[nodiscard]] Capture changedPicture(Capture frame) const;
  [[nodiscard]] std::vector<Cause> causesIn(const Scene& scene) const;
};

/// Where the triangles land under a hypothesis.
class MistakenGeometry {
 public:
  /// A transposed matrix may spread thousands of objects over the whole picture. Past several times
  /// the work of `asStated`, the geometry is left with no tiles.
  MistakenGeometry(const Stated& stated, const Hypothesis& hypothesis, const ExactScene& asStated,
                   Workers& workers);
  MistakenGeometry(const MistakenGeometry&) = delete;
  MistakenGeometry& operator=(const MistakenGeometry&) = delete;
  ~MistakenGeometry() = default;

  [[nodiscard]] const ExactScene& exact() const { return exact_; }

 private:
  Scene scene_;
  ExactScene exact_;
};

/// How they are shaded. It points into its arguments.
class MistakenShaders : public Shaders {
 public:
  MistakenShaders(const Stated& stated, const Hypothesis& hypothesis, const Catalogue& catalogue);
  MistakenShaders(const MistakenShaders&) = delete;
  MistakenShaders& operator=(const MistakenShaders&) = delete;
  ~MistakenShaders() = default;

 private:
  std::unique_ptr<BoundedShading> equations_;
  std::vector<Light> lights_;
};

}  // namespace goldrast
