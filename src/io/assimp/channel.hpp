// Values between two processes that were built together, over a socket.
#pragma once

#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

namespace goldrast {

/// The other process has ended.
class ChannelClosed : public std::runtime_error {
 public:
  ChannelClosed() : std::runtime_error("the other process has ended") {}
};

/// Carries what can be copied as bytes, strings, vectors, optionals, and each type for which
/// membersOf() ties the members.
class Channel {
 public:
  explicit Channel(int socket) : socket_(socket) {}

  /// One message.
  template <typename... T>
  void send(const T&... values) {
    (put(values), ...);
    flush();
  }

  template <typename T>
  T receive() {
    T value{};
    get(value);
    return value;
  }

 private:
  template <typename T>
  void put(const T& value) {
    if constexpr (requires { value.has_value(); }) {
      put(value.has_value());
      if (value) put(*value);
    } else if constexpr (std::is_trivially_copyable_v<T>) {
      write(&value, sizeof value);
    } else if constexpr (!requires { value.size(); }) {
      std::apply([this](const auto&... members) { (this->put(members), ...); },
                 membersOf(const_cast<T&>(value)));
    } else if constexpr (std::is_trivially_copyable_v<typename T::value_type>) {
      put(value.size());
      write(value.data(), value.size() * sizeof(typename T::value_type));
    } else {
      put(value.size());
      for (const auto& element : value) put(element);
    }
  }

  template <typename T>
  void get(T& value) {
    if constexpr (requires { value.has_value(); }) {
      if (receive<bool>()) value = receive<typename T::value_type>();
    } else if constexpr (std::is_trivially_copyable_v<T>) {
      read(&value, sizeof value);
    } else if constexpr (!requires { value.size(); }) {
      std::apply([this](auto&... members) { (this->get(members), ...); }, membersOf(value));
    } else if constexpr (std::is_trivially_copyable_v<typename T::value_type>) {
      value.resize(receive<std::size_t>());
      read(value.data(), value.size() * sizeof(typename T::value_type));
    } else {
      for (auto left = receive<std::size_t>(); left > 0; --left) get(value.emplace_back());
    }
  }

  void write(const void* bytes, std::size_t size);
  void flush();
  void read(void* bytes, std::size_t size);

  int socket_;
  std::string unsent_;
  std::string received_;
  std::size_t taken_ = 0;  // Of received_.
};

}  // namespace goldrast
