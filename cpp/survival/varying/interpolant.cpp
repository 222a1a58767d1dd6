#include "survival/varying/interpolant.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace raphson::varying {
namespace {

// The longest arcs of an interpolant: with times between its nodes, and with a node at every time.
constexpr double kLongestArc = 3, kLongestExactArc = 50;
constexpr Index kTrials = 64, kChecks = 4, kCandidates = 48;
constexpr double kLeastPivot = 5e-14, kLargestResidual = 1e-12, kLargestWeights = 200;

double arc_of(const Predictors& predictors, Range times) {
  return predictors.arc[times.end - 1] - predictors.arc[times.begin];
}

// The first index by which this share of the arc has been passed.
Index along(const Predictors& predictors, Range times, double share) {
  const double* arc = predictors.arc.data();
  const double target = arc[times.begin] + share * arc_of(predictors, times);
  return std::lower_bound(arc + times.begin, arc + times.end - 1, target) - arc;
}

// Points that fill the box of the loads, more densely at its faces, as Chebyshev's do.
RowMatrix trial_loads(Index count) {
  RowMatrix trials(kTrials, count);
  for (Index f = 0; f < count; ++f) {
    const double step = f == 0 ? 1.0 / kTrials : std::sqrt(std::numbers::e + static_cast<double>(f));
    for (Index s = 0; s < kTrials; ++s)
      trials(s, f) = std::cos(std::numbers::pi * std::fmod((static_cast<double>(s) + 0.5) * step, 1.0));
  }
  return trials;
}

}  // namespace

Index halfway(const Predictors& predictors, Range times) {
  if (arc_of(predictors, times) <= kLongestArc) return times.begin + times.size() / 2;
  return std::max(along(predictors, times, 0.5), times.begin + 1);
}

bool Interpolant::assign(Range times) {
  times_ = times;
  middle_ = along(predictors_, times, 0.5);
  const double arc = arc_of(predictors_, times);
  if (arc == 0) {
    place({&middle_, 1});
    weights_.setZero(times.size() * width());
    for (Index j = 0; j < times.size(); ++j) weights_[j * width()] = 1;
    return true;
  }
  if (times.size() > kMostNodes) return arc <= kLongestArc && interpolate();
  if (arc > kLongestExactArc) return false;
  std::vector<Index> nodes(times.size());
  for (Index j = 0; j < times.size(); ++j) nodes[j] = times.begin + j;
  place(nodes);
  weights_.setZero(times.size() * width());
  for (Index j = 0; j < times.size(); ++j) weights_[j * width() + j] = 1;
  return true;
}

void Interpolant::place(std::span<const Index> nodes) {
  const RowMatrix& course = predictors_.course;
  nodes_ = std::ssize(nodes);
  moves_.setZero(width(), course.cols());
  for (Index r = 0; r < nodes_; ++r) moves_.row(r) = course.row(nodes[r]) - course.row(middle_);
}

bool Interpolant::interpolate() {
  const RowMatrix& course = predictors_.course;
  std::vector<Index> nodes;
  for (Index c = 0; c < kCandidates; ++c) {
    const double share = (1 - std::cos(std::numbers::pi * static_cast<double>(c) / (kCandidates - 1))) / 2;
    nodes.push_back(along(predictors_, times_, share));
    nodes.push_back(times_.begin + std::lround(share * static_cast<double>(times_.size() - 1)));
  }
  RowMatrix trials = trial_loads(course.cols());
  Matrix factors(kTrials, std::ssize(nodes));
  for (Index c = 0; c < factors.cols(); ++c)
    factors.col(c) = trials.lazyProduct((course.row(nodes[c]) - course.row(middle_)).transpose());
  factors = factors.array().exp();

  Index rank = 0;
  for (;; ++rank) {
    auto rest = factors.bottomRightCorner(kTrials - rank, factors.cols() - rank);
    Index row = 0, col = 0;
    if (rest.cwiseAbs().maxCoeff(&row, &col) < kLeastPivot) break;
    if (rank == kMostNodes) return false;
    factors.row(rank).swap(factors.row(rank + row));
    trials.row(rank).swap(trials.row(rank + row));
    factors.col(rank).swap(factors.col(rank + col));
    std::swap(nodes[rank], nodes[rank + col]);
    auto multiples = rest.col(0).tail(rest.rows() - 1);
    multiples /= rest(0, 0);
    for (Index c = 1; c < rest.cols(); ++c) rest.col(c).tail(rest.rows() - 1) -= rest(0, c) * multiples;
  }
  place(std::span(nodes).first(rank));
  return weigh(factors, trials);
}

// Solves for the weights of a Pack of times at once. The trials after the pivots' are left with residuals.
bool Interpolant::weigh(const Matrix& factors, const RowMatrix& trials) {
  const RowMatrix& course = predictors_.course;
  Matrix moves(Pack::kSize, course.cols());
  weights_.setZero(padded(times_.size()) * width());
  for (Index first = 0; first < times_.size(); first += Pack::kSize) {
    for (Index k = 0; k < Pack::kSize; ++k)
      moves.row(k) = course.row(std::min(times_.begin + first + k, times_.end - 1)) - course.row(middle_);
    Pack values[kMostNodes + kChecks], total = 0;
    for (Index s = 0; s < nodes_ + kChecks; ++s) {
      Pack exponent = 0;
      for (Index f = 0; f < moves.cols(); ++f)
        exponent = fma(trials(s, f), Pack::load(&moves(0, f)), exponent);
      values[s] = exp(exponent);
    }
    for (Index r = 0; r < nodes_; ++r) {
      for (Index s = r + 1; s < nodes_ + kChecks; ++s) values[s] = fma(-factors(s, r), values[r], values[s]);
    }
    for (Index s = nodes_; s < nodes_ + kChecks; ++s) {
      if (abs(values[s]).max() > kLargestResidual) return false;
    }
    for (Index r = nodes_ - 1; r >= 0; --r) {
      values[r] = values[r] / factors(r, r);
      for (Index s = 0; s < r; ++s) values[s] = fma(-factors(s, r), values[r], values[s]);
      total += abs(values[r]);
      double lanes[Pack::kSize];
      values[r].store(lanes);
      for (Index k = 0; k < Pack::kSize; ++k) weights_[(first + k) * width() + r] = lanes[k];
    }
    if (total.max() > kLargestWeights) return false;
  }
  return true;
}

void Interpolant::risks(Index row, double log_risk, double* out) const {
  const double* loads = predictors_.loads.data() + row * moves_.cols();
  for (Index r = 0; r < moves_.rows(); r += Pack::kSize) {
    Pack exponent = log_risk;
    for (Index f = 0; f < moves_.cols(); ++f) exponent = fma(loads[f], Pack::load(&moves_(r, f)), exponent);
    exp(exponent).store(out + r);
  }
}

}  // namespace raphson::varying
