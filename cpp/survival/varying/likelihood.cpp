#include "survival/varying/likelihood.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "linalg/gram.hpp"
#include "regression/extremes.hpp"
#include "survival/centred_strata.hpp"

namespace raphson::varying {
namespace {

constexpr Index kPairsAtOnce = 16;  // of functions; it bounds the memory
// An information that is this small a part of the sums whose difference it is, is their rounding error.
constexpr double kCancelled = 1e-11;

// A sum of weighted outer products, of rows that come one at a time.
class Outer {
 public:
  explicit Outer(Index cols) {
    gram_.reset(cols);
    rows_.assign(kBlockRows * cols, 0.0);
  }

  // The place for a row of this weight.
  double* next(double weight) {
    if (count_ == kBlockRows) flush();
    weights_[count_] = weight;
    return &rows_[count_++ * gram_.cols()];
  }
  void write(Matrix& out) {
    flush();
    out.resize(gram_.cols(), gram_.cols());
    gram_.write(out);
  }

 private:
  void flush() { gram_.add({rows_.data(), std::exchange(count_, 0), gram_.cols(), gram_.cols()}, weights_); }

  Gram gram_;
  Buffer<double> rows_;
  double weights_[kBlockRows] = {};
  Index count_ = 0;
};

std::vector<Index> bounds_of_strata(const Data& data) {
  std::vector<Index> bounds;
  Range indices{0, 0};  // of the stratum at hand
  for (Index i = 0; i < data.active(); ++i) {
    if (data.first[i] >= indices.begin && data.first[i] < indices.end) continue;
    const auto next = std::ranges::upper_bound(data.bounds, data.first[i]);
    indices = {next[-1], *next};
    bounds.push_back(i);
  }
  bounds.push_back(data.active());
  return bounds;
}

}  // namespace

Index VaryingLikelihood::column(Index parameter) const {
  return parameter < data_.x.cols() ? parameter : settings_.terms[parameter - data_.x.cols()].column;
}

Index VaryingLikelihood::function(Index parameter) const {
  return parameter < data_.x.cols() ? 0 : 1 + settings_.terms[parameter - data_.x.cols()].function;
}

void VaryingLikelihood::expand(const double* x, Index index, double* z) const {
  z = std::copy_n(x, data_.x.cols(), z);
  for (const Term& term : settings_.terms) *z++ = x[term.column] * data_.functions(index, term.function);
}

Predictors VaryingLikelihood::predictors(const Vector& parameters) const {
  return {data_.block(), data_.offsets, data_.functions, settings_.terms, parameters};
}

void VaryingLikelihood::describe(Scale& scale) const {
  scale.x.resize(coefficients());
  for (Index a = 0; a < coefficients(); ++a) {
    const double size = function(a) == 0 ? 1 : data_.functions.col(function(a) - 1).cwiseAbs().maxCoeff();
    scale.x[a] = data_.x.coefficient_scale()[column(a)] / (size > 0 ? size : 1);
  }
  scale.value = 0;
  for (const std::int32_t row : data_.events) scale.value += data_.weights[row];
  scale.precision = 1e-12;
}

void VaryingLikelihood::evaluate(Point& point, Order order) {
  const Predictors found = predictors(point.x);
  point.value = kNaN;
  if (!found.is_finite()) return;
  sweep(found, point, order);
  if (order < Order::hessian || !std::isfinite(point.value)) return;
  const Vector subtracted = -point.hessian.diagonal();
  add_second_moments(found, point.hessian);
  for (Index a = 0; a < coefficients() && point.x.isZero(0); ++a) {
    if (point.hessian(a, a) > kCancelled * subtracted[a]) continue;
    point.hessian.row(a).setZero();
    point.hessian.col(a).setZero();
  }
}

// Finds the jumps, the value, the gradient, and the part of the information that the means give.
void VaryingLikelihood::sweep(const Predictors& predictors, Point& point, Order order) {
  const Index cols = data_.x.cols(), size = data_.size();
  Vector log_totals, of_survivors(cols), of_events(cols), mean(cols), score(cols), z(coefficients());
  sum_over_rows(predictors, data_.spans(), data_.block(), log_totals, jumps_.means, team_);
  for (Vector* part : {&log_factors_, &jumps_.variances, &jumps_.own, &jumps_.spared}) part->resize(size);
  for (RowMatrix* part : {&jumps_.own_means, &jumps_.event_means}) part->setZero(size, cols);
  Outer outer(coefficients());
  point.value = 0;
  point.gradient.setZero(coefficients());
  for (Index j = 0; j < size; ++j) {
    const auto events = data_.events_at(j);
    double shift = log_totals[j], risk = 0, weight = 0, value = 0;
    for (const std::int32_t row : events) shift = std::max(shift, predictors.at(row, j));
    of_events.setZero();
    score.setZero();
    for (const std::int32_t row : events) {
      const double eta = predictors.at(row, j) - shift, own = std::exp(eta), w = data_.weights[row];
      value -= w * (eta - std::log(w));
      weight += w;
      risk += own;
      of_events += own * data_.x.row(row);
      score += w * data_.x.row(row);
    }
    const double survivors = std::exp(log_totals[j] - shift);
    of_survivors = survivors * jumps_.means.row(j).transpose();
    jumps_.means.row(j).setZero();
    const Index count = settings_.efron ? std::ssize(events) : 1;
    const double each = weight / static_cast<double>(count);
    double jump = 0, own = 0, variance = 0, spared = 0;
    for (Index k = 0; k < count; ++k) {
      const double left = 1 - static_cast<double>(k) / static_cast<double>(count);
      const double total = survivors + left * risk, term = each / total;
      mean = (of_survivors + left * of_events) / total;
      value += each * std::log(total);
      jump += term;
      own += left * term;
      variance += term / total;
      spared += (1 - left) * term / total;
      jumps_.means.row(j) += term * mean.transpose();
      jumps_.own_means.row(j) += left * term * mean.transpose();
      jumps_.event_means.row(j) += mean.transpose() / static_cast<double>(count);
      if (order == Order::hessian) expand(mean.data(), j, outer.next(-each));
    }
    log_factors_[j] = std::log(jump) - shift;
    jumps_.variances[j] = variance / jump / jump;
    jumps_.spared[j] = spared / jump / jump;
    jumps_.own[j] = own / jump;
    jumps_.means.row(j) /= jump;
    jumps_.own_means.row(j) /= own;
    score -= weight * jumps_.event_means.row(j).transpose();
    expand(score.data(), j, z.data());
    point.value += value;
    point.gradient -= z;
  }
  if (order == Order::hessian) outer.write(point.hessian);
}

// Each row's sum of r dH times the values over the times that it survives, and times `own_values` at its
// event.
RowMatrix VaryingLikelihood::exposures(const Predictors& predictors, const RowMatrix& values,
                                       const RowMatrix& own_values) {
  RowMatrix sums = sum_over_times(predictors, data_.spans(), log_factors_, values, team_);
  for (const std::int32_t row : data_.events) {
    const Index j = data_.stop[row];
    sums.row(row) += std::exp(predictors.at(row, j) + log_factors_[j]) * jumps_.own[j] * own_values.row(j);
  }
  return sums;
}

void VaryingLikelihood::add_second_moments(const Predictors& predictors, Matrix& hessian) {
  const RowBlock x = data_.block();
  std::vector<std::pair<Index, Index>> pairs;
  for (Index f = 0; f <= data_.functions.cols(); ++f) {
    for (Index g = 0; g <= f; ++g) pairs.emplace_back(f, g);
  }
  Buffer<double> weights(x.rows);
  Vector products;
  for (Index first = 0; first < std::ssize(pairs); first += kPairsAtOnce) {
    RowMatrix values(data_.size(), std::min(kPairsAtOnce, std::ssize(pairs) - first));
    for (Index j = 0; j < values.rows(); ++j) {
      for (Index k = 0; k < values.cols(); ++k)
        values(j, k) = factor(pairs[first + k].first, j) * factor(pairs[first + k].second, j);
    }
    const RowMatrix sums = exposures(predictors, values, values);
    for (Index k = 0; k < values.cols(); ++k) {
      const auto [f, g] = pairs[first + k];
      if (f == 0) {
        Eigen::Map<Vector>(weights.data(), x.rows) = sums.col(k);
        hessian.topLeftCorner(x.cols, x.cols) += gram(x, weights.data(), team_);
      }
      for (Index a = x.cols; a < coefficients(); ++a) {
        if (function(a) != f) continue;
        for (Index i = 0, c = column(a); i < x.rows; ++i) weights[i] = sums(i, k) * x.row(i)[c];
        products.setZero(padded(x.cols));
        for_each_block({0, x.rows}, [&](Range block) {
          add_weighted_rows(x.slice(block), &weights[block.begin], products.data());
        });
        for (Index b = 0; b < (f == g ? a + 1 : coefficients()); ++b) {
          if (function(b) == g) hessian(b, a) = hessian(a, b) += products[column(b)];
        }
      }
    }
  }
}

const Jumps& VaryingLikelihood::jumps(const Vector& parameters) {
  const Predictors found = predictors(parameters);
  Point point;
  sweep(found, point, Order::value);
  jumps_.logs = log_factors_ - found.common;
  return jumps_;
}

// A row's score is w (z - m) at any event, less the sum of r dH (z - m) over its times.
Scores VaryingLikelihood::scores(const Vector& parameters) {
  const Index count = coefficients(), functions = data_.functions.cols() + 1;
  jumps(parameters);
  RowMatrix values(data_.size(), functions + count), own_values(values.rows(), values.cols());
  for (Index j = 0; j < data_.size(); ++j) {
    for (Index f = 0; f < functions; ++f) values(j, f) = own_values(j, f) = factor(f, j);
    expand(jumps_.means.row(j).data(), j, &values(j, functions));
    expand(jumps_.own_means.row(j).data(), j, &own_values(j, functions));
  }
  const RowMatrix sums = exposures(predictors(parameters), values, own_values);
  scores_.reset(data_.active() * count);
  Eigen::Map<RowMatrix> found(scores_.data(), data_.active(), count);
  for (Index i = 0; i < data_.active(); ++i) {
    for (Index a = 0; a < count; ++a)
      found(i, a) = sums(i, functions + a) - data_.x.row(i)[column(a)] * sums(i, function(a));
  }
  Vector deviation, z(count);
  for (const std::int32_t row : data_.events) {
    deviation = data_.x.row(row) - jumps_.event_means.row(data_.stop[row]).transpose();
    expand(deviation.data(), data_.stop[row], z.data());
    found.row(row) += data_.weights[row] * z.transpose();
  }
  return {.rows = std::ssize(data_.order),
          .cols = count,
          .emit = [this, count](Team& /*team*/, const ScoreSink& sink) {
            sink(0, {scores_.data(), data_.active(), count, count}, data_.order.data());
          }};
}

const Estimate& VaryingLikelihood::fit(const EstimationOptions& options) {
  const Index events = std::ssize(data_.events);
  const bool needs_events = options.ridge.size() == 0 && options.limits.max_iterations > 0;
  if (events == 0 || (needs_events && coefficients() > events))
    return own_ = Estimate::none(events == 0 ? Outcome::no_events : Outcome::too_few_events, coefficients());
  if (const auto centred = centred_strata(data_, bounds_of_strata(data_)))
    return own_ = VaryingLikelihood(settings_, *centred, team_).fit(options);
  own_ = estimator_.fit(*this, options);
  if (failed_among_extremes(own_, *this, data_.weights, data_.offsets)) own_.blame_extremes();
  return own_;
}

}  // namespace raphson::varying
