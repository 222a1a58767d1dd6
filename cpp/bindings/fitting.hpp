#pragma once

#include "bindings/settings.hpp"
#include "optimize/least_squares/dense.hpp"

namespace raphson::bindings {

// What raphson/optimize/fitting/settings.py has checked.
struct FitSettings {
  explicit FitSettings(const py::dict& settings) {
    for (const auto& [key, value] : settings) {
      const Setting read(key, value);
      if (read.name == "rho") rho = value;
      read("fixed_metric", options.fixed_metric);
      read("gauss_newton", options.gauss_newton);
      read("max_iterations", options.max_iterations);
      read("max_evaluations", options.max_evaluations);
      read("tolerance", options.tolerance);
      read("value_relative", options.tolerances.value_relative);
      read("step_relative", options.tolerances.step_relative);
      read("gradient_absolute", options.tolerances.gradient_absolute);
      read("cosine_tolerance", options.cosine_tolerance);
      read("central", options.central);
      read("relative_step", options.relative_step);
      read("metric", options.metric);
      read("classic", options.classic);
      read("lambda", options.lambda);
      read("up", options.up);
      read("down", options.down);
      read("cutoff", options.cutoff);
      read("geodesic_after", options.geodesic_after);
      read("linear_solver", linear_solver);
      read("loss", loss);
      read("f_scale", f_scale);
      read("max_calls", max_calls);
    }
  }

  LeastSquaresOptions options;
  LinearSolver linear_solver = LinearSolver::automatic;
  Loss loss = Loss::linear;
  py::handle rho = Py_None;  // the spec of a custom loss
  double f_scale = 1;
  Index max_calls = -1;  // of the model, with those for differences
};

}  // namespace raphson::bindings
