#include "io/assimp/channel.hpp"

#include <sys/socket.h>

#include <cerrno>
#include <string_view>

namespace goldrast {
namespace {

// Anything larger goes straight to or from the socket.
constexpr std::size_t kBufferSize = std::size_t{1} << 16U;

void sendAll(int socket, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR) throw ChannelClosed();
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

std::size_t receiveSome(int socket, char* bytes, std::size_t most) {
  for (;;) {
    const ssize_t count = recv(socket, bytes, most, 0);
    if (count > 0) return static_cast<std::size_t>(count);
    if (count == 0 || errno != EINTR) throw ChannelClosed();
  }
}

}  // namespace

void Channel::write(const void* bytes, std::size_t size) {
  const std::string_view more(static_cast<const char*>(bytes), size);
  if (unsent_.size() + size > kBufferSize) flush();
  if (size > kBufferSize) {
    sendAll(socket_, more);
  } else {
    unsent_ += more;
  }
}

void Channel::flush() {
  sendAll(socket_, unsent_);
  unsent_.clear();
}

void Channel::read(void* bytes, std::size_t size) {
  for (char* next = static_cast<char*>(bytes); size > 0;) {
    if (taken_ == received_.size() && size <= kBufferSize) {
      received_.resize(kBufferSize);
      received_.resize(receiveSome(socket_, received_.data(), kBufferSize));
      taken_ = 0;
    }
    std::size_t count = received_.copy(next, size, taken_);
    taken_ += count;
    if (count == 0) count = receiveSome(socket_, next, size);
    next += count;
    size -= count;
  }
}

}  // namespace goldrast
