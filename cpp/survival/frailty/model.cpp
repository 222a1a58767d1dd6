#include "survival/frailty/model.hpp"

#include <numeric>

#include "survival/frailty/parametric.hpp"
#include "survival/frailty/semiparametric.hpp"

namespace raphson::frailty {
namespace {

template <class T>
std::span<const T> keep(std::span<const T> column, Buffer<T>& copy) {
  copy.reset(std::ssize(column));
  std::ranges::copy(column, copy.data());
  return copy;
}

// Marks those that have weight but no events.
std::vector<bool> find_eventless_strata(const SurvivalRows& rows) {
  std::vector<bool> eventless(rows.strata), eventful(rows.strata);
  for (Index row = 0; row < std::ssize(rows.stratum); ++row) {
    if (rows.weight(row) > 0) (rows.event[row] ? eventful : eventless)[rows.stratum[row]] = true;
  }
  for (Index s = 0; s < rows.strata; ++s) eventless[s] = eventless[s] && !eventful[s];
  return eventless;
}

// Makes the baselines of these strata, which were fitted without rows, infinitely late.
void remove_hazards(const std::vector<bool>& strata, Index cols, double last_time, Estimate& estimate) {
  constexpr double kFar = 30;  // past the last log time, where the hazard is negligible
  for (Index j = cols; j + 1 < estimate.x.size(); ++j) {
    if (!strata[(j - cols) % strata.size()]) continue;
    estimate.x[j] = j - cols < std::ssize(strata) ? std::log(last_time) + kFar : 0;
    std::erase(estimate.aliased, j);
    std::erase(estimate.infinite, j);
    estimate.infinite.insert(std::ranges::lower_bound(estimate.infinite, j), j);
    if (estimate.outcome == Outcome::converged) estimate.outcome = Outcome::infinite_estimate;
  }
}

}  // namespace

class FrailtyModel::Solver final : public Fitter {
 public:
  Solver(const FrailtyModel& model, Team& team) : model_(model), team_(team) {}

  const Estimate& fit(const EstimationOptions& given) override {
    EstimationOptions options = given;
    if (model_.fixed_theta_ && options.init.size() > 0) options.held.indices.push_back(model_.size() - 1);
    DesignCopy memory;
    found_ = model_.solve(model_.x_.restore(model_.order_, model_.rows(), memory), options, team_);
    return found_.estimate;
  }

  std::vector<Detail> details() const override {
    return {{"loglik_independent", found_.loglik_independent},
            {"frailties", found_.frailties},
            {"origin", found_.origin}};
  }
  void make_comparable(Estimate& estimate) const override {
    move_to_zero(found_.origin, model_.rows_.strata, estimate.x, estimate.cov);
  }

 private:
  const FrailtyModel& model_;
  Team& team_;
  Fit found_;
};

std::unique_ptr<Model::Fitter> FrailtyModel::fitter(Team& team) const {
  return std::make_unique<Solver>(*this, team);
}

void FrailtyModel::sort(const Sample& sample, Team& team) {
  if (std::ssize(sample.cluster) != sample.size()) throw std::invalid_argument("each row needs a cluster");
  rows_ = {.time = keep(sample.response.y, time_),
           .event = keep(sample.response.event, event_),
           .entry = keep(sample.response["entry"], entry_),
           .weights = keep(sample.weights, weights_),
           .offset = keep(sample.offset, offset_),
           .stratum = keep(sample.stratum, stratum_),
           .strata = sample.strata};
  clusters_ = {keep(sample.cluster, cluster_), sample.clusters};
  order_.resize(sample.size());
  std::iota(order_.begin(), order_.end(), 0);
  const auto is_present = [&](std::int32_t row) { return sample.weight(row) > 0; };
  active_ = std::stable_partition(order_.begin(), order_.end(), is_present) - order_.begin();
  events_ =
      std::count_if(order_.begin(), order_.begin() + active_, [&](auto row) { return rows_.event[row]; });
  x_.assign(sample.x, order_, active_, team, Storage::compact);
}

Fit SemiparametricModel::solve(const Design& x, const EstimationOptions& options, Team& team) const {
  return Semiparametric(x, rows_, clusters_, team).fit(options);
}

// At the supremum a stratum without events has no hazard, so its rows are as if absent.
Fit ParametricModel::solve(const Design& x, const EstimationOptions& options, Team& team) const {
  const std::vector<bool> eventless = find_eventless_strata(rows_);
  SurvivalRows rest = rows_;
  std::vector<double> weights;
  if (std::ranges::count(eventless, true) > 0) {
    for (Index row = 0; row < rest.size(); ++row)
      weights.push_back(eventless[rest.stratum[row]] ? 0 : rest.weight(row));
    rest.weights = weights;
  }
  Parametric likelihood(family_, x, rest, clusters_, truncated_, team);
  Fit found = likelihood.fit(options);
  found.origin = likelihood.origin();
  Estimate& estimate = found.estimate;
  if (std::isfinite(estimate.loglik))
    remove_hazards(eventless, x.cols, std::ranges::max(rest.time), estimate);
  return found;
}

void move_to_zero(const Vector& origin, Index strata, Vector& x, Matrix& cov) {
  if (origin.isZero(0)) return;
  const Index cols = origin.size() - 1;
  const bool has_scale = x.size() > cols + strata + 1;
  const double predictor = origin.head(cols).dot(x.head(cols)) + origin[cols];
  Matrix jacobian = Matrix::Identity(x.size(), x.size());
  for (Index mu = cols; mu < cols + strata; ++mu) {
    const double sigma = has_scale ? std::exp(x[mu + strata]) : 1;
    x[mu] += sigma * predictor;
    jacobian.row(mu).head(cols) = sigma * origin.head(cols);
    if (has_scale) jacobian(mu, mu + strata) = sigma * predictor;
  }
  cov = jacobian * cov * jacobian.transpose();
}

}  // namespace raphson::frailty
