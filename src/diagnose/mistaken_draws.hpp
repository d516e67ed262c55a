// The geometry and the shaders that follow from a hypothesis, as the validator takes them.
#pragma once

#include <map>

#include "diagnose/hypothesis.hpp"

namespace goldrast {

/// Where the triangles land.
class MistakenGeometry {
 public:
  MistakenGeometry(const Stated& stated, const Hypothesis& hypothesis, const ExactScene& asStated,
                   Workers& workers);
  MistakenGeometry(const MistakenGeometry&) = delete;
  MistakenGeometry& operator=(const MistakenGeometry&) = delete;
  ~MistakenGeometry() = default;

  /// Null if it would take many times the work of the stated scene to bound. A transposed matrix
  /// may spread thousands of objects over the whole picture.
  [[nodiscard]] const ExactScene* exact() const { return isTangled_ ? nullptr : &exact_; }

 private:
  Scene scene_;
  ExactScene exact_;
  bool isTangled_;
};

/// How they are shaded. It points into its arguments.
class MistakenShaderModel : public ShaderModel {
 public:
  MistakenShaderModel(const Stated& stated, const Hypothesis& hypothesis, Backend backend);
  MistakenShaderModel(const MistakenShaderModel&) = delete;
  MistakenShaderModel& operator=(const MistakenShaderModel&) = delete;
  ~MistakenShaderModel() = default;

 private:
  void change(Uniforms& u, std::size_t object) const;

  const Stated& stated_;
  const Hypothesis& hypothesis_;
  std::unique_ptr<BoundedShading> equations_;
  std::vector<Light> lights_;
  std::map<std::size_t, TextureMap> samplers_;  // By object, where they are not the scene's.
};

}  // namespace goldrast
