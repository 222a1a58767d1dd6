#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <memory>
#include <span>
#include <type_traits>

#include "parallel/team.hpp"

namespace raphson {

struct Release {
  void operator()(void* /*aligned*/) const { std::free(block); }

  void* block = nullptr;
};

// Uninitialised memory that starts on a cache line, and on huge pages if it is large and the system has them.
// Throws std::bad_alloc.
std::unique_ptr<void, Release> allocate(std::size_t bytes);

// Maps the pages of a new array in order, by writing a zero in each: threads that fault at random would clear
// each huge page twice.
void touch_pages(double* values, std::ptrdiff_t size, Team& team);

// A per-row array. Unlike std::vector it leaves its elements unset, so that the threads that fill a large one
// also pay for its pages; and it is followed by 64 zero bytes, so that a Pack may be loaded at any element.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;
  explicit Buffer(std::ptrdiff_t size) { reset(size); }
  Buffer(Buffer&&) noexcept = default;
  Buffer& operator=(Buffer&&) noexcept = default;
  // Only an assignment copies, so that none is made by accident.
  Buffer& operator=(const Buffer& from) {
    if (this == &from) return *this;
    reset(from.size());
    std::ranges::copy(from, data());
    return *this;
  }

  // Sets the size. The elements are kept if it does not grow, and are unset otherwise.
  void reset(std::ptrdiff_t size) {
    if (!memory_ || size > capacity_) {
      memory_.reset();
      memory_ = allocate(size * sizeof(T) + kSlack);
      capacity_ = size;
    }
    size_ = size;
    std::fill_n(reinterpret_cast<std::byte*>(end()), kSlack, std::byte{});
  }

  void assign(std::ptrdiff_t size, T value) {
    reset(size);
    std::fill_n(data(), size, value);
  }

  std::ptrdiff_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* data() { return static_cast<T*>(memory_.get()); }
  const T* data() const { return static_cast<const T*>(memory_.get()); }
  T* begin() { return data(); }
  T* end() { return data() + size_; }
  const T* begin() const { return data(); }
  const T* end() const { return data() + size_; }
  T& operator[](std::ptrdiff_t i) { return data()[i]; }
  const T& operator[](std::ptrdiff_t i) const { return data()[i]; }

 private:
  static constexpr std::size_t kSlack = 64;

  std::unique_ptr<void, Release> memory_;
  std::ptrdiff_t size_ = 0, capacity_ = 0;
};

}  // namespace raphson
