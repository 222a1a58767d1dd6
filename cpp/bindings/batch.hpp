// What the bindings of all batch calls share.
#pragma once

#include <vector>

#include "batch/runner.hpp"
#include "bindings/convert.hpp"

namespace raphson::bindings {

// Puts a new array into `results` under `name`, and returns its unset cells for the workers to fill.
template <class T>
T* add_result(py::dict& results, const char* name, const std::vector<Index>& shape) {
  py::array_t<T> array(shape);
  results[name] = array;
  return array.mutable_data();
}

// batch::run without the GIL and under Ctrl-C. `watch` is None, or a callable that takes the number done.
inline void run_batch(Index count, Index grain, int threads, py::handle watch,
                      const batch::WorkerFactory& make_worker) {
  const WithoutGil released;
  batch::run(count, grain, std::max(threads, 1), make_worker, [watch](Index done) {
    check_signals();
    if (!watch.is_none()) call_beside_team([&] { call_python(watch, py::int_(done)); });
  });
}

}  // namespace raphson::bindings
