#include "survival/competing/likelihood.hpp"

#include "linalg/collinear.hpp"
#include "regression/extremes.hpp"
#include "survival/centred_strata.hpp"

namespace raphson::competing {
namespace {

bool is_anchored(const EstimationOptions& options, Index j) {
  return (options.ridge.size() > 0 && options.ridge[j] > 0) ||
         std::ranges::count(options.held.indices, j) > 0;
}

std::vector<Index> bounds_of_strata(const Data& data) {
  std::vector<Index> bounds{0};
  for (const Data::Stratum& stratum : data.strata) {
    if (stratum.rows.size() > 0) bounds.push_back(stratum.rows.end);
  }
  return bounds;
}

// Whether every event has the highest value in its risk set.
bool events_come_first(const Data& data, const Vector& values) {
  std::vector<double> lowest(data.size(), kInfinity), later(data.size());  // of the events at each index
  std::vector<Index> firsts(data.active, -1);
  for (Index i = 0; i < data.active; ++i) {
    if (data.event_weights[i] > 0) lowest[data.ends[i] - 1] = std::min(lowest[data.ends[i] - 1], values[i]);
    if (data.slots[i] < data.size()) firsts[i] = 0;
  }
  for (std::size_t j = 0; j < data.late.rows.size(); ++j) firsts[data.late.rows[j]] = data.late.firsts[j];
  for (const Data::Stratum& stratum : data.strata) {
    std::vector<Index> records;  // the indices so far whose events are lower than all since
    for (Index i = stratum.rows.begin, k = stratum.times.begin; i < stratum.rows.end; ++i) {
      for (; k < data.ends[i]; records.push_back(k++)) {
        while (!records.empty() && lowest[records.back()] >= lowest[k]) records.pop_back();
      }
      if (firsts[i] >= 0 && values[i] > lowest[*std::ranges::lower_bound(records, firsts[i])]) return false;
    }
  }
  for (const Data::Layer& layer : data.layers) {
    double next = kInfinity;
    for (Index k = data.size() - 1; k >= 0; --k) {
      later[k] = std::min(lowest[k], next);
      next = layer.decays[k] > 0 ? later[k] : kInfinity;
    }
    for (const Data::Tail& tail : layer.tails) {
      if (tail.weight > 0 && values[tail.row] > later[tail.first]) return false;
    }
  }
  return true;
}

}  // namespace

const Risks& SubdistributionLikelihood::risks(const Vector& beta) {
  at_estimate_ = has_means_ = false;
  pad(beta, beta_);
  eta_.reset(padded(data_.active));
  const Chunks blocks((data_.active + kBlockRows - 1) / kBlockRows,
                      64);  // so that no task writes in another's
  team_.for_each(blocks.count(), [&](Index chunk, int /*worker*/) {
    const Range own{blocks[chunk].begin * kBlockRows, std::min(blocks[chunk].end * kBlockRows, data_.active)};
    for_each_block(own,
                   [&](Range block) { multiply(data_.x.block(block), beta_.data(), &eta_[block.begin]); });
  });
  loglik_ = risks_.find(data_, eta_.data(), factors_);
  return risks_;
}

RowBlock SubdistributionLikelihood::means() {
  risks_.find_means(data_, rows(), means_);
  has_means_ = true;
  return found_means();
}

void SubdistributionLikelihood::evaluate(Point& point, Order order) {
  team_.poll();
  risks(point.x);
  point.value = -loglik_;
  if (!std::isfinite(point.value)) return;
  const Index cols = coefficients();
  const bool second = order == Order::hessian;
  const Chunks chunks = row_chunks(data_.active, cols);
  grams_.resize(chunks.count());
  gradients_.resize(chunks.count());
  const auto add_chunk = [&](Index chunk, int worker) {
    gradients_[chunk].setZero(padded(cols));
    if (second) grams_[chunk].reset(cols);
    for_each_block(chunks[chunk], [&](Range block) {
      poll_if_wide(team_, worker, cols);
      double excess[kBlockRows];
      for (Index i = block.begin; i < block.end; ++i)
        excess[i - block.begin] = risks_.expected[i] - risks_.observed[i];
      add_weighted_rows(data_.x.block(block), excess, gradients_[chunk].data());
      if (second) grams_[chunk].add(data_.x.block(block), &risks_.expected[block.begin]);
    });
  };
  // The means are running sums, so one thread finds them while the others start on the rows.
  const Index beside = second && chunks.count() > 1;
  if (second && beside == 0) means();
  team_.for_each(chunks.count() + beside, [&](Index task, int worker) {
    task < beside ? static_cast<void>(means()) : add_chunk(task - beside, worker);
  });
  point.gradient.setZero(cols);
  for (const Vector& part : gradients_) point.gradient += part.head(cols);
  if (second) find_information(point.hessian);
  if (!std::isfinite(point.gradient.sum() + (second ? point.hessian.trace() : 0))) point.value = kNaN;
}

void SubdistributionLikelihood::find_information(Matrix& information) {
  const Matrix gross = total(grams_);
  information = gross - gram(found_means(), risks_.counts.data(), team_);
  // Of a column that is constant within each risk set, the difference leaves only rounding.
  for (Index j = 0; j < gross.cols() && factors_ == nullptr; ++j) {
    if (information(j, j) > 1e-13 * gross(j, j)) continue;
    information.row(j).setZero();
    information.col(j).setZero();
  }
}

void SubdistributionLikelihood::describe(Scale& scale) const {
  scale.x = data_.x.coefficient_scale();
  scale.value = Vector::Map(data_.counts.data(), data_.size()).sum();
  scale.precision = 1e-11;  // so that a march along an asymptote ends before the information is rounding
}

void SubdistributionLikelihood::confirm_aliased(const Vector& ridge, std::vector<Index>& aliased) const {
  aliased = collinear_columns(data_.x, bounds_of_strata(data_), ridge, team_);
}

Scores SubdistributionLikelihood::scores(const Vector& beta, bool counted) {
  if (!std::exchange(at_estimate_, false) || beta != own_.x) {
    risks(beta);
    means();
  }
  return influences_.find(rows(), found_means(), {.counted = counted}, team_);
}

const Estimate& SubdistributionLikelihood::fit(const EstimationOptions& options) {
  at_estimate_ = false;
  const Index events = data_.events, varying = (data_.x.spread().array() > 0).count();
  if (events == 0 || (varying > events && options.ridge.size() == 0 && options.limits.max_iterations > 0))
    return own_ = Estimate::none(events == 0 ? Outcome::no_events : Outcome::too_few_events, coefficients());
  if (const auto centred = centred_strata(data_, bounds_of_strata(data_)))
    return own_ = SubdistributionLikelihood(*centred, team_).fit(options);
  own_ = estimator_.fit(*this, options);
  const std::span weights(data_.weights.data(), data_.active);
  if (failed_among_extremes(own_, *this, weights, data_.offsets)) own_.blame_extremes();
  if (own_.outcome == Outcome::singular || own_.outcome == Outcome::stalled || own_.crawled())
    hold_runaways(options);
  // A fit ends with a step that is too small to matter, and so is not evaluated.
  const auto unevaluated = (own_.x - beta_.head(coefficients())).cwiseProduct(data_.x.spread());
  at_estimate_ = own_.outcome == Outcome::converged && has_means_ && unevaluated.lpNorm<1>() < 1e-8;
  return own_;
}

// The coefficients that have gone far, if the order of the events proves that they have no maximum: in one of
// their columns, or in the sum of them all, as when a reference level lacks the cause.
std::vector<Index> SubdistributionLikelihood::runaways(const EstimationOptions& options) const {
  constexpr double kFar = 30;  // beyond this log ratio, one risk is lost in the rounding of another
  const RowBlock x = rows();
  std::vector<Index> far;
  Vector sum = Vector::Zero(x.rows);
  bool proven = false;
  for (Index j = 0; j < coefficients(); ++j) {
    if (is_anchored(options, j) || !(std::abs(own_.x[j]) * data_.x.spread()[j] > kFar)) continue;
    far.push_back(j);
    const Vector column = std::copysign(1.0, own_.x[j]) * RowMatrix::Map(x.data, x.rows, x.stride).col(j);
    proven = proven || events_come_first(data_, column);
    sum += column;
  }
  if (!proven && (sum.size() == 0 || sum.maxCoeff() == sum.minCoeff() || !events_come_first(data_, sum)))
    far.clear();
  return far;
}

// Along an asymptote the information can be lost, or the risks overflow, before the likelihood levels off.
// The other coefficients may still have a maximum there. If not, as when a column puts all the events in
// order, they have no say in the limit.
void SubdistributionLikelihood::hold_runaways(EstimationOptions options) {
  std::vector<Index> infinite = runaways(options);
  if (infinite.empty()) return;
  options.init = options.held.values = own_.x;
  options.held.indices.insert(options.held.indices.end(), infinite.begin(), infinite.end());
  if (const Estimate& rest = estimator_.fit(*this, options); rest.has_supremum()) {
    const int iterations = own_.iterations;
    own_ = rest;
    own_.iterations += iterations;
  } else {
    for (Index j = 0; j < coefficients(); ++j) {
      if (!is_anchored(options, j) && std::ranges::count(own_.aliased, j) == 0) infinite.push_back(j);
    }
  }
  own_.outcome = Outcome::infinite_estimate;
  own_.infinite.insert(own_.infinite.end(), infinite.begin(), infinite.end());
  std::ranges::sort(own_.infinite);
}

}  // namespace raphson::competing
