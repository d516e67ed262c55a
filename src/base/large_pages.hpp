#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <cstdlib>
#include <memory>

namespace goldrast {

inline constexpr std::size_t kLargePage = std::size_t{2} << 20U;

/// Asks Linux to back fresh memory with 2 MB pages. Faulting in small ones takes longer than
/// drawing the frame or parsing the file that fills them.
inline void preferLargePages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  if (std::align(kLargePage, kLargePage, start, bytes) != nullptr)
    madvise(start, bytes / kLargePage * kLargePage, MADV_HUGEPAGE);
#endif
}

/// Like std::malloc, but a large block lies wholly on such pages.
inline void* allocateLarge(std::size_t bytes) {
  if (bytes < kLargePage) return std::malloc(bytes);
  const std::size_t whole = (bytes + kLargePage - 1) / kLargePage * kLargePage;
  void* const memory = std::aligned_alloc(kLargePage, whole);
  if (memory != nullptr) preferLargePages(memory, whole);
  return memory;
}

/// Reserves room in a vector or string, on such pages.
template <typename Container>
void reserveLarge(Container& container, std::size_t size) {
  if (container.capacity() >= size) return;
  container.reserve(size);
  preferLargePages(container.data(), size * sizeof(typename Container::value_type));
}

}  // namespace goldrast
