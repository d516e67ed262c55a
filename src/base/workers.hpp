#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace goldrast {

/// The only place that knows about threads.
class Workers {
 public:
  /// `job` is the job's number, and `worker` is below count() and runs one job at a time.
  using Job = std::function<void(std::size_t job, std::size_t worker)>;

  /// 0 threads means every core.
  explicit Workers(int threads);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers();

  [[nodiscard]] std::size_t count() const;

  /// Runs jobs 0 to `jobs` - 1, starting them in order, and returns when all are done.
  void run(std::size_t jobs, const Job& job);

 private:
  struct Pool;
  std::unique_ptr<Pool> pool_;
};

}  // namespace goldrast
