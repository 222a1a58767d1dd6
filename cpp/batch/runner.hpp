// Many independent fits on a team of threads.
#pragma once

#include <functional>
#include <memory>

#include "linalg/types.hpp"
#include "parallel/team.hpp"

namespace raphson::batch {

// One thread's workspace. A fit's result must not depend on which fits the worker did before it.
class Worker {
 public:
  virtual ~Worker() = default;

  // Does these fits and stores their results. A fit that fails records its outcome; an exception ends the
  // batch.
  virtual void fit(Range fits) = 0;
};

// Makes a worker, on the thread that will use it. `alone` is a team of that one thread, which outlives the
// worker; a long fit polls it.
using WorkerFactory = std::function<std::unique_ptr<Worker>(Team& alone)>;

// Called on the calling thread, at most 20 times a second, with the number of fits done. It throws to cancel.
using Watch = std::function<void(Index done)>;

// Does fits [0, count), in ranges of at most `grain`.
void run(Index count, Index grain, int threads, const WorkerFactory& make_worker, const Watch& watch);

// The grain for fits that each read about `cells` numbers: enough work to hide the cost of handing it out.
inline Index grain_for(Index cells) { return std::clamp<Index>(32768 / std::max<Index>(cells, 1), 1, 256); }

}  // namespace raphson::batch
