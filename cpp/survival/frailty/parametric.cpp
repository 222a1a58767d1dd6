// The rows, the start and the fit without frailty. The likelihood is in parametric_terms.cpp.
#include "survival/frailty/parametric.hpp"

#include <numeric>

#include "linalg/collinear.hpp"

namespace raphson::frailty {

Parametric::Parametric(const parametric::Family& family, const Design& x, const SurvivalRows& rows,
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

void Parametric::set_covariates(const Design& x) {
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
void Parametric::set_design(const Design& x) {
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

using parametric::Function;

// A function of one row, with its derivatives in its stratum's mu (m) and log sigma (s).
struct RowTerm {
  double value = 0, m = 0, s = 0, mm = 0, ms = 0, ss = 0;
};

// The negative log-likelihood is the sum of the clusters' terms E(A), less the events' log hazards. By the
// chain rule E has the gradient u A' and the Hessian u A'' - v A' A'^T, where u and v are the posterior mean
// and variance.
//
// A Chunk holds the sums over some whole clusters. They have room for log sigma, whether the family has it or
// not.
class Parametric::Chunk {
 public:
  Chunk(const Parametric& model, const Vector& x, Range clusters, Vector& frailties)
      : model_(model),
        cols_(model.cols_),
        size_(cols_ + 2 * model.strata_),
        clusters_(clusters),
        rows_{model.bounds_[clusters.begin], model.bounds_[clusters.end]},
        phi_(x[x.size() - 1]),
        mu_(x.segment(cols_, model.strata_)),
        log_sigma_(Vector::Zero(model.strata_)),
        risks_(rows_.size() + Pack::kSize),
        multiples_(rows_.size()) {
    if (model.family_.traits.has_scale) log_sigma_ = x.segment(cols_ + model.strata_, model.strata_);
    rate_ = (-log_sigma_).array().exp();
    gradient.setZero(padded(size_));
    with_phi.setZero(padded(size_));
    hessian.setZero(padded(size_), size_);
    row_squares_.reset(cols_);
    cluster_squares_.reset(size_);

    add_events(x.head(cols_));
    terms_.assign(rows_.size(), {});
    add_baseline(Function::survival, model.log_time_, -1);
    if (!model.truncated_ && !model.log_entry_.empty()) add_baseline(Function::survival, model.log_entry_, 1);
    add_clusters(&frailties);
    if (model.truncated_) {
      terms_.assign(rows_.size(), {});
      add_baseline(Function::survival, model.log_entry_, -1);
      add_clusters(nullptr);
    }
    Matrix squares(size_, size_);
    cluster_squares_.write(squares);
    hessian.topRows(size_) += squares;
    row_squares_.write(squares.topLeftCorner(cols_, cols_));
    hessian.topLeftCorner(cols_, cols_) += squares.topLeftCorner(cols_, cols_);
  }

  Term sum;
  Vector gradient, with_phi;
  Matrix hessian;  // its upper triangle

 private:
  RowBlock x() const { return RowBlock{model_.x_.data(), rows_.end, cols_, cols_}.slice(rows_); }

  void add_row(double multiple, Index k, double* __restrict to) const {
    const double* row = model_.x_.data() + (rows_.begin + k) * cols_;
    for (Index j = 0; j < cols_; ++j) to[j] += multiple * row[j];
  }

  // Adds to each row's term `sign` times a function of W at z = (log t - mu) / sigma. Time zero adds nothing.
  void add_baseline(Function function, const std::vector<double>& log_times, double sign) {
    for_each_block(rows_, [&](Range block) {
      double z[kBlockRows];
      for (Index i = block.begin; i < block.end; ++i) {
        const Index s = model_.stratum_[i];
        z[i - block.begin] = log_times[i] > -kInfinity ? (log_times[i] - mu_[s]) * rate_[s] : 0;
      }
      parametric::Terms g;
      model_.family_.tabulate(function, std::span(z, block.size()), 0, g);
      for (Index i = block.begin, k = 0; i < block.end; ++i, ++k) {
        const double factor = log_times[i] > -kInfinity ? sign : 0, rate = rate_[model_.stratum_[i]];
        const double slope = factor * g.parts[1][k], curvature = factor * g.parts[2][k];
        const double mixed = z[k] * curvature + slope;
        RowTerm& term = terms_[i - rows_.begin];
        term.value += factor * g.parts[0][k];
        term.m -= rate * slope;
        term.s -= z[k] * slope;
        term.mm += rate * rate * curvature;
        term.ms += rate * mixed;
        term.ss += z[k] * mixed;
      }
    });
  }

  void add_curvatures(double multiple, const RowTerm& term, Index m) {
    const Index s = m + model_.strata_;
    hessian(m, m) += multiple * term.mm;
    hessian(m, s) += multiple * term.ms;
    hessian(s, s) += multiple * term.ss;
  }

  // Subtracts the log hazards, eta + log h_W(z) - log sigma - log t, and sets the risks.
  void add_events(const Vector& beta) {
    Vector factors;
    pad(beta, factors);
    multiply(x(), factors.data(), risks_.data());
    terms_.assign(rows_.size(), {});
    add_baseline(Function::hazard, model_.log_time_, 1);
    for (Index i = rows_.begin, k = 0; i < rows_.end; ++i, ++k) {
      const Index stratum = model_.stratum_[i], m = cols_ + stratum;
      const double weight = multiples_[k] = -model_.event_weight_[i], eta = risks_[k] += model_.offset_[i];
      sum.value += weight * (eta + terms_[k].value - log_sigma_[stratum] - model_.log_time_[i]);
      gradient[m] += weight * terms_[k].m;
      gradient[m + model_.strata_] += weight * (terms_[k].s - 1);
      add_curvatures(weight, terms_[k], m);
    }
    Vector events = Vector::Zero(padded(cols_));
    add_weighted_rows(x(), multiples_.data(), events.data());
    gradient.head(cols_) += events.head(cols_);
    auto risks = risks_.head(rows_.size()).array();
    risks = risks.exp() * Eigen::Map<const Eigen::ArrayXd>(model_.weight_.data() + rows_.begin, rows_.size());
  }

  // Adds the clusters' terms, given each row's cumulative baseline hazard. Without `frailties` to write, it
  // subtracts those of the same clusters with no events.
  void add_clusters(Vector* frailties) {
    const double sign = frailties != nullptr ? 1 : -1;
    RowMatrix slopes(kBlockRows, padded(size_));  // of A
    for_each_block(clusters_, [&](Range block) {
      slopes.setZero();
      double means[kBlockRows], mean_slopes[kBlockRows], variances[kBlockRows];
      for (Index g = block.begin, slot = 0; g < block.end; ++g, ++slot) {
        const Range rows{model_.bounds_[g] - rows_.begin, model_.bounds_[g + 1] - rows_.begin};
        double exposure = 0;
        for (Index k = rows.begin; k < rows.end; ++k) exposure += risks_[k] * terms_[k].value;
        const ExposureTerm term(phi_, frailties != nullptr ? model_.events_[g] : 0, exposure);
        if (frailties != nullptr) (*frailties)[g] = term.mean;
        sum.value += sign * term.value;
        sum.slope += sign * term.slope;
        sum.curvature += sign * term.curvature;
        means[slot] = sign * term.mean;
        mean_slopes[slot] = sign * term.mean_slope;
        variances[slot] = -sign * term.variance;
        for (Index k = rows.begin; k < rows.end; ++k) add_exposure(k, means[slot], &slopes(slot, 0));
      }
      const RowBlock rows{slopes.data(), block.size(), size_, slopes.cols()};
      add_weighted_rows(rows, means, gradient.data());
      add_weighted_rows(rows, mean_slopes, with_phi.data());
      cluster_squares_.add(rows, variances);
    });
    row_squares_.add(x(), multiples_.data());
  }

  // One row's part of A' and of u A''.
  void add_exposure(Index k, double frailty, double* slopes) {
    const RowTerm& term = terms_[k];
    const Index m = cols_ + model_.stratum_[rows_.begin + k], s = m + model_.strata_;
    const double risk = risks_[k], multiple = frailty * risk;
    add_row(risk * term.value, k, slopes);
    slopes[m] += risk * term.m;
    slopes[s] += risk * term.s;
    multiples_[k] = multiple * term.value;
    add_row(multiple * term.m, k, &hessian(0, m));
    add_row(multiple * term.s, k, &hessian(0, s));
    add_curvatures(multiple, term, m);
  }

  const Parametric& model_;
  Index cols_, size_;
  Range clusters_, rows_;
  double phi_;
  Vector mu_, log_sigma_, rate_;
  Vector risks_, multiples_;  // for each row
  std::vector<RowTerm> terms_;
  Gram row_squares_, cluster_squares_;
};

void Parametric::evaluate(Point& point, Order /*order*/) {
  team_.poll();
  const Index last = point.x.size() - 1;
  const Chunks rows = row_chunks(bounds_.back(), last);
  const auto first_cluster = [&](Index row) {
    return std::ranges::lower_bound(bounds_, row) - bounds_.begin();
  };
  std::vector<Point> parts(rows.count());
  team_.for_each(rows.count(), [&](Index index, int /*worker*/) {
    const Chunk chunk(*this, point.x, {first_cluster(rows[index].begin), first_cluster(rows[index].end)},
                      frailties_);
    Point& part = parts[index];
    part.value = chunk.sum.value;
    part.gradient.resize(last + 1);
    part.gradient.head(last) = chunk.gradient.head(last);
    part.gradient[last] = chunk.sum.slope;
    part.hessian.setZero(last + 1, last + 1);
    part.hessian.topLeftCorner(last, last) = chunk.hessian.topLeftCorner(last, last);
    part.hessian.col(last).head(last) = chunk.with_phi.head(last);
    part.hessian(last, last) = chunk.sum.curvature;
  });

  const Term events = event_terms_.at(point.x[last]);
  point.value = -events.value;
  point.gradient.setZero(last + 1);
  point.gradient[last] = -events.slope;
  point.hessian.setZero(last + 1, last + 1);
  point.hessian(last, last) = -events.curvature;
  for (const Point& part : parts) {
    point.value += part.value;
    point.gradient += part.gradient;
    point.hessian += part.hessian;
  }
  for (Index j = 0; j <= last; ++j) {
    for (Index i = 0; i < j; ++i) point.hessian(j, i) = point.hessian(i, j);
  }
  if (!std::isfinite(point.hessian.sum())) point.value = kNaN;
}

}  // namespace raphson::frailty
