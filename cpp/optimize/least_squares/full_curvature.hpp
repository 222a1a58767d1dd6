// J'J lacks the residuals' own curvature. At a minimum that owes its shape to that, as where equations come
// closest to a root that they do not have, J loses rank and the Gauss-Newton step is wild.
#pragma once

#include "optimize/least_squares/sum_of_squares.hpp"

namespace raphson {

// Minimises the cost as any other objective, from where a solve that began at `start` has `stalled`. Returns
// whether that has `found` an isolated, smooth minimum. It does not change the centre of `squares`.
bool minimise_with_full_curvature(SumOfSquares& squares, const Box& box, const Vector& start,
                                  const Point& stalled, Point& found);

}  // namespace raphson
