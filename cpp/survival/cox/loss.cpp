// An event time has the terms w log S, one for each event. With Efron's ties, term l of d has the total
// S = S0 - f E, where f = l / d and E is the risk of the tied events. A term's gradient in eta is w a / S and
// its Hessian is diag(w a / S) - w a a' / S^2, where a holds each row's part of S.
#include "survival/cox/loss.hpp"

#include "survival/sample.hpp"
#include "survival/weighted_scan.hpp"

namespace raphson::cox {
namespace {

class PartialLoss final : public path::Loss {
 public:
  PartialLoss(const Sample& sample, Ties ties)
      : sets_(sorted(sample)), scan_(sets_), eta_(sets_.steps), events_(Vector::Zero(sample.size())) {
    weights_.resize(std::ssize(scan_.times()));
    counts_ = weights_;
    step_events_.setZero(sets_.steps);
    for (Index k = 0; k < weights_.size(); ++k) {
      const Range steps = scan_.times()[k].events;
      const double weight = weights_[k] = counts_[k] = sets_.weight_of(steps),
                   count = static_cast<double>(steps.size());
      for (Index step = steps.begin; step < steps.end; ++step)
        events_[sets_.order[step]] = step_events_[step] = sets_.weight(step);
      saturated_ += weight * std::log(weight);
      if (ties != Ties::efron || steps.size() == 1) continue;
      ties_.push_back({k, steps, weight / count});
      weights_[k] = 0;
    }
    for (Buffer<double>* by_step : {&risks_, &fractions_, &tied_totals_})
      by_step->reset(ties_.empty() ? 0 : sets_.steps);
    for (const TiedTime& tie : ties_) {
      const auto count = static_cast<double>(tie.steps.size());
      fractions(tie).setLinSpaced(0, 1 - 1 / count);
      saturated_ += tie.weight * (1 - fractions(tie)).log().sum();
    }
  }

  double evaluate(const double* eta, double* gradient) override {
    if (!weigh(eta)) return kNaN;
    double value = (weights_ * totals().log()).sum();
    const auto times = scan_.times();
    const auto units =
        Eigen::ArrayXd::NullaryExpr(std::ssize(times), [&](Index k) { return times[k].log_unit; });
    value += (counts_ * units).sum() - step_events_.dot(Vector::Map(eta_.data(), sets_.steps));
    for (const TiedTime& tie : ties_) value += tie.weight * tied_totals(tie).log().sum();
    Vector::Map(gradient, events_.size()) = -events_;
    add_expected(gradient);
    return value;
  }

  void set_hessian(const double* eta) override {
    weigh(eta);
    expected_.setZero(events_.size());
    add_expected(expected_.data());
    squares_ = weights_ / totals().square();
    for (TiedTime& tie : ties_) {
      const auto terms = tie.weight / tied_totals(tie).square();
      squares_[tie.time] = terms.sum();
      tie.cross = (fractions(tie) * terms).sum();
      tie.square = (fractions(tie).square() * terms).sum();
    }
  }

  void multiply(const double* v, double* out) override {
    const std::int32_t* order = sets_.order.data();
    Vector::Map(out, expected_.size()) = expected_.cwiseProduct(Vector::Map(v, expected_.size()));
    scan_.sum_risk_sets([=](Index step) { return v[order[step]]; }, sums_);
    for (const TiedTime& tie : ties_) {
      double own = 0;
      for (Index step = tie.steps.begin; step < tie.steps.end; ++step) own += risks_[step] * v[order[step]];
      const double spared = tie.cross * sums_[tie.time] - tie.square * own;
      for (Index step = tie.steps.begin; step < tie.steps.end; ++step)
        out[order[step]] += risks_[step] * spared;
      sums_[tie.time] -= tie.cross * own / squares_[tie.time];
    }
    Eigen::ArrayXd::Map(sums_.data(), sums_.size()) *= -squares_;
    spread(out);
  }

  double saturated() const override { return saturated_; }

 private:
  struct TiedTime {
    Index time;
    Range steps;
    double weight;                 // of each term
    double cross = 0, square = 0;  // the sums of w f / S^2 and of w f^2 / S^2
  };

  static RiskSets sorted(const Sample& sample) {
    RiskSets sets;
    Team alone;
    sets.assign(survival_rows(sample), 0, alone);
    return sets;
  }

  Eigen::Map<Eigen::ArrayXd> totals() { return {totals_.data(), totals_.size()}; }
  Eigen::Map<Eigen::ArrayXd> tied_totals(const TiedTime& tie) {
    return {&tied_totals_[tie.steps.begin], tie.steps.size()};
  }
  Eigen::Map<Eigen::ArrayXd> fractions(const TiedTime& tie) {
    return {&fractions_[tie.steps.begin], tie.steps.size()};
  }

  // Finds the totals. Returns false if a predictor is not finite.
  bool weigh(const double* eta) {
    for (Index step = 0; step < sets_.steps; ++step) eta_[step] = eta[sets_.order[step]];
    auto own = Eigen::ArrayXd::Map(eta_.data(), sets_.steps);
    if (!sets_.offsets.empty()) own += Eigen::ArrayXd::Map(sets_.offsets.data(), sets_.steps);
    const bool finite = std::isfinite(own.sum());
    if (!finite) own.setZero();
    scan_.weigh(eta_.data());
    scan_.sum_risk_sets([](Index /*step*/) { return 1.0; }, totals_);
    for (TiedTime& tie : ties_) {
      const auto [begin, end] = tie.steps;
      auto risks = Eigen::ArrayXd::Map(&risks_[begin], end - begin);
      risks = (own.segment(begin, end - begin) - scan_.times()[tie.time].log_unit).exp();
      if (!sets_.weights.empty()) risks *= Eigen::ArrayXd::Map(&sets_.weights[begin], end - begin);
      tied_totals(tie) = totals_[tie.time] - fractions(tie) * risks.sum();
    }
    return finite;
  }

  // Adds each row's expected number of events.
  void add_expected(double* out) {
    sums_.reset(totals_.size());
    Eigen::ArrayXd::Map(sums_.data(), sums_.size()) = weights_ / totals();
    for (const TiedTime& tie : ties_) {
      sums_[tie.time] = (tie.weight / tied_totals(tie)).sum();
      const double spared = (tie.weight * fractions(tie) / tied_totals(tie)).sum();
      for (Index step = tie.steps.begin; step < tie.steps.end; ++step)
        out[sets_.order[step]] -= risks_[step] * spared;
    }
    spread(out);
  }

  // Adds each row's risk times its sum of `sums_` over the times at which it is at risk.
  void spread(double* out) const {
    const std::int32_t* order = sets_.order.data();
    const double* sums = sums_.data();
    scan_.sum_event_times([=](Index time) { return sums[time]; },
                          [=](Index step, double part) { out[order[step]] += part; });
  }

  RiskSets sets_;
  WeightedScan scan_;
  Buffer<double> eta_, risks_, fractions_, tied_totals_;  // by step; the last three for tied events
  Vector events_, expected_;                              // by row
  Eigen::ArrayXd weights_, squares_;                      // by time; the weights of those in `ties_` are zero
  Eigen::ArrayXd counts_;                                 // the weight of the events at each time
  Vector step_events_;
  Buffer<double> totals_, sums_;
  std::vector<TiedTime> ties_;
  double saturated_ = 0;
};

}  // namespace

path::LossModel loss_model(Ties ties) {
  return {[ties](const Sample& sample) { return std::make_unique<PartialLoss>(sample, ties); }};
}

}  // namespace raphson::cox
