// The rows, the start and the fit without frailty. The likelihood is in parametric_terms.cpp.
#include "survival/frailty/parametric.hpp"

#include <numeric>

#include "linalg/collinear.hpp"

namespace raphson::frailty {

Parametric::Parametric(const parametric::Family& family, const Table& x, const SurvivalRows& rows,
                       const Clusters& clusters, bool truncated, Team& team)
    : MarginalLikelihood(rows, clusters),
      family_(family),
      team_(team),
      truncated_(truncated && !rows.entry.empty()),
      cols_(x.cols),
      strata_(rows.strata) {
  start_.setZero(cols_ + strata_ * (family.traits.has_scale ? 2 : 1) + 1);
  origin_.setZero(cols_ + 1);
  sort_rows(rows, clusters);
  if (event_rows_ == 0) return;
  set_design(x);
  set_covariates(x);
  set_start();
}

void Parametric::sort_rows(const SurvivalRows& rows, const Clusters& clusters) {
  bounds_.assign(clusters.count + 1, 0);
  for (Index row = 0; row < rows.size(); ++row) bounds_[clusters.codes[row] + 1] += rows.weight(row) > 0;
  const Index count = std::reduce(bounds_.begin(), bounds_.end());
  std::exclusive_scan(bounds_.begin(), bounds_.end(), bounds_.begin(), Index{0});
  order_.resize(count);
  for (std::int32_t row = 0; row < rows.size(); ++row) {
    if (rows.weight(row) > 0) order_[bounds_[clusters.codes[row] + 1]++] = row;
  }
  stratum_.resize(count);
  for (auto* column : {&log_time_, &weight_, &event_weight_, &offset_}) column->resize(count);
  log_entry_.resize(rows.entry.empty() ? 0 : count);
  for (Index i = 0; i < count; ++i) {
    const Index row = order_[i];
    log_time_[i] = std::log(rows.time[row]);
    weight_[i] = rows.weight(row);
    event_weight_[i] = rows.event[row] * weight_[i];
    if (!rows.stratum.empty()) stratum_[i] = rows.stratum[row];
    if (!rows.entry.empty()) log_entry_[i] = std::log(rows.entry[row]);
    if (!rows.offset.empty()) offset_[i] = rows.offset[row];
  }
}

void Parametric::set_covariates(const Table& x) {
  const Index count = std::ssize(order_);
  centred_.assign(x, order_, count, team_);
  // Only in these families does mu absorb a shift of the linear predictor, and H grow as a power of time.
  has_spike_ = family_.traits.name != "weibull" && family_.traits.name != "exponential";
  if (!has_spike_) {
    origin_.head(cols_) = centred_.centre();
    origin_[cols_] = std::reduce(offset_.begin(), offset_.end()) / static_cast<double>(count);
  }
  const Vector shift = centred_.centre() - origin_.head(cols_);
  x_.reset(count * cols_);
  for (Index i = 0; i < count; ++i) {
    offset_[i] -= origin_[cols_];
    for (Index j = 0; j < cols_; ++j) x_[i * cols_ + j] = centred_.row(i)[j] + shift[j];
  }
  coefficient_scale_ = centred_.coefficient_scale();
  for (Index j = 0; j < cols_; ++j) coefficient_scale_[j] /= 1 + std::abs(shift[j]) * coefficient_scale_[j];
}

// Zeros mark the columns that are collinear within strata, and the parameters of a stratum without rows.
void Parametric::set_design(const Table& x) {
  std::vector<Index> bounds(strata_ + 1);
  for (const std::int32_t s : stratum_) ++bounds[s + 1];
  design_.setIdentity(start_.size() - 1, start_.size() - 1);
  for (Index j = cols_; j < design_.rows(); ++j) design_(j, j) = bounds[(j - cols_) % strata_ + 1] > 0;
  if (cols_ == 0) return;
  std::exclusive_scan(bounds.begin(), bounds.end(), bounds.begin(), Index{0});
  std::vector<std::int32_t> by_stratum(order_.size());
  for (std::size_t i = 0; i < order_.size(); ++i) by_stratum[bounds[stratum_[i] + 1]++] = order_[i];
  bounds.erase(std::unique(bounds.begin(), bounds.end()), bounds.end());
  Covariates sorted;
  sorted.assign(x, by_stratum, bounds.back(), team_);
  for (const Index j : collinear_columns(sorted, bounds, Vector(), team_)) design_(j, j) = 0;
}

// Sigma from the spread of the log times, and the Weibull mu that expects as many events as there are.
void Parametric::set_start() {
  // An aligned copy: over a vector's own memory, the order of a sum would depend on its address.
  const Eigen::ArrayXd logs = Eigen::Map<const Eigen::ArrayXd>(log_time_.data(), std::ssize(log_time_));
  const double latest = logs.maxCoeff(), mean = logs.mean();
  spread_ = latest > logs.minCoeff() ? std::sqrt((logs - mean).square().mean()) : 0;
  const double sigma = family_.traits.has_scale && spread_ > 0 ? spread_ : 1;
  Vector exposure = Vector::Zero(strata_), events = exposure, weight = exposure;
  for (Index i = 0; i < logs.size(); ++i) {
    const auto hazard = [&](double log_time) { return std::exp((log_time - latest) / sigma + offset_[i]); };
    exposure[stratum_[i]] +=
        weight_[i] * (hazard(logs[i]) - (log_entry_.empty() ? 0 : hazard(log_entry_[i])));
    events[stratum_[i]] += event_weight_[i];
    weight[stratum_[i]] += weight_[i];
  }
  for (Index s = 0; s < strata_; ++s) {
    if (!(exposure[s] > 0)) continue;
    start_[cols_ + s] = latest + sigma * std::log(exposure[s] / (events[s] > 0 ? events[s] : weight[s]));
    if (family_.traits.has_scale) start_[cols_ + strata_ + s] = std::log(sigma);
  }
}

void Parametric::describe(Scale& scale) const {
  scale.x.setOnes(start_.size());
  scale.x.head(cols_) = coefficient_scale_;
  if (family_.traits.has_scale) scale.x.segment(cols_, strata_).setConstant(spread_);
  scale.value = events_.sum();
  scale.precision = 1e-12;
}

Estimate Parametric::fit_independent(const EstimationOptions& options) {
  const Index last = start_.size() - 1;
  if (event_rows_ == 0) return Estimate::none(Outcome::no_events, last + 1);
  const Index varying = (design_.diagonal().head(cols_).array() > 0).count();
  if ((varying > event_rows_ && options.ridge.size() == 0) || (family_.traits.has_scale && spread_ == 0)) {
    return Estimate::none(Outcome::too_few_events, last + 1);
  }
  std::vector<Index> held(cols_ + 1, last);
  std::iota(held.begin(), held.end() - 1, 0);
  const Estimate null = solve({}, start_, held);

  Vector from = options.init;
  if (null.outcome == Outcome::converged) from.tail(last + 1 - cols_) = null.x.tail(last + 1 - cols_);
  held = options.held.indices;
  held.push_back(last);
  Estimate estimate = solve(options, from, held);
  estimate.loglik_start = null.has_supremum() ? null.loglik : kNaN;
  // The baseline has shrunk onto the events, where the density has no bound.
  const bool collapsed = family_.traits.has_scale && estimate.outcome != Outcome::converged &&
                         estimate.x.segment(cols_ + strata_, strata_).minCoeff() < std::log(1e-6 * spread_);
  return collapsed ? Estimate::none(Outcome::too_few_events, last + 1) : estimate;
}

}  // namespace raphson::frailty
