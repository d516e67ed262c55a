#include "cli/load.hpp"

#include <unistd.h>

#include <array>
#include <csignal>
#include <mutex>

#include "cli/program.hpp"

namespace goldrast::cli {
namespace {

constexpr std::array kCrashes{SIGABRT, SIGBUS, SIGSEGV};

thread_local std::string_view lastWords;  // Set while this thread loads.

void onCrash(int signal) {
  if (!lastWords.empty() && write(STDERR_FILENO, lastWords.data(), lastWords.size()) > 0)
    _exit(static_cast<int>(ExitCode::BadInput));
  std::raise(signal);
}

void catchCrashes() {
  struct sigaction action{};
  action.sa_handler = onCrash;
  action.sa_flags = static_cast<int>(SA_ONSTACK | SA_RESETHAND);
  for (const int signal : kCrashes) sigaction(signal, &action, nullptr);
}

class Watch {
 public:
  explicit Watch(const std::filesystem::path& file)
      : message_("error: " + file.string() +
                 ": it, or a model in it, is damaged and crashed the reader\n") {
    static std::once_flag once;
    std::call_once(once, catchCrashes);
    stack_t stack{};
    stack.ss_sp = spareStack_.data();
    stack.ss_size = spareStack_.size();
    sigaltstack(&stack, &stackBefore_);
    lastWords = message_;
  }
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  ~Watch() {
    lastWords = {};
    sigaltstack(&stackBefore_, nullptr);
  }

 private:
  std::string message_;
  std::array<std::byte, 65536> spareStack_;  // The crash may be an overflow of the usual one.
  stack_t stackBefore_{};
};

}  // namespace

Scene loadInput(const std::filesystem::path& file, const SceneOverrides& overrides) {
  std::fflush(stdout);
  const Watch watch(file);
  return loadScene(file, overrides);
}

}  // namespace goldrast::cli
