#pragma once

#include <stdexcept>
#include <string>

namespace goldrast {

/// Bad input. The message names the file or value, and says what was expected.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A value of a Scene that cannot be drawn. The message is "place: problem".
class SceneError : public Error {
 public:
  /// `place` is spelled as in a scene file, such as "objects[2].material.shininess".
  SceneError(const std::string& place, const std::string& problem)
      : Error(place + ": " + problem), placeLength_(place.size()) {}

  [[nodiscard]] std::string place() const { return {what(), placeLength_}; }

 private:
  std::size_t placeLength_;
};

}  // namespace goldrast
