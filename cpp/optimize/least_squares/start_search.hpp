// A start for a curve fit. The linear parameters are solved for, and the others are chosen from candidates.
#pragma once

#include "optimize/least_squares/projection.hpp"

namespace raphson {

struct Candidates {
  Vector values;             // that any parameter may take, beside multiples of its first start. NaN is none
  double reach = kInfinity;  // the most by which a size may differ from the first start's, as a factor
  double enough = 0;         // a sum of squares at which the search may end
  Index most_calls = 0;      // of the model
};

// Replaces `start` by the best that is found, or by NaN if there is nothing to choose or the model is nowhere
// finite. Returns the number of calls of the model.
Index search_for_start(Residuals& model, const Series& series, const Box& box, const Candidates& candidates,
                       Vector& start);

}  // namespace raphson
