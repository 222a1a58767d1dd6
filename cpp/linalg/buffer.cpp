#include "linalg/buffer.hpp"

#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace raphson {

std::unique_ptr<void, Release> allocate(std::size_t bytes) {
  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  const bool huge = bytes >= kHugePage;
  // Aligning by hand is several times faster than aligned_alloc, which small fits would notice.
  const std::size_t alignment = huge ? kHugePage : 64;
  bytes = (bytes + alignment - 1) / alignment * alignment;
  std::size_t space = bytes + alignment;
  const Release release{std::malloc(space)};
  if (release.block == nullptr) throw std::bad_alloc();
  void* start = release.block;
  std::unique_ptr<void, Release> memory(std::align(alignment, bytes, start, space), release);
#ifdef __linux__
  // Faulting in small pages would take longer than the fit that uses them.
  if (huge) madvise(memory.get(), bytes, MADV_HUGEPAGE);
#endif
  return memory;
}

void touch_pages(double* values, std::ptrdiff_t size, Team& team) {
  const Chunks pages(size, 1 << 18, 1024);
  team.for_each(pages.count(), [&](std::ptrdiff_t chunk, int /*worker*/) {
    for (auto [k, end] = pages[chunk]; k < end; k += 512) values[k] = 0;
  });
}

}  // namespace raphson
