#include "cli/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

namespace goldrast::cli {

Progress::Progress(std::size_t jobs)
    : jobs_(jobs), hasBar_(jobs > 1 && isatty(STDERR_FILENO) != 0) {}

void Progress::finish(std::size_t job, std::function<void()> print) {
  const std::scoped_lock lock(mutex_);
  if (hasBar_) std::fputs("\r\x1b[K", stderr);
  waiting_.emplace(job, std::move(print));
  for (; waiting_.contains(printed_); ++printed_) waiting_.extract(printed_).mapped()();
  const std::size_t done = printed_ + waiting_.size();
  if (!hasBar_ || done == jobs_) return;
  constexpr std::size_t kWidth = 30;
  std::fflush(stdout);
  const std::string bar(kWidth * done / jobs_, '#');
  std::fputs(fmt::format("[{:<{}}] {} of {}", bar, kWidth, done, jobs_).c_str(), stderr);
}

}  // namespace goldrast::cli
