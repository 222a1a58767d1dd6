#include "batch/runner.hpp"

#include <atomic>
#include <vector>

namespace raphson::batch {
namespace {

struct Seat {
  std::unique_ptr<Team> alone;
  std::unique_ptr<Worker> worker;
};

}  // namespace

void run(Index count, Index grain, int threads, const WorkerFactory& make_worker, const Watch& watch) {
  // As many equal tasks for each thread, so that none waits long for the last.
  const Index round = grain * threads, tasks = std::min(count, (count + round - 1) / round * threads);
  std::atomic<Index> done = 0;
  Team team(threads, [&] { watch(done); });
  std::vector<Seat> seats(team.size());
  team.for_each(tasks, [&](Index task, int thread) {
    Seat& seat = seats[thread];
    if (!seat.worker) {
      seat.alone = std::make_unique<Team>(1, [&team, thread] { team.poll(thread); });
      seat.worker = make_worker(*seat.alone);
    }
    const auto start = [&](Index k) { return k * (count / tasks) + std::min(k, count % tasks); };
    const Range fits{start(task), start(task + 1)};
    seat.worker->fit(fits);
    done += fits.size();
  });
}

}  // namespace raphson::batch
