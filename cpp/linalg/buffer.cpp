#include "linalg/buffer.hpp"

#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace raphson {

std::unique_ptr<void, Release> allocate(std::size_t bytes) {
  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  const bool huge = bytes >= kHugePage;
  // Small arrays are not worth the slower aligned allocation.
  const std::size_t alignment = huge ? kHugePage : 64;
  bytes = (bytes + alignment - 1) / alignment * alignment;
  std::unique_ptr<void, Release> memory(bytes < 16384 ? std::malloc(bytes)
                                                      : std::aligned_alloc(alignment, bytes));
  if (!memory) throw std::bad_alloc();
#ifdef __linux__
  // Faulting in small pages would take longer than the fit that uses them.
  if (huge) madvise(memory.get(), bytes, MADV_HUGEPAGE);
#endif
  return memory;
}

}  // namespace raphson
