#pragma once

#include <algorithm>
#include <bit>
#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>

namespace raphson {

struct Range {
  std::ptrdiff_t size() const { return end - begin; }

  std::ptrdiff_t begin = 0, end = 0;
};

// Cuts [0, size) into equal parts of at least `shortest`: a power of two of them, up to `most`. The cuts do
// not depend on the number of threads, so partial sums that are added in order give the same bits on any
// team.
class Chunks {
 public:
  Chunks(std::ptrdiff_t size, std::ptrdiff_t shortest, std::ptrdiff_t most = 128)
      : size_(size),
        count_(static_cast<std::ptrdiff_t>(std::bit_floor<std::size_t>(
            std::max<std::ptrdiff_t>(1, std::min(size / std::max<std::ptrdiff_t>(1, shortest), most))))) {}

  std::ptrdiff_t count() const { return count_; }
  Range operator[](std::ptrdiff_t chunk) const {
    return {size_ * chunk / count_, size_ * (chunk + 1) / count_};
  }

 private:
  std::ptrdiff_t size_, count_;
};

// The calling thread and its helpers, for the length of one call into the core. Helpers start with the first
// job that has several tasks and are joined by the destructor, so no thread outlives the call or meets a
// fork.
class Team {
 public:
  // `poll` is called on the calling thread, at most 20 times a second. It throws to cancel the work.
  explicit Team(int size = 1, std::function<void()> poll = {});
  ~Team();
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;

  int size() const { return size_; }

  // Calls work(task, worker) for each task in [0, count), with worker in [0, size()), and returns when all
  // are done. The first exception cancels the remaining tasks and is thrown here. Calls do not nest.
  template <class Work>
  void for_each(std::ptrdiff_t count, const Work& work) {
    if (count == 1) return work(0, 0);
    run(count, std::cref(work));
  }

  // Throws if the work has been cancelled. It runs between tasks; a long task or loop calls it now and then.
  void poll(int worker = 0);

 private:
  using Task = std::function<void(std::ptrdiff_t, int)>;
  struct Helpers;

  void run(std::ptrdiff_t count, const Task& task);

  int size_;
  std::function<void()> poll_;
  std::chrono::steady_clock::time_point next_poll_;
  std::unique_ptr<Helpers> helpers_;
};

}  // namespace raphson
