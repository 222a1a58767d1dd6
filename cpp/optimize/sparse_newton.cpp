#include "optimize/sparse_newton.hpp"

#include "optimize/line_search.hpp"

namespace raphson {
namespace {

// -(H + gamma |diag H|)^-1 g, with gamma zero if H is positive definite.
class SparseNewton final : public Direction {
 public:
  SparseNewton(SparseFunction& hessian, double sign) : hessian_(hessian), sign_(sign) {}

  Order order() const override { return Order::gradient; }

  void propose(const Task& task, const Point& point, Proposal& proposal) override {
    read_hessian(task.scale, point);
    face_.reset(task.box, point);
    // It is judged with every parameter that the gradient leaves free.
    proposal.definite = cholesky_.factor(lower_, kPivotTolerance, {}, face_.held());
    for (bool factored = proposal.definite;; factored = false) {
      if (!factored && !mend(proposal.definite)) {
        proposal.step.setConstant(point.x.size(), kNaN);
        return;
      }
      proposal.step = -point.gradient;
      cholesky_.solve(proposal.step);
      if (!face_.widen(task.box, point.x, proposal.step)) return;
    }
  }

  // Whether the last Hessian has curvature that is clearly negative.
  bool indefinite() { return !cholesky_.factor(lower_, kPivotTolerance, 1e-9 * sizes_, face_.held()); }

  Index calls() const { return calls_; }

 private:
  void read_hessian(const Scale& scale, const Point& point) {
    ++calls_;
    hessian_.call(point.x.data(), full_);
    const Index n = lower_.cols = full_.cols;
    lower_.starts.assign(1, 0);
    lower_.columns.clear();
    lower_.values.clear();
    sizes_.resize(n);
    for (int j = 0; j < n; ++j) {
      double diagonal = 0;
      for (int k = full_.starts[j]; k < full_.starts[j + 1] && full_.columns[k] <= j; ++k) {
        if (full_.columns[k] == j) {
          diagonal = sign_ * full_.values[k];
        } else {
          lower_.columns.push_back(full_.columns[k]);
          lower_.values.push_back(sign_ * full_.values[k]);
        }
      }
      lower_.columns.push_back(j);
      lower_.values.push_back(diagonal);
      lower_.starts.push_back(static_cast<int>(lower_.columns.size()));
      // The slope keeps a diagonal near zero from giving an endless step.
      const double size =
          std::abs(diagonal) + std::abs(point.gradient[j]) / (std::abs(point.x[j]) + 100 * scale.x[j]);
      sizes_[j] = size > 0 ? size : 1;
    }
  }

  bool mend(bool definite) {
    for (gamma_ = definite ? 0 : std::max(gamma_ / 10, 1e-10); gamma_ < 1e30;
         gamma_ = std::max(10 * gamma_, 1e-10)) {
      if (cholesky_.factor(lower_, kPivotTolerance, gamma_ * sizes_, face_.held())) return true;
    }
    return false;
  }

  SparseFunction& hessian_;
  double sign_, gamma_ = 1e-2;
  Index calls_ = 0;
  SparseRows full_, lower_;
  Vector sizes_;
  Face face_;
  SparseCholesky cholesky_;
};

// It ends as Outcome::singular where the Hessian is semi-definite, or the steps stall.
Minimum descend_sparse(const Functions& functions, SparseFunction& hessian, const Box& box,
                       const Vector& start, const MinimizeOptions& options, Observer* observer) {
  ProblemOptions central = options.problem;
  central.central = true;
  Problem problem(functions, box, start.size(), central);
  SparseNewton newton(hessian, options.problem.maximize ? -1 : 1);
  Wolfe search(options.sufficient, std::isnan(options.flatness) ? 0.9 : options.flatness, options.max_trials);
  const double horizon = 1e30 * std::max(1.0, start.cwiseAbs().maxCoeff());
  StoppingRule rule({options.max_iterations, options.tolerance, horizon}, problem.scale(), box,
                    options.tolerances, observer);
  Minimum minimum;
  Point& point = minimum.point;
  point.x = start;
  try {
    problem.start(point, Order::gradient);
    if (observer != nullptr && std::isfinite(point.value)) observer->observe(point);
    Descent descent;
    minimum.outcome = descent.run({problem, box, problem.scale(), rule}, newton, search, point);
    const Proposal& next = descent.proposal();
    const bool close = minimum.outcome == Outcome::stalled && next.definite &&
                       problem.scale().relative(next.step, point.x) <= 1e-6;
    minimum.verified = minimum.outcome == Outcome::converged || close;
    if (minimum.verified || (minimum.outcome == Outcome::stopped && !rule.interrupted())) {
      minimum.outcome = Outcome::converged;
    } else if (minimum.outcome == Outcome::singular) {
      if (newton.indefinite()) minimum.outcome = Outcome::saddle;
    } else if (minimum.outcome == Outcome::stalled || minimum.outcome == Outcome::infinite_estimate) {
      if (!newton.indefinite()) minimum.outcome = Outcome::singular;
    }
  } catch (const OutOfEvaluations&) {
    minimum.outcome = Outcome::max_evaluations;
  }
  minimum.interrupted = rule.interrupted();
  minimum.iterations = rule.iterations();
  minimum.values = problem.values();
  minimum.gradients = problem.gradients();
  minimum.hessians = newton.calls();
  return minimum;
}

}  // namespace

Minimum minimize_sparse(const Functions& functions, SparseFunction& hessian, const Box& box,
                        const Vector& start, const MinimizeOptions& options, Observer* observer) {
  Minimum first = descend_sparse(functions, hessian, box, start, options, observer);
  if (first.outcome != Outcome::singular) return first;
  // The factorisation cannot tell a flat minimum from an asymptote, but a matrix-free method's certifier can.
  MinimizeOptions onward = options;
  onward.method = Method::lbfgs;
  onward.max_iterations -= first.iterations;
  Index& evaluations = onward.problem.max_evaluations;
  if (evaluations >= 0) evaluations = std::max(evaluations - first.values, Index{1});
  Minimum last = minimize(functions, box, first.point.x, onward, observer);
  first.outcome = last.outcome;
  first.verified = last.verified;
  first.unidentified = std::move(last.unidentified);
  first.interrupted = last.interrupted;
  first.point = std::move(last.point);
  first.iterations += last.iterations;
  first.values += last.values;
  first.gradients += last.gradients;
  return first;
}

}  // namespace raphson
