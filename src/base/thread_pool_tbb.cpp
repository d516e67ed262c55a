#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <optional>

#include "base/thread_pool.hpp"

namespace goldrast {

struct ThreadPool::Threads {
  std::optional<tbb::global_control> moreThanCores;
  tbb::task_arena arena;
};

int ThreadPool::cores() { return tbb::info::default_concurrency(); }

ThreadPool::ThreadPool(int threads) : threads_(std::make_unique<Threads>()) {
  // The control is process-wide, so it is only used to raise oneTBB's limit, never to lower it.
  if (threads > cores())
    threads_->moreThanCores.emplace(tbb::global_control::max_allowed_parallelism, threads);
  threads_->arena.initialize(threads);
}

ThreadPool::~ThreadPool() = default;

void ThreadPool::spread(std::size_t count, const std::function<void(std::size_t)>& work) {
  threads_->arena.execute(
      [&] { tbb::parallel_for(std::size_t{0}, count, work, tbb::simple_partitioner()); });
}

}  // namespace goldrast
