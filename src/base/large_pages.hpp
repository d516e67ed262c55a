#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>

namespace goldrast {

/// Asks Linux to back fresh memory with 2 MB pages. Faulting in small ones takes longer than
/// drawing the frame or parsing the file that fills them.
inline void preferLargePages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t kPage = std::size_t{2} << 20U;
  if (std::align(kPage, kPage, start, bytes) != nullptr)
    madvise(start, bytes / kPage * kPage, MADV_HUGEPAGE);
#endif
}

/// Reserves room in a vector or string, on such pages.
template <typename Container>
void reserveLarge(Container& container, std::size_t size) {
  if (container.capacity() >= size) return;
  container.reserve(size);
  preferLargePages(container.data(), size * sizeof(typename Container::value_type));
}

}  // namespace goldrast
