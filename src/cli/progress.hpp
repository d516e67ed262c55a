#pragma once

#include <functional>
#include <map>
#include <mutex>

namespace goldrast::cli {

/// Lets jobs that end in any order print in their own, above a bar if stderr is a terminal.
class Progress {
 public:
  explicit Progress(std::size_t jobs);

  /// From any thread, once for each job. `print` runs when the earlier jobs' have.
  void finish(std::size_t job, std::function<void()> print);

 private:
  std::size_t jobs_;
  bool hasBar_;
  std::mutex mutex_;
  std::size_t printed_ = 0;
  std::map<std::size_t, std::function<void()>> waiting_;
};

}  // namespace goldrast::cli
