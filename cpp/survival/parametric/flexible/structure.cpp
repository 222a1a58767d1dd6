#include "survival/parametric/flexible/structure.hpp"

namespace raphson::flexible {
namespace {

// y itself, and then for inner knot j (y - k)+^3 - a (y - first)+^3 - (1 - a) (y - last)+^3, with
// a = (last - k) / (last - first). Past the last knot the cubes would cancel, so the tangent is used.
void tabulate_spline(std::span<const double> knots, Index j, const double* y, Index count, double* values,
                     double* slopes) {
  if (j == 0) {
    for (Index i = 0; i < count; i += Pack::kSize) {
      Pack::load(y + i).store(values + i);
      if (slopes != nullptr) Pack(1).store(slopes + i);
    }
    return;
  }
  const Pack first = knots.front(), last = knots.back(), knot = knots[j], a = (last - knot) / (last - first);
  for (Index i = 0; i < count; i += Pack::kSize) {
    const Pack at = Pack::load(y + i), inside = min(at, last);
    const Pack inner = max(inside - knot, 0), outer = max(inside - first, 0);
    const Pack inner_square = inner * inner, outer_square = a * outer * outer,
               slope = 3 * (inner_square - outer_square);
    (inner_square * inner - outer_square * outer + slope * (at - inside)).store(values + i);
    if (slopes != nullptr) slope.store(slopes + i);
  }
}

// The time spent in piece j. A time on a cut is in the earlier piece.
void tabulate_steps(std::span<const double> cuts, Index j, const double* y, Index count, double* values,
                    double* slopes) {
  const Pack from = j == 0 ? 0 : cuts[j - 1], to = j < std::ssize(cuts) ? cuts[j] : kInfinity,
             at_start = j == 0 ? 1 : 0;
  for (Index i = 0; i < count; i += Pack::kSize) {
    const Pack at = Pack::load(y + i);
    max(min(at, to) - from, 0).store(values + i);
    if (slopes != nullptr) select(at > to, 0, select(at > from, 1, at_start)).store(slopes + i);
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
  const auto tabulate = traits().form == Law::Form::spline ? tabulate_spline : tabulate_steps;
  for (Index j = 0; j < bases(); ++j)
    tabulate(knots, j, y, count, values + j * kBlockRows,
             slopes == nullptr ? nullptr : slopes + j * kBlockRows);
}

}  // namespace raphson::flexible
