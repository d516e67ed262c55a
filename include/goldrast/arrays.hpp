// Views of the arrays that an engine already has. They own nothing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>

namespace goldrast {

/// A vector, array or span of T.
template <typename Array, typename T>
concept ArrayOf = std::is_constructible_v<std::span<const T>, const Array&>;

/// A T for each vertex.
template <typename T>
class Strided {
 public:
  Strided() = default;

  /// `stride` is the number of bytes from one vertex to the next.
  Strided(const float* first, std::size_t count, std::size_t stride = sizeof(T))
      : first_(reinterpret_cast<const std::byte*>(first)), count_(count), stride_(stride) {}

  template <ArrayOf<T> Array>
  Strided(const Array& values)
      : Strided(reinterpret_cast<const float*>(std::data(values)), std::size(values)) {}

  /// One field of interleaved vertices: `{vertices, &Vertex::normal}`.
  template <typename Vertex, ArrayOf<Vertex> Array>
  Strided(const Array& vertices, T Vertex::* field)
      : Strided(std::empty(vertices) ? nullptr : &(std::data(vertices)->*field).x,
                std::size(vertices), sizeof(Vertex)) {}

  [[nodiscard]] std::size_t size() const { return count_; }

  T operator[](std::size_t vertex) const {
    T value;
    std::memcpy(&value.x, first_ + vertex * stride_, sizeof value);
    return value;
  }

 private:
  const std::byte* first_ = nullptr;
  std::size_t count_ = 0;
  std::size_t stride_ = 0;
};

/// Indices of 16 or 32 bits.
class Indices {
 public:
  Indices() = default;

  template <ArrayOf<std::uint16_t> Array>
  Indices(const Array& indices) : narrow_(indices) {}

  template <ArrayOf<std::uint32_t> Array>
  Indices(const Array& indices) : wide_(indices) {}

  [[nodiscard]] std::size_t size() const { return narrow_.size() + wide_.size(); }
  std::uint32_t operator[](std::size_t i) const { return wide_.empty() ? narrow_[i] : wide_[i]; }

 private:
  std::span<const std::uint16_t> narrow_;
  std::span<const std::uint32_t> wide_;
};

}  // namespace goldrast
