#include "parallel/team.hpp"

#include <atomic>
#include <condition_variable>
#include <exception>
#include <future>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "parallel/interrupt.hpp"

namespace raphson {
namespace {

using Clock = std::chrono::steady_clock;
constexpr std::chrono::milliseconds kPollInterval{50};

// Jobs follow each other within microseconds, and waking a sleeping thread takes far longer.
template <class Ready>
void spin_briefly(const Ready& ready) {
  const auto deadline = Clock::now() + std::chrono::microseconds(500);
  while (!ready() && Clock::now() < deadline) std::this_thread::yield();
}

struct Cancelled : std::exception {};

struct Membership {
  Team* team = nullptr;
  int worker = 0;
};
thread_local Membership membership;  // while this thread takes the tasks of a shared job
void (*interrupt_check)() = nullptr;

}  // namespace

struct Team::Helpers {
  // Consecutive tasks. A worker does its own share before it helps with the next, so that from one job to
  // another it meets the same memory, and two workers seldom fault on one page.
  struct alignas(64) Share {
    std::atomic<std::ptrdiff_t> next = 0;
    std::ptrdiff_t end = 0;
  };

  explicit Helpers(int workers) : shares(workers) {}

  // Runs a step of the job, and keeps the first exception for the calling thread.
  template <class Step>
  void guard(const Step& step) {
    try {
      step();
    } catch (...) {
      const std::scoped_lock lock(mutex);
      if (!error) error = std::current_exception();
      cancelled = true;
    }
  }

  void take_tasks(Team& team, const Task& work, int worker) {
    const Membership outer = std::exchange(membership, {&team, worker});
    guard([&] {
      for (std::ptrdiff_t k = 0; k < sharing; ++k) {
        Share& share = shares[(worker + k) % sharing];
        for (std::ptrdiff_t index = share.next++; index < share.end; index = share.next++) {
          team.poll(worker);
          work(index, worker);
        }
      }
    });
    membership = outer;
  }

  void serve(Team& team, int worker) {
    for (unsigned seen = 0;;) {
      const auto called = [&] { return job != seen; };
      spin_briefly(called);
      std::unique_lock lock(mutex);
      job_posted.wait(lock, called);
      seen = job;
      if (quit) return;
      if (task == nullptr) continue;  // the others finished it first
      const Task& work = *task;
      ++busy;
      lock.unlock();
      take_tasks(team, work, worker);
      lock.lock();
      if (--busy == 0) all_idle.notify_one();
    }
  }

  std::mutex mutex;
  std::condition_variable job_posted, all_idle;
  std::atomic<unsigned> job = 0;
  std::atomic<int> busy = 0;
  std::atomic<bool> cancelled = false;
  const Task* task = nullptr;
  std::vector<Share> shares;
  std::ptrdiff_t sharing = 0;  // how many of them the job uses
  bool quit = false;
  std::exception_ptr error;
  std::vector<std::thread> threads;
};

Team::Team(int size, std::function<void()> poll)
    : size_(std::max(size, 1)),
      poll_(std::move(poll)),
      next_poll_(poll_ ? Clock::now() + kPollInterval : Clock::time_point()) {}

Team::~Team() {
  if (!helpers_) return;
  {
    const std::scoped_lock lock(helpers_->mutex);
    helpers_->quit = true;
    ++helpers_->job;
  }
  helpers_->job_posted.notify_all();
  for (std::thread& thread : helpers_->threads) thread.join();
}

void Team::poll(int worker) {
  if (helpers_ && helpers_->cancelled) throw Cancelled();
  if (worker != 0 || !poll_ || Clock::now() < next_poll_) return;
  poll_();
  next_poll_ = Clock::now() + kPollInterval;
}

void Team::run(std::ptrdiff_t count, const Task& task) {
  if (size_ == 1) {
    for (std::ptrdiff_t index = 0; index < count; ++index) {
      poll();
      task(index, 0);
    }
    return;
  }
  if (!helpers_) helpers_ = std::make_unique<Helpers>(size_);
  Helpers& helpers = *helpers_;
  while (std::ssize(helpers.threads) + 1 < std::min<std::ptrdiff_t>(size_, count)) {
    const int worker = static_cast<int>(helpers.threads.size()) + 1;
    try {
      helpers.threads.emplace_back([this, &helpers, worker] { helpers.serve(*this, worker); });
    } catch (const std::system_error&) {
      break;  // the process is at its limit of threads or of memory; those that it has do every share
    }
  }

  std::unique_lock lock(helpers.mutex);
  helpers.task = &task;
  helpers.sharing = std::min<std::ptrdiff_t>(size_, count);
  for (std::ptrdiff_t k = 0; k < helpers.sharing; ++k) {
    helpers.shares[k].next = count * k / helpers.sharing;
    helpers.shares[k].end = count * (k + 1) / helpers.sharing;
  }
  ++helpers.job;
  lock.unlock();
  helpers.job_posted.notify_all();
  helpers.take_tasks(*this, task, 0);

  const auto idle = [&] { return helpers.busy == 0; };
  spin_briefly(idle);
  lock.lock();
  helpers.task = nullptr;
  while (!helpers.all_idle.wait_for(lock, kPollInterval, idle)) {
    lock.unlock();
    helpers.guard([&] { poll(); });
    lock.lock();
  }
  helpers.cancelled = false;
  if (helpers.error) std::rethrow_exception(std::exchange(helpers.error, nullptr));
}

void set_interrupt_check(void (*check)()) { interrupt_check = check; }

void poll_interrupt() {
  if (membership.team != nullptr) return membership.team->poll(membership.worker);
  thread_local Team alone(1, interrupt_check);
  alone.poll();
}

void run_abandonable(std::function<void()> work) {
  std::packaged_task<void()> task(std::move(work));
  std::future<void> done = task.get_future();
  std::thread thread(std::move(task));
  try {
    while (done.wait_for(kPollInterval) != std::future_status::ready) poll_interrupt();
  } catch (...) {
    thread.detach();
    throw;
  }
  thread.join();
  done.get();
}

}  // namespace raphson
