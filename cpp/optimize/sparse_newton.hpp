#pragma once

#include "linalg/sparse.hpp"
#include "optimize/minimize.hpp"

namespace raphson {

// Newton's method on a sparse Hessian, whose rows are sorted. Where that is only semi-definite, or the steps
// stall, L-BFGS goes on.
Minimum minimize_sparse(const Functions& functions, SparseFunction& hessian, const Box& box,
                        const Vector& start, const MinimizeOptions& options, Observer* observer);

}  // namespace raphson
