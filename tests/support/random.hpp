#pragma once

#include <glm/vec3.hpp>
#include <initializer_list>
#include <random>

namespace goldrast::test {

/// The same numbers with every standard library, which its distributions do not promise.
class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}

  float between(float low, float high) {
    return low + (high - low) * static_cast<float>(engine_() >> 8U) * 0x1p-24F;
  }

  int whole(int low, int high) {
    return low + static_cast<int>(engine_() % static_cast<unsigned>(high - low + 1));
  }

  glm::vec3 vector(float low, float high) {
    return glm::vec3{between(low, high), between(low, high), between(low, high)};
  }

  template <typename T>
  T oneOf(std::initializer_list<T> choices) {
    return choices.begin()[engine_() % choices.size()];
  }

 private:
  std::mt19937 engine_;
};

}  // namespace goldrast::test
