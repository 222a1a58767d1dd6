#pragma once

#include "linalg/sparse.hpp"
#include "optimize/minimize.hpp"

namespace raphson {

// Newton's method on a sparse Hessian, whose rows are sorted. It converges only where that is positive
// definite; where it is semi-definite, or the steps stall, it ends as Outcome::singular for the caller to
// examine.
Minimum minimize_sparse(const Functions& functions, SparseFunction& hessian, const Box& box,
                        const Vector& start, const MinimizeOptions& options, Observer* observer);

}  // namespace raphson
