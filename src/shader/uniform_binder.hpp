#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "shader/program.hpp"
#include "shader/scene_values.hpp"

namespace goldrast::shader {

/// Matches a program's uniforms with their bindings once, and then fills its blocks for any object.
class UniformBinder {
 public:
  /// Throws Error if a uniform in use has no binding, or one of another type.
  UniformBinder(const Scene& scene, const Program& program, const ShaderSettings& settings);

  /// `bytes` has the block's size, and is zero.
  void fill(std::size_t block, const Object& object, std::span<std::byte> bytes) const;

  /// What is allowed, but may be a mistake.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  struct Bound {
    Uniform uniform;
    SceneValue value;
    bool transposed;
  };

  std::vector<std::vector<Bound>> blocks_;
  std::vector<std::string> warnings_;
};

}  // namespace goldrast::shader
