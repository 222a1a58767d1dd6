#include "bindings/tape.hpp"

#include "batch/likelihoods.hpp"
#include "bindings/batch.hpp"
#include "bindings/record.hpp"
#include "tape/curve.hpp"

namespace raphson::bindings::compiled {
namespace {

using tape::Tape;

py::capsule make_tape(py::handle sizes, const py::object& constants, const py::object& code) {
  const auto size = [&](py::handle key) { return sizes.attr(key).cast<Index>(); };
  const auto words = view<int>(code);
  const auto values = view<double>(constants);
  auto made = std::make_unique<Tape>();
  Tape& tape = *made;
  tape.parameters = size("parameters"_key);
  tape.scalars = size("scalars"_key);
  tape.inputs = size("inputs"_key);
  tape.hoisted = size("hoisted"_key);
  tape.outputs = size("outputs"_key);
  tape.temporaries = size("temporaries"_key);
  tape.constants.assign(values.begin(), values.end());
  tape.first_only = size("first_only"_key);
  const Index per_data = size("per_data_start"_key), per_row = size("per_row_start"_key);
  const auto operations = tape::operations();
  const auto below = [](int index, Index limit) { return index >= 0 && index < limit; };
  for (Index k = 0; k < std::ssize(words) / 5; ++k) {
    const auto word = words.subspan(5 * k, 5);
    if (!below(word[0], std::ssize(operations)) ||
        !std::ranges::all_of(word.last(4), [&](int slot) { return below(slot, tape.slots()); })) {
      throw py::value_error("malformed code");
    }
    auto& part = k < per_data ? tape.per_point : k < per_row ? tape.per_data : tape.per_row;
    part.push_back({operations[word[0]].kernel, word[1], word[2], word[3], word[4]});
  }
  return {made.release(), kTapeCapsule, [](void* pointer) { delete static_cast<Tape*>(pointer); }};
}

py::object tabulate(const py::object& code, const py::tuple& arrays, Index rows, const py::object& point,
                    int threads) {
  const Tape& tape = open_tape(code);
  const auto inputs = inputs_of(arrays, tape.inputs, rows);
  const double* parameters = view<double>(point, tape.parameters).data();
  py::array_t<double> outputs({tape.outputs, rows});
  double* out = outputs.mutable_data();
  run_released(threads, [&](Team& team) { tape::tabulate(tape, inputs, parameters, rows, out, team); });
  return outputs;
}

// A capsule of a Residuals*, whose context owns it.
py::capsule make_curve(const py::object& code, const py::tuple& arrays, Index rows) {
  struct Owner {
    explicit Owner(py::object code) : code(std::move(code)) {}

    py::object code;
    Team interrupts{1, check_signals};
    tape::Curve curve{open_tape(code), interrupts};
  };
  auto owner = std::make_unique<Owner>(code);
  owner->curve.read(inputs_of(arrays, open_tape(code).inputs, rows), 0, rows);
  py::capsule capsule(static_cast<Residuals*>(&owner->curve), nullptr,
                      [](PyObject* self) { delete static_cast<Owner*>(PyCapsule_GetContext(self)); });
  PyCapsule_SetContext(capsule.ptr(), owner.release());
  return capsule;
}

py::dict maximize(const py::object& code, const py::tuple& arrays, Index rows, const py::object& weights,
                  const py::array& starts, const py::object& lower, const py::object& upper, bool by_lines,
                  int max_iterations, double tolerance, int threads) {
  const Tape& tape = open_tape(code);
  const Index n = tape.parameters, count = starts.shape(0);
  if (tape.outputs != (n + 1) * (n + 2) / 2) throw py::value_error("the tape has no Hessian");
  const auto inputs = inputs_of(arrays, tape.inputs, rows);
  batch::Likelihoods job{.tape = tape,
                         .inputs = inputs,
                         .rows = rows,
                         .weights = view<double>(weights, rows),
                         .starts = view<double>(starts, count * n).data(),
                         .lower = view<double>(lower, count * n).data(),
                         .upper = view<double>(upper, count * n).data(),
                         .options = {}};
  job.options.method = by_lines               ? Method::newton
                       : job.lower != nullptr ? Method::marquardt
                                              : Method::trust_exact;
  job.options.max_iterations = max_iterations;
  job.options.tolerance = tolerance;
  py::dict found;
  const batch::Maxima maxima{add_result<std::int8_t>(found, "outcome", {count}),
                             add_result<std::int32_t>(found, "iterations", {count}),
                             add_result<double>(found, "loglik", {count}),
                             add_result<double>(found, "params", {count, n}),
                             add_result<double>(found, "hessian", {count, n, n}),
                             add_result<bool>(found, "unidentified", {count, n}),
                             add_result<bool>(found, "kink", {count})};
  const batch::WorkerFactory make_worker = [&](Team& team) {
    return batch::likelihood_worker(job, maxima, team);
  };
  // The threads share the starts, or else the rows of the only one.
  if (count > 1) {
    run_batch(count, 1, threads, py::none(), make_worker);
  } else {
    run_released(threads, [&](Team& team) { make_worker(team)->fit({0, count}); });
  }
  return found;
}

const Area area("tape", [](py::module_& module) {
  py::list names;
  for (const auto& operation : tape::operations()) names.append(operation.name);
  module.attr("operations") = names;
  module.attr("Tape") = py::type::of(py::capsule(kTapeCapsule));
  module.def("make_tape", &make_tape);
  module.def("tabulate", &tabulate);
  module.def("make_curve", &make_curve);
  module.def("maximize", &maximize);
});

}  // namespace
}  // namespace raphson::bindings::compiled
