#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace goldrast {

/// The threads under Workers: oneTBB's, or the standard library's for ThreadSanitizer.
class ThreadPool {
 public:
  static int cores();

  explicit ThreadPool(int threads);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  /// Calls `work` once with each number below `count`, and passes on an exception.
  void spread(std::size_t count, const std::function<void(std::size_t)>& work);

 private:
  struct Threads;
  std::unique_ptr<Threads> threads_;
};

}  // namespace goldrast
