// Modified Cholesky factorisations. Each eliminates a symmetric matrix A with diagonal pivoting, raising the
// pivots as it must, and returns the diagonal E >= 0 that makes A + E positive definite. `work` is destroyed.
#pragma once

#include "linalg/types.hpp"

namespace raphson {

// Gill, Murray and Wright (1981): raises each pivot enough to bound the factor's entries.
Vector gill_murray_wright(Matrix& work);

// Schnabel and Eskow (1990): eliminates plainly while that is safe, and then by Gershgorin's bounds.
Vector schnabel_eskow(Matrix& work);

}  // namespace raphson
