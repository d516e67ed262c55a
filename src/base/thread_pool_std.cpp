// ThreadSanitizer cannot see oneTBB's locks, and suppressing its reports would hide real races.
#include <algorithm>
#include <future>
#include <vector>

#include "base/thread_pool.hpp"

namespace goldrast {

struct ThreadPool::Threads {
  std::vector<std::future<void>> running;
};

int ThreadPool::cores() {
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

ThreadPool::ThreadPool(int /*threads*/) : threads_(std::make_unique<Threads>()) {}

ThreadPool::~ThreadPool() = default;

void ThreadPool::spread(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::vector<std::future<void>>& running = threads_->running;
  running.clear();
  for (std::size_t i = 0; i < count; ++i)
    running.push_back(std::async(std::launch::async, work, i));
  for (const std::future<void>& thread : running) thread.wait();
  for (std::future<void>& thread : running) thread.get();
}

}  // namespace goldrast
