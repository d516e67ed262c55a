#pragma once

#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace goldrast {

/// Owns a file descriptor.
class Descriptor {
 public:
  /// Takes a system call's result, and throws std::system_error if that failed.
  explicit Descriptor(int number) : number_(number) {
    if (number < 0) throw std::system_error(errno, std::generic_category());
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(number_); }

  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

}  // namespace goldrast
