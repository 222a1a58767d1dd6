#include <pybind11/numpy.h>

#include <Eigen/Version>
#include <algorithm>
#include <future>
#include <string_view>

#include "bindings/gil.hpp"
#include "parallel/interrupt.hpp"

namespace raphson::bindings {

static unsigned long main_thread = 0;

// Without glibc, an exiting interpreter ends a daemon thread that asks for the GIL without unwinding it, and
// so frees a stack that its team still uses.
static bool may_lose_its_stack() {
#ifdef __GLIBC__
  return false;
#else
  return PyThread_get_thread_ident() != main_thread;
#endif
}

void check_signals() {
  if (may_lose_its_stack()) {  // only the main thread hears signals
    if (Py_IsInitialized() == 0) sleep_until_exit();
    return;
  }
  const WithGil gil;
  if (call_or_sleep(PyErr_CheckSignals) != 0) throw py::error_already_set();
}

void call_beside_team(const std::function<void()>& call) {
  const auto with_gil = [&] {
    const WithGil gil;
    call();
  };
  if (!may_lose_its_stack()) return with_gil();
  // If the interpreter ends the other thread, this one waits for ever.
  std::packaged_task<void()> task(with_gil);
  std::future<void> done = task.get_future();
  std::thread other(std::ref(task));
  done.wait();
  other.join();
  done.get();
}

}  // namespace raphson::bindings

PYBIND11_MODULE(RAPHSON_MODULE, module) {
  using raphson::bindings::Area;
  const auto thread =
      raphson::bindings::call_python(pybind11::module_::import("threading").attr("main_thread"));
  raphson::bindings::main_thread = thread.attr("ident").cast<unsigned long>();
  raphson::set_interrupt_check(raphson::bindings::check_signals);
  // Its first use gives up the GIL, which a daemon thread could not safely do.
  pybind11::detail::npy_api::get();
  module.attr("version") = RAPHSON_VERSION;
  module.attr("compiler") = __VERSION__;
  module.attr("eigen_version") = EIGEN_VERSION_STRING;
  // Its Model is the base of other areas' classes.
  std::ranges::stable_partition(
      Area::all(), [](const Area* area) { return std::string_view(area->name) == "regression"; });
  for (const Area* area : Area::all()) {
    auto submodule = module.def_submodule(area->name);
    area->bind(submodule);
  }
}
