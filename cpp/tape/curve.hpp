#pragma once

#include "optimize/least_squares/residuals.hpp"
#include "tape/tape.hpp"

namespace raphson::tape {

// A tape whose outputs are a curve's value and its derivative by each parameter, as a least-squares model.
class Curve final : public Residuals {
 public:
  // A long fit polls `team`.
  Curve(const Tape& tape, Team& team) : tape_(tape), team_(team), trial_(tape), centre_(tape) {}

  // Takes its predictors from column `col` of each input.
  void read(std::span<const Table> inputs, Index col, Index rows) {
    columns_.reset(tape_, rows);
    centre_.hoist(inputs, col, columns_);
  }

  Index rows() const override { return columns_.rows(); }
  bool fused() const override { return true; }

  // Most trial points are linearised at once, and never asked for their values alone.
  void move_to(const Vector& x) override {
    if (rows() > kBlock) team_.poll();
    pending_ = x;
    moved_ = true;
  }
  void values(Range rows, double* out) override {
    if (moved_) trial_.move_to(pending_.data());
    moved_ = false;
    trial_.first_output(columns_, rows, out);
  }

  void linearise(const Vector& x, Differencing& /*how*/) override { centre_.move_to(x.data()); }
  void derivatives(Range rows, ColumnBlock& out) override { centre_.all_outputs(columns_, rows, out); }

 private:
  const Tape& tape_;
  Team& team_;
  Evaluator trial_, centre_;
  Columns columns_;
  Vector pending_;
  bool moved_ = false;
};

}  // namespace raphson::tape
