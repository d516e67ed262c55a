#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>

namespace goldrast {

/// Reserves room in a vector or string, and asks Linux to back it with 2 MB pages. Faulting in
/// small ones takes longer than drawing the frame or parsing the file that fills them.
template <typename Container>
void reserveLarge(Container& container, std::size_t size) {
  if (container.capacity() >= size) return;
  container.reserve(size);
#ifdef MADV_HUGEPAGE
  constexpr std::size_t kPage = std::size_t{2} << 20U;
  void* start = container.data();
  std::size_t bytes = size * sizeof(typename Container::value_type);
  if (std::align(kPage, kPage, start, bytes) != nullptr)
    madvise(start, bytes / kPage * kPage, MADV_HUGEPAGE);
#endif
}

}  // namespace goldrast
