#include "base/workers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "goldrast/error.hpp"
#include "goldrast/limits.hpp"

namespace goldrast {
namespace {

int checked(int threads) {
  if (threads < 0 || threads > kMaxThreads)
    throw Error(fmt::format("expected 0 to {} threads, but got {}", kMaxThreads, threads));
  return threads == 0 ? ThreadPool::cores() : threads;
}

}  // namespace

Workers::Workers(int threads) : count_(checked(threads)), pool_(count_) {}

void Workers::run(std::size_t jobs, const Job& job) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&](std::size_t worker) {
    for (std::size_t i = next++; i < jobs; i = next++) job(i, worker);
  };
  if (const std::size_t workers = std::min(jobs, count()); workers > 1) {
    pool_.spread(workers, work);
  } else {
    work(0);
  }
}

}  // namespace goldrast
