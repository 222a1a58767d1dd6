#pragma once

#include <memory>
#include <vector>

#include "optimize/problem.hpp"
#include "tape/tape.hpp"

namespace raphson::tape {

// The weighted sum over the rows of a tape whose outputs are a log-density, its gradient, and the upper
// triangle of its Hessian by columns. One pass gives all three, and the sums do not depend on the team.
class LogLikelihood {
 public:
  // `weights` is empty for ones.
  LogLikelihood(const Tape& tape, std::span<const Table> inputs, Index rows, std::span<const double> weights,
                Team& team);

  // They last as long as this does.
  Functions functions() { return {&value_, &gradient_, &hessian_}; }

 private:
  struct Part final : Function {
    Part(LogLikelihood& whole, Order order) : whole(whole), order(order) {}
    void call(const double* x, const double* direction, double* out) override;

    LogLikelihood& whole;
    Order order;
  };

  struct Workspace {
    explicit Workspace(const Tape& tape) : evaluator(tape) { block.reset(tape.outputs); }

    Evaluator evaluator;
    ColumnBlock block;
    Buffer<Pack> sums;
  };

  Workspace& workspace(int worker);
  void evaluate(const double* x);
  void add_block(Workspace& space, Range rows) const;

  const Tape& tape_;
  Team& team_;
  Chunks chunks_;
  Columns columns_;
  Buffer<double> weights_;
  std::vector<std::unique_ptr<Workspace>> workspaces_;
  Matrix partial_;  // a column for each chunk
  Vector at_, sums_;
  Part value_{*this, Order::value}, gradient_{*this, Order::gradient}, hessian_{*this, Order::hessian};
};

}  // namespace raphson::tape
