// Most redundancies are symmetries: a + b stays the same as the two shift, a b as they scale, and a exp(b) as
// one does each. A few values far along such a path show that, where a valley needs a walk of many refits.
#pragma once

#include "optimize/least_squares/sum_of_squares.hpp"

namespace raphson {

// Whether symmetries explain every direction that the undamped factors at `centre` set aside. The model is
// then a regular one, written with too many parameters.
bool has_only_symmetries(SumOfSquares& squares, const Box& box, const Point& centre);

// Whether those directions are few, and each moves a good share of the parameters without scaling them, as
// the shifts and turns of a map do. A wrong unit makes a valley of a few parameters, or one that scales them.
bool moves_as_whole(SumOfSquares& squares, const Box& box, const Point& centre);

}  // namespace raphson
