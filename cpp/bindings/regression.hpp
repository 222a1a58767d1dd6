// What the bindings of all regressions share. The caller keeps alive what is read.
#pragma once

#include "bindings/convert.hpp"
#include "bindings/record.hpp"
#include "regression/model.hpp"

namespace raphson::bindings {

// Codes in [0, count), or None.
Positions view_codes(py::handle codes, Index rows, Index count);
// An array that NumPy has allocated, for the core to write its results into.
double* cells(const py::array& array, Index size);

// From the Python types of these names. A sample's x may be None, for no columns.
Response read_response(py::handle sample, Index rows);
Sample read_sample(py::handle sample);
EstimationOptions read_options(py::handle options, Index parameters);

// The fields of Python's Estimate. `robust_cov` is empty unless it was asked for.
py::dict to_record(const Estimate& estimate, const Matrix& robust_cov = {});

}  // namespace raphson::bindings
