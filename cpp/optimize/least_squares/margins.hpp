// How far two costs must differ before the examinations of a doubtful point believe it.
#pragma once

namespace raphson {

// Shares of the cost. A slight change is progress, and a clear one is more than a refit leaves undone.
inline constexpr double kSlightChange = 1e-6;
inline constexpr double kClearChange = 1e-3;

// The multiple of the estimated rounding error that a change must exceed.
inline constexpr double kNoiseMargin = 10;

}  // namespace raphson
