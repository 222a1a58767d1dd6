// The objective on the surface of the active constraints, as a function of free coordinates with bounds.
// Its curvature is the Lagrangian's along those constraints, so the certifier can judge it like any other.
//
// A constraint that the objective presses on is held at its limit. Any other that is near its limit becomes
// a coordinate, of which that limit is a bound. Parameters supply the remaining coordinates, and Newton's
// method solves for the other, basic, parameters. Where some further constraint fails, the value is NaN.
#pragma once

#include <Eigen/LU>
#include <cstdint>

#include "optimize/constrained/constraints.hpp"
#include "optimize/problem.hpp"

namespace raphson::constrained {

// Ways to treat limits that depend on each other, of which not all can be coordinates.
enum class Redundancy : std::uint8_t {
  blocks,   // the rest are further constraints
  relaxed,  // bounds come first, as do rows that are clearly independent, and the rest may be slightly broken
  all_held,  // every limit that is reached is held, pressed on or not
};

// As in QuadraticProgram, the rows are numbered first, and then the parameters.
class Surface final : public Function {
 public:
  // `pressure` holds the multipliers of the inequalities and bounds to be held, and zeros. `objective` has
  // the functions of `problem`.
  Surface(Problem& problem, const Functions& objective, Constraints& constraints, const Box& box,
          const Iterate& centre, const Vector& pressure, Redundancy redundancy);

  // The value, followed by the gradient if it is `fused`.
  void call(const double* coordinates, const double* direction, double* out) override;
  void count_excursion(int change) override;
  bool fused() const { return fused_; }

  const Vector& start() const { return start_; }
  const Box& limits() const { return limits_; }
  // What `call` adds to the objective, so that its size tells of its rounding error.
  double offset() const { return offset_; }
  // Whether a trial has broken a further constraint.
  bool blocked() const { return blocked_; }

  // Sets the parameters and the constraints' values. Returns false if there is no such feasible point.
  bool place(const Vector& coordinates, Iterate& at);

  // Whether a few short moves from `point`, in every coordinate, all leave the value as it is.
  bool is_level(const Point& point);

  // The parameters' derivatives by the coordinates, at the centre.
  Matrix tangents() const;

  // Those that cancel the gradient at `at`, for the constraints that are at their limits there.
  Vector multipliers(const Iterate& at) const;

  // Whether each inequality that is held has kept at least half of its pressure.
  bool still_pressed(const Vector& multipliers) const {
    return (pressure_.array() * (multipliers - pressure_ / 2).array() >= 0).all();
  }

  // The parameters that change with these coordinates.
  std::vector<Index> parameters_of(const std::vector<Index>& coordinates) const;

 private:
  // The rows, linearised at a point.
  struct Chart {
    Vector x, values;  // the values are those of `rows_`, over their spans
    Matrix normals;    // likewise
    Eigen::PartialPivLU<Matrix> basis;
  };

  void choose(const Iterate& centre);
  bool draw(const Iterate& at, Chart& chart) const;
  Vector all_multipliers(const Chart& chart, const Vector& gradient) const;
  void correct(const Chart& chart, const Vector& residuals, Vector& x) const;
  double gap(const Iterate& at, Index k) const;
  const Box& limits_of(Index k) const { return k < constraints_.size() ? constraints_.limits : box_; }

  Problem& problem_;
  const Functions& objective_;
  Constraints& constraints_;
  const Box& box_;
  Vector sizes_, spans_, pressure_;
  std::vector<Index> rows_, basic_;  // as many of one as of the other
  std::vector<Index> weak_;          // all that were chosen without pressure
  std::vector<Index> free_;          // what each coordinate is
  Vector targets_;                   // of all the rows and parameters. A row's coordinate counts from it
  Vector start_, row_multipliers_, residuals_;
  Box limits_;
  Chart centre_, latest_;
  Iterate trial_;
  double offset_ = 0;
  Redundancy redundancy_;
  bool fused_, regular_ = false, blocked_ = false;
};

}  // namespace raphson::constrained
