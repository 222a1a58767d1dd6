// The sizes by which the examinations of a doubtful point judge a change.
#pragma once

namespace raphson {

// Shares of the cost. A slight change is progress, and a clear one is more than a refit leaves undone.
inline constexpr double kSlightChange = 1e-6;
inline constexpr double kClearChange = 1e-3;

// The multiple of the estimated rounding error that a change must exceed.
inline constexpr double kNoiseMargin = 10;

// A parameter that is exactly zero has no size of its own.
constexpr double or_one(double x) { return x == 0 ? 1 : x; }

}  // namespace raphson
