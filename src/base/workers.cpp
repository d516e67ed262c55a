#include "base/workers.hpp"

#include <fmt/core.h>
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <optional>

#include "goldrast/error.hpp"
#include "goldrast/render.hpp"

namespace goldrast {

struct Workers::Pool {
  std::size_t threads = 0;
  std::optional<tbb::global_control> moreThreadsThanCores;
  tbb::task_arena arena;
};

Workers::Workers(int threads) : pool_(std::make_unique<Pool>()) {
  if (threads < 0 || threads > kMaxThreads) {
    throw Error(fmt::format("expected 0 to {} threads, but got {}", kMaxThreads, threads));
  }
  const int cores = tbb::info::default_concurrency();
  if (threads == 0) threads = cores;
  pool_->threads = static_cast<std::size_t>(threads);
  // The control is process-wide, so it is only used to raise oneTBB's limit, never to lower it.
  if (threads > cores) {
    pool_->moreThreadsThanCores.emplace(tbb::global_control::max_allowed_parallelism, threads);
  }
  pool_->arena.initialize(threads);
}

Workers::~Workers() = default;

std::size_t Workers::count() const { return pool_->threads; }

void Workers::run(std::size_t jobs, const Job& job) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&](std::size_t worker) {
    for (std::size_t i = next++; i < jobs; i = next++) job(i, worker);
  };
  const std::size_t workers = std::min(jobs, count());
  if (workers <= 1) {
    work(0);
    return;
  }
  pool_->arena.execute(
      [&] { tbb::parallel_for(std::size_t{0}, workers, work, tbb::simple_partitioner()); });
}

}  // namespace goldrast
