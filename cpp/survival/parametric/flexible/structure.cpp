#include "survival/parametric/flexible/structure.hpp"

namespace raphson::flexible {
namespace {

// y itself, and for each inner knot (y - k)+^3 - a (y - first)+^3 - (1 - a) (y - last)+^3, with
// a = (last - k) / (last - first). Past the last knot the cubes would cancel, so the tangent is used.
void tabulate_spline(std::span<const double> knots, Pack y, double* values, double* slopes) {
  y.store(values);
  if (slopes != nullptr) Pack(1).store(slopes);
  if (knots.size() < 3) return;
  const double first = knots.front(), last = knots.back(), per_width = 1 / (last - first);
  const Pack inside = min(y, last), beyond = y - inside, outer = max(inside - first, 0);
  const Pack outer_square = outer * outer, outer_cube = outer_square * outer;
  for (Index j = 1; j + 1 < std::ssize(knots); ++j) {
    const double a = (last - knots[j]) * per_width;
    const Pack inner = max(inside - knots[j], 0), square = inner * inner,
               slope = 3 * (square - a * outer_square);
    (square * inner - a * outer_cube + slope * beyond).store(values + j * kBlockRows);
    if (slopes != nullptr) slope.store(slopes + j * kBlockRows);
  }
}

// The time spent in each piece. A time on a cut is in the earlier piece.
void tabulate_steps(std::span<const double> cuts, Pack y, double* values, double* slopes) {
  for (Index j = 0; j <= std::ssize(cuts); ++j) {
    const double from = j == 0 ? 0 : cuts[j - 1], to = j < std::ssize(cuts) ? cuts[j] : kInfinity;
    max(min(y, to) - from, 0).store(values + j * kBlockRows);
    if (slopes != nullptr)
      select(y > to, 0, j == 0 ? 1 : select(y > from, 1, 0)).store(slopes + j * kBlockRows);
  }
}

}  // namespace

// A covariate's centre moves into the columns that lack the covariate but are otherwise alike.
void Structure::find_shifts(std::span<const double> centres) {
  for (Index slope = 1; slope < own(); ++slope) {
    const Column& column = columns[slope];
    for (Index level = 1; level < own() && column.covariate != kNone; ++level) {
      const Column& other = columns[level];
      if (other.covariate == kNone && other.predictor == column.predictor && other.basis == column.basis)
        shifts.push_back({level - 1, slope - 1, centres[column.covariate]});
    }
  }
}

Index Structure::bases() const {
  if (traits().form == Law::Form::spline) return std::max<Index>(std::ssize(knots) - 1, 1);
  return traits().form == Law::Form::steps ? std::ssize(knots) + 1 : 0;
}

void Structure::tabulate_bases(const double* y, Index count, double* values, double* slopes) const {
  if (bases() == 0) return;
  const auto tabulate = traits().form == Law::Form::spline ? tabulate_spline : tabulate_steps;
  for (Index i = 0; i < count; i += Pack::kSize)
    tabulate(knots, Pack::load(y + i), values + i, slopes == nullptr ? nullptr : slopes + i);
}

}  // namespace raphson::flexible
