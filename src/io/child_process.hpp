#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <string_view>

#include "io/descriptor.hpp"

namespace goldrast {

/// A program that runs from its bytes in memory, so that there is no file to install or to find.
/// It has a socket for its standard input, and must end by itself once that is closed.
class ChildProcess {
 public:
  /// Throws std::system_error if it cannot be started.
  ChildProcess(const char* name, std::string_view program);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  /// Waits for its end.
  ~ChildProcess();

  [[nodiscard]] int socket() const { return socket_->number(); }

  /// Which goes to none of our own streams.
  [[nodiscard]] std::string firstLinePrinted() const;

 private:
  Descriptor output_;
  std::optional<Descriptor> socket_;
  pid_t id_ = 0;
};

}  // namespace goldrast
