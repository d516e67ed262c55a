#include "io/child_process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <memory>

namespace goldrast {
namespace {

void require(int error) {
  if (error != 0) throw std::system_error(error, std::generic_category());
}

// A host may have closed its standard streams, whose numbers the child needs for its own.
int copyPastStandardStreams(const Descriptor& descriptor) {
  return fcntl(descriptor.number(), F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
}

Descriptor fileInMemory(const char* name) {
  return Descriptor(copyPastStandardStreams(Descriptor(memfd_create(name, MFD_CLOEXEC))));
}

void writeAll(const Descriptor& file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(file.number(), bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) require(errno);
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

pid_t spawn(std::string name, const Descriptor& program, const Descriptor& input,
            const Descriptor& output) {
  posix_spawn_file_actions_t actions;
  require(posix_spawn_file_actions_init(&actions));
  const std::unique_ptr<posix_spawn_file_actions_t, int (*)(posix_spawn_file_actions_t*)>
      freeActions(&actions, posix_spawn_file_actions_destroy);
  require(posix_spawn_file_actions_adddup2(&actions, input.number(), STDIN_FILENO));
  require(posix_spawn_file_actions_adddup2(&actions, output.number(), STDOUT_FILENO));
  require(posix_spawn_file_actions_adddup2(&actions, output.number(), STDERR_FILENO));

  // A limit on time and waiting for a child need signals that the host may ignore or block.
  posix_spawnattr_t attributes;
  require(posix_spawnattr_init(&attributes));
  const std::unique_ptr<posix_spawnattr_t, int (*)(posix_spawnattr_t*)> freeAttributes(
      &attributes, posix_spawnattr_destroy);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigaddset(&signals, SIGXCPU);
  sigaddset(&signals, SIGCHLD);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  // Nothing else of the host's is its business, and a preloaded sanitizer would break its limits.
  const char* const folders = std::getenv("LD_LIBRARY_PATH");
  std::string libraries = fmt::format("LD_LIBRARY_PATH={}", folders != nullptr ? folders : "");
  const std::array<char*, 2> environment{libraries.data(), nullptr};
  const std::array<char*, 2> arguments{name.data(), nullptr};
  pid_t id = 0;
  require(posix_spawn(&id, fmt::format("/proc/self/fd/{}", program.number()).c_str(), &actions,
                      &attributes, arguments.data(), environment.data()));
  return id;
}

}  // namespace

ChildProcess::ChildProcess(const char* name, std::string_view program)
    : output_(fileInMemory("output")) {
  const Descriptor file = fileInMemory(name);
  writeAll(file, program);
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) require(errno);
  const Descriptor ours(ends[0]);
  const Descriptor theirs(ends[1]);
  socket_.emplace(copyPastStandardStreams(ours));
  id_ = spawn(name, file, theirs, output_);
}

ChildProcess::~ChildProcess() {
  shutdown(socket(), SHUT_RDWR);
  // The status is not used: a host that ignores SIGCHLD, or reaps every child, leaves us none.
  TEMP_FAILURE_RETRY(waitpid(id_, nullptr, 0));
}

std::string ChildProcess::firstLinePrinted() const {
  std::array<char, 512> text{};
  const ssize_t count = pread(output_.number(), text.data(), text.size(), 0);
  const std::string_view start(text.data(), count > 0 ? static_cast<std::size_t>(count) : 0);
  return std::string(start.substr(0, start.find('\n')));
}

}  // namespace goldrast
