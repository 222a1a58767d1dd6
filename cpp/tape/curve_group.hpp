// Compiled curves as BlockSquares takes them.
#pragma once

#include "optimize/least_squares/block_squares.hpp"
#include "tape/tape.hpp"

namespace raphson::tape {

// The function gives the values. Their derivatives add little to the cost and most trial points are kept, so
// each call finds both.
class BlockModel : public Function {
 public:
  BlockModel(const Tape& tape, const Blocks& blocks)
      : blocks_(blocks),
        evaluator_(tape),
        point_(Vector::Zero(tape.parameters)),
        slopes_(blocks.rows(), blocks.width()) {
    block_.reset(tape.outputs);
  }

  // Gives the derivatives at the last point that was evaluated.
  Function& jacobian() { return jacobian_; }

 protected:
  Blocks blocks_;
  Evaluator evaluator_;
  Vector point_;
  Matrix slopes_;
  ColumnBlock block_;

 private:
  struct Slopes final : Function {
    explicit Slopes(const Matrix& found) : found(found) {}
    void call(const double* /*x*/, const double* /*direction*/, double* out) override {
      std::copy_n(found.data(), found.size(), out);
    }

    const Matrix& found;
  } jacobian_{slopes_};
};

// The curves of a global fit.
class CurveGroup final : public BlockModel {
 public:
  // Each input has a column for each curve. `order` lists the tape's parameters, with the shared ones first.
  CurveGroup(const Tape& tape, const Blocks& blocks, std::span<const Table> inputs,
             std::span<const int> order);

  void call(const double* x, const double* direction, double* out) override;

 private:
  std::span<const int> order_;
  std::vector<Columns> columns_;
};

// A curve whose inputs have errors. A point's rows are its value, and then its errors over their `spreads`,
// which are its own parameters. The tape's last parameters are added to its inputs, and stay at zero.
class ShiftedCurve final : public BlockModel {
 public:
  ShiftedCurve(const Tape& tape, const Blocks& blocks, std::vector<Table> inputs,
               std::span<const double> spreads);

  void call(const double* x, const double* direction, double* out) override;

 private:
  Eigen::Map<const Matrix> spreads_;
  Matrix observed_, shifted_;  // a column for each input
  std::vector<Table> inputs_;
  Columns columns_;
};

}  // namespace raphson::tape
