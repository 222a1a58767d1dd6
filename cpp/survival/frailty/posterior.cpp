#include "survival/frailty/posterior.hpp"

namespace raphson::frailty {

Posterior::Posterior(RiskSums& sums, const Vector& events, Team& team)
    : sums_(sums), events_(events), team_(team), means_(Vector::Ones(events.size())) {
  scale_ = {.x = means_, .value = events.sum(), .precision = 1e-11};
  coupling_.residual.reset(events.size());
}

bool Posterior::find(double theta) {
  theta_ = theta;
  // One step of EM, and then the common factor that is best. Below this theta that is exact.
  constexpr double kNegligible = 1e-14;
  sums_.set_frailties(means_, exposures_);
  means_ = (1 + theta * events_.array()) / (1 + theta * exposures_.array().max(0));
  means_ /= means_.mean();
  point_.x = means_.array().log();
  if (theta > kNegligible) {
    evaluate(point_, Order::gradient);
    const Box unbounded;
    StoppingRule rule({.max_iterations = 200, .step_tolerance = 1e-7}, scale_, unbounded);
    Backtracking halving(Backtracking::Rule::halving);
    if (descent_.run({*this, unbounded, scale_, rule}, *this, halving, point_) != Outcome::converged) {
      means_.setOnes();
      return false;
    }
    point_.x += descent_.proposal().step;
    means_ = point_.x.array().exp();
  }
  sums_.set_frailties(means_, exposures_);
  return true;
}

void Posterior::evaluate(Point& point, Order /*order*/) {
  const auto logs = point.x.array();
  means_ = logs.exp();
  // exp(w) - 1 must keep its relative accuracy as theta vanishes.
  point.gradient = logs.expm1();
  point.value = sums_.set_frailties(means_, exposures_) - events_.dot(point.x) +
                (point.gradient - point.x).sum() / theta_;
  point.gradient = point.gradient / theta_ + means_.cwiseProduct(exposures_) - events_;
  if (!(logs.abs().maxCoeff() < 100)) point.value = kNaN;  // the sums have no room for such frailties
}

// The point is the last one that was evaluated.
void Posterior::propose(const Task& /*task*/, const Point& point, Proposal& proposal) {
  deviations_ = (theta_ * means_.array() / (1 + theta_ * exposures_.array())).sqrt();
  const auto scaling = deviations_.array() / means_.array();
  Eigen::Map<Vector>(coupling_.residual.data(), means_.size()) = -scaling * point.gradient.array();
  proposal.definite = coupling_.solve(sums_, deviations_, 1e-4, team_, 0);
  proposal.step = scaling * Eigen::Map<const Eigen::ArrayXd>(coupling_.solution.data(), means_.size());
}

}  // namespace raphson::frailty
