// What the bindings of batches of regressions share.
#pragma once

#include "batch/report.hpp"
#include "bindings/batch.hpp"
#include "bindings/regression.hpp"

namespace raphson::bindings::regression_batch {

// From Python's Specification, for a model with this many columns. `model` is its core model.
batch::Specification read_specification(const Model& model, py::handle given, Index cols,
                                        const Sample& sample);
// What a batch needs of Python's Estimate.
Estimate read_estimate(py::handle given, Index parameters);

batch::Report make_report(py::dict& results, Index count, Index width, bool with_cov);

}  // namespace raphson::bindings::regression_batch
