// Every threshold of the certifier.
//
// A parameter's size is |x_j| + scale_j, and a step's is the largest of |step_j| / size_j. A parameter's
// stiffness is |H_jj| size_j^2: the change in the value that a move of its own size would make.
#pragma once

#include <array>

#include "linalg/types.hpp"

namespace raphson::certify {

// Sizes of steps.
inline constexpr double kNegligible = 1e-12;  // what it gains on the stiffest parameter counts as nothing
inline constexpr double kRefitError = 3e-11;  // that a refit may leave in the parameters
inline constexpr double kJitter = 1e-6;       // between the samples for noise, and from a kink to its slopes
inline constexpr double kShort = 1e-5;        // close enough, where rounding prevents a closer approach
inline constexpr double kLoose = 1e-3;        // shorter than any step down an asymptote
inline constexpr double kNear = 3e-2;         // within it, the curvature outweighs the higher terms
inline constexpr double kFar = 0.5;           // the longest trial of a model's step
inline constexpr double kWild = 10;           // longer than a kink's step, and more likely a valley's

// Each of Newton's steps is at most this fraction of the last. With the Hessian held, the fraction is 0.3 at
// a quartic minimum, 0.37 down an exponential and 0.5 away from a logarithmic barrier.
inline constexpr double kContraction = 0.2;

// A change in the value is real above this multiple of the bound on its noise.
inline constexpr double kReal = 4;
// And above this multiple its size can be trusted too.
inline constexpr double kClear = 100;
// A gain is slight below this fraction of the value and its fall so far.
inline constexpr double kSlight = 1e-11;
// The same at a kink, as a fraction of the slopes times the sizes.
inline constexpr double kSlightAtKink = 1e-9;

// A rise is linear if it is in proportion to the distance, within this factor.
inline constexpr double kStraight = 3;

// A level stretch ends at a hinge if the objective rises to kSheer times its noise within kEdge, relatively.
// An asymptote's tail takes longer to emerge.
inline constexpr double kEdge = 3e-3, kSheer = 1e3;

// A parameter below this has no size of its own.
inline constexpr double kZero = 1e-50;

// The factors by which a profile multiplies or divides its parameter, for as long as it does not rise. The
// last is only for a parameter that has no effect.
inline constexpr std::array kLadder{1 + kNear, 1.3, 3.0,  10.0, 30.0, 1e2,  1e3,
                                    1e5,       1e8, 1e12, 1e16, 1e22, 1e50, 1e290};

// A solve that has taken this many Newton-like steps may be on an asymptote, or near a minimum that its model
// cannot see. The certifier gets a turn, and another each time that they double.
inline constexpr int kFirstReview = 50;

// The most directions that are profiled one by one.
inline constexpr std::size_t kMostProfiles = 4;
// Above this many parameters, no Hessian is formed by differences, and a profile's refit costs a whole solve.
inline constexpr Index kLarge = 256;

}  // namespace raphson::certify
