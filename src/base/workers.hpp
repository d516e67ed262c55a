#pragma once

#include <cstddef>
#include <functional>

#include "base/thread_pool.hpp"

namespace goldrast {

/// Shares jobs out among threads.
class Workers {
 public:
  /// `job` is the job's number, and `worker` is below count() and runs one job at a time.
  using Job = std::function<void(std::size_t job, std::size_t worker)>;

  /// 0 threads means every core.
  explicit Workers(int threads);

  [[nodiscard]] std::size_t count() const { return static_cast<std::size_t>(count_); }

  /// Runs jobs 0 to `jobs` - 1, starting them in order, and returns when all are done.
  void run(std::size_t jobs, const Job& job);

 private:
  int count_;
  ThreadPool pool_;
};

}  // namespace goldrast
