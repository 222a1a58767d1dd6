// Ctrl-C in long work that has no Team at hand, such as a factorisation.
#pragma once

#include <cstddef>
#include <functional>

namespace raphson {

// `check` throws to cancel the work. It is set once, before any work begins.
void set_interrupt_check(void (*check)());

// Throws if this thread's work has been cancelled: by the Team that it is serving, or else by that check.
void poll_interrupt();

// The same, but only about once in a million arithmetic `operations`, so that a small problem pays nothing.
inline void poll_interrupt(std::ptrdiff_t operations) {
  static thread_local std::ptrdiff_t unpolled = 0;
  unpolled += operations;
  if (unpolled < 1 << 20) return;
  unpolled = 0;
  poll_interrupt();
}

// For work that cannot poll. It runs on another thread while this one waits and polls. If it is cancelled,
// that thread is left to finish alone, so `work` must own everything that it touches.
void run_abandonable(std::function<void()> work);

}  // namespace raphson
