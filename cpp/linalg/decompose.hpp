#pragma once

#include <memory>
#include <utility>

#include "linalg/types.hpp"
#include "parallel/interrupt.hpp"

namespace raphson {

// decomposition.compute(matrix), for one of Eigen's, under Ctrl-C. They cannot poll, so a large one works on
// a copy, which can be abandoned.
template <class Decomposition, class Input>
void decompose(Decomposition& decomposition, const Input& matrix) {
  constexpr Index kQuick = 256;  // columns that take a few hundredths of a second at most
  if (matrix.cols() <= kQuick) {
    poll_interrupt(matrix.size() * matrix.cols());
    decomposition.compute(matrix);
    return;
  }
  const auto owned = std::make_shared<std::pair<Decomposition, Matrix>>(Decomposition(), matrix);
  run_abandonable([owned] { owned->first.compute(owned->second); });
  decomposition = std::move(owned->first);
}

}  // namespace raphson
