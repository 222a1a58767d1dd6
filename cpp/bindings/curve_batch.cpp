#include <optional>

#include "batch/curve_starts.hpp"
#include "batch/curves.hpp"
#include "bindings/batch.hpp"
#include "bindings/fitting.hpp"
#include "bindings/model.hpp"
#include "bindings/tape.hpp"

namespace raphson::bindings::curve_batch {
namespace {

// Python or native functions. describe(fit) gives the specs of the model and its Jacobian, or is that
// CurveSpecs itself if the fits share their predictors.
class FunctionSource final : public batch::CurveSource {
 public:
  FunctionSource(py::handle describe, const batch::Curves& curves)
      : describe_(describe), shared_(Py_TYPE(describe.ptr())->tp_call == nullptr), curves_(curves) {}
  ~FunctionSource() override {
    const WithGil gil;
    functions_.reset();
    specs_.reset();
  }

  Residuals& select(Index fit, const Box& box) override {
    if (!shared_ || !functions_) {
      const WithGil gil;
      const py::object& specs = specs_.emplace(shared_ ? py::reinterpret_borrow<py::object>(describe_)
                                                       : call_python(describe_, py::int_(fit)));
      functions_.emplace(specs.attr("model"_key), specs.attr("jac"_key), true, curves_.y.rows,
                         curves_.start.rows);
    }
    return residuals_.emplace(functions_->values(), functions_->jacobian(), box, curves_.y.rows);
  }

 private:
  py::handle describe_;
  bool shared_;
  const batch::Curves& curves_;
  std::optional<py::object> specs_;
  std::optional<ModelFunctions> functions_;
  std::optional<FunctionResiduals> residuals_;
};

// Each of `arrays` has a column for each fit or one for all.
batch::Curves read_curves(const py::dict& arrays, const py::tuple& x, const py::dict& given,
                          bool absolute_sigma) {
  const Table y = table(arrays["y"]);
  const Index n = table(arrays["start"]).rows;
  const auto optional = [&](const char* name, Index rows) {
    return arrays[name].is_none() ? Table{} : columns_of(arrays[name], rows, y.cols);
  };
  const FitSettings settings(given);
  return {.y = y,
          .start = optional("start", n),
          .sigma = optional("sigma", y.rows),
          .lower = optional("lower", n),
          .upper = optional("upper", n),
          .x = inputs_of(x, static_cast<Index>(x.size()), y.rows, y.cols),
          .options = settings.options,
          .linear_solver = settings.linear_solver,
          .loss = settings.loss,
          .loss_scale = settings.f_scale,
          .absolute_sigma = absolute_sigma};
}

using Source = std::unique_ptr<batch::CurveSource>;

// Runs a worker on each thread's own copy of the model.
void run_curves(const py::object& model, bool needs_gil, const batch::Curves& curves, int threads,
                const py::object& watch,
                const std::function<std::unique_ptr<batch::Worker>(Source)>& worker) {
  const Index count = curves.y.cols, n = curves.start.rows;
  const tape::Tape* code = PyCapsule_CheckExact(model.ptr()) ? &open_tape(model) : nullptr;
  if (code != nullptr &&
      (code->parameters != n || code->outputs != n + 1 || code->inputs != std::ssize(curves.x))) {
    throw py::value_error("the tape is not that of this curve");
  }
  const batch::WorkerFactory make_worker = [&](Team& alone) {
    return worker(code != nullptr ? batch::compiled_source(*code, curves, alone)
                                  : std::make_unique<FunctionSource>(model, curves));
  };
  if (count == 0) return;
  if (needs_gil) {
    batch::run(count, 1, 1, make_worker, [&](Index done) {
      if (!watch.is_none()) call_python(watch, py::int_(done));
    });
  } else {
    run_batch(count, batch::grain_for(curves.y.rows * n), threads, watch, make_worker);
  }
}

py::dict fit_curves(const py::object& model, bool needs_gil, const py::dict& arrays, const py::tuple& x,
                    const py::dict& settings, bool absolute_sigma, int threads, const py::object& watch) {
  const batch::Curves curves = read_curves(arrays, x, settings, absolute_sigma);
  const Index count = curves.y.cols, n = curves.start.rows;
  py::dict arrays_out;
  const batch::CurveResults results{add_result<std::int8_t>(arrays_out, "outcome", {count}),
                                    add_result<std::int32_t>(arrays_out, "n_iter", {count}),
                                    add_result<std::int32_t>(arrays_out, "dof", {count}),
                                    add_result<double>(arrays_out, "chi2", {count}),
                                    add_result<double>(arrays_out, "params", {count, n}),
                                    add_result<double>(arrays_out, "cov", {count, n, n}),
                                    add_result<bool>(arrays_out, "verified", {count})};
  run_curves(model, needs_gil, curves, threads, watch,
             [&](Source source) { return batch::curve_worker(curves, results, std::move(source)); });
  return arrays_out;
}

py::dict find_starts(const py::object& model, bool needs_gil, const py::dict& arrays, const py::tuple& x,
                     const py::dict& settings, const py::array& candidates, const py::array& limits,
                     int threads, const py::object& watch) {
  const batch::Curves curves = read_curves(arrays, x, settings, false);
  const Index count = curves.y.cols;
  py::dict found;
  const batch::StartSearches searches{columns_of(candidates, candidates.shape(0), count),
                                      columns_of(limits, 3, count),
                                      add_result<double>(found, "starts", {count, curves.start.rows}),
                                      add_result<std::int64_t>(found, "calls", {count})};
  run_curves(model, needs_gil, curves, threads, watch,
             [&](Source source) { return batch::start_worker(curves, searches, std::move(source)); });
  return found;
}

const Area area("curve_batch", [](py::module_& module) {
  module.def("fit_curves", &fit_curves);
  module.def("find_starts", &find_starts);
});

}  // namespace
}  // namespace raphson::bindings::curve_batch
