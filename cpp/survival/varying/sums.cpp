#include "survival/varying/sums.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "survival/varying/interpolant.hpp"

namespace raphson::varying {
namespace {

// A stretch of time is halved where a difference of running sums is this small a part of them, or a sum nears
// underflow.
constexpr double kLeastShare = 1e-6, kLeastTotal = 1e-200;
constexpr double kWidestFactors = 200;  // in logarithms
constexpr double kCertain = 500;        // the log of a risk that stands for any larger one
constexpr Index kPollEvery = 1 << 14;

using Members = std::vector<std::int32_t>;

// Where, within some times, their members stop and start. A row that starts is written as ~row.
class Steps {
 public:
  void assign(const Spans& spans, Range times, const Members& members) {
    const auto each = [&](const auto& visit) {
      for (const std::int32_t row : members) {
        visit(std::min<Index>(spans.stop[row], times.end) - times.begin, row);
        if (spans.first[row] > times.begin) visit(spans.first[row] - times.begin, ~row);
      }
    };
    begin_ = times.begin;
    starts_.assign(times.size() + 2, 0);
    each([&](Index place, std::int32_t /*step*/) { ++starts_[place + 1]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    steps_.resize(starts_.back());
    each([&](Index place, std::int32_t step) { steps_[starts_[place]++] = step; });
    has_entries = steps_.size() > members.size();
  }

  // Those between this index and the next.
  std::span<const std::int32_t> after(Index index) const {
    return {steps_.data() + starts_[index - begin_], steps_.data() + starts_[index - begin_ + 1]};
  }

  bool has_entries = false;

 private:
  Index begin_ = 0;
  std::vector<Index> starts_;
  Members steps_;
};

// Cuts the times into stretches on which `work` succeeds, as it must on a single time.
class Tiling {
 public:
  using Work = std::function<bool(const Interpolant&, const Steps&, Range, const Members&)>;

  Tiling(const Predictors& predictors, const Spans& spans, Team& team, Work work)
      : predictors_(predictors),
        spans_(spans),
        team_(team),
        work_(std::move(work)),
        interpolant_(predictors) {}

  void run(const Members& rows) { cover({0, spans_.bounds.back()}, rows); }

 private:
  void cover(Range times, const Members& candidates) {
    team_.poll();
    Members members;
    for (const std::int32_t row : candidates) {
      if (std::max<Index>(spans_.first[row], times.begin) < std::min<Index>(spans_.stop[row], times.end))
        members.push_back(row);
    }
    if (members.empty()) return;
    const auto first = std::ranges::upper_bound(spans_.bounds, times.begin),
               last = std::ranges::lower_bound(spans_.bounds, times.end);
    if (first == last && interpolant_.assign(times)) {
      steps_.assign(spans_, times, members);
      if (work_(interpolant_, steps_, times, members) || times.size() == 1) return;
    }
    const Index cut = first == last ? halfway(predictors_, times) : first[(last - first) / 2];
    cover({times.begin, cut}, members);
    cover({cut, times.end}, members);
  }

  const Predictors& predictors_;
  const Spans& spans_;
  Team& team_;
  Work work_;
  Interpolant interpolant_;
  Steps steps_;
};

double node_dot(const double* left, const double* right, Index width) {
  Pack sum = 0;
  for (Index r = 0; r < width; r += Pack::kSize) sum = fma(Pack::load(left + r), Pack::load(right + r), sum);
  return sum.sum();
}

void add_to_nodes(double factor, const double* values, Index width, double* sums) {
  for (Index r = 0; r < width; r += Pack::kSize)
    fma(factor, Pack::load(values + r), Pack::load(sums + r)).store(sums + r);
}

void sum_rows(const Predictors& predictors, const Spans& spans, const Members& rows, const RowBlock& x,
              Vector& log_totals, RowMatrix& means, Team& team) {
  log_totals.setConstant(spans.bounds.back(), -kInfinity);
  means.setZero(spans.bounds.back(), x.cols);
  Matrix sums;
  const auto work = [&](const Interpolant& interpolant, const Steps& steps, Range times,
                        const Members& members) {
    const Index width = interpolant.width();
    double shift = -kInfinity, risks[kMostNodes], left = 0;
    for (const std::int32_t row : members) shift = std::max(shift, predictors.at(row, interpolant.middle()));
    sums.setZero(width, x.cols + 1);
    for (Index j = times.end - 1, count = 0, done = 0; j >= times.begin; --j) {
      for (const std::int32_t step : steps.after(j)) {
        const Index row = step < 0 ? ~step : step;
        const double sign = step < 0 ? -1 : 1;
        interpolant.risks(row, predictors.at(row, interpolant.middle()) - shift, risks);
        add_to_nodes(sign, risks, width, sums.data());
        for (Index c = 0; c < x.cols; ++c) add_to_nodes(sign * x.row(row)[c], risks, width, &sums(0, c + 1));
        count += step < 0 ? -1 : 1;
        left += step < 0 ? risks[0] : 0;
        if (++done % kPollEvery == 0) team.poll();
      }
      if (count == 0) continue;
      const double total = node_dot(interpolant.weights(j), sums.data(), width);
      if (total < kLeastTotal || sums(0, 0) < 100 * kLeastShare * left) return false;
      log_totals[j] = std::log(total) + shift;
      for (Index c = 0; c < x.cols; ++c)
        means(j, c) = node_dot(interpolant.weights(j), &sums(0, c + 1), width) / total;
    }
    return true;
  };
  Tiling(predictors, spans, team, work).run(rows);
}

void sum_times(const Predictors& predictors, const Spans& spans, const Members& rows,
               const Vector& log_factors, const RowMatrix& values, RowMatrix& found, Team& team) {
  Matrix sums;
  Vector factors;
  const auto work = [&](const Interpolant& interpolant, const Steps& steps, Range times,
                        const Members& /*members*/) {
    const auto logs = log_factors.segment(times.begin, times.size());
    const double shift = logs.maxCoeff();
    if (shift - logs.minCoeff() > kWidestFactors) return false;
    factors = (logs.array() - shift).exp();
    double before = 0, risks[kMostNodes];
    for (const double factor : factors) {
      before += factor;
      if (steps.has_entries && factor < kLeastShare * before) return false;
    }
    const Index width = interpolant.width();
    sums.setZero(width, values.cols());
    for (Index j = times.begin, done = 0; j < times.end; ++j) {
      for (Index c = 0; c < values.cols(); ++c)
        add_to_nodes(factors[j - times.begin] * values(j, c), interpolant.weights(j), width, &sums(0, c));
      for (const std::int32_t step : steps.after(j)) {
        const Index row = step < 0 ? ~step : step;
        interpolant.risks(row, std::min(predictors.at(row, interpolant.middle()) + shift, kCertain), risks);
        for (Index c = 0; c < values.cols(); ++c)
          found(row, c) += (step < 0 ? -1 : 1) * node_dot(risks, &sums(0, c), width);
        if (++done % kPollEvery == 0) team.poll();
      }
    }
    return true;
  };
  Tiling(predictors, spans, team, work).run(rows);
}

}  // namespace

void sum_over_rows(const Predictors& predictors, const Spans& spans, const RowBlock& x, Vector& log_totals,
                   RowMatrix& means, Team& team) {
  const std::vector<Members> parts = classes(predictors);
  if (parts.size() == 1) return sum_rows(predictors, spans, parts[0], x, log_totals, means, team);
  log_totals.setConstant(spans.bounds.back(), -kInfinity);
  means.setZero(spans.bounds.back(), x.cols);
  Vector own_logs;
  RowMatrix own_means;
  for (const Members& rows : parts) {
    const Predictors own = predictors.narrowed(rows);
    sum_rows(own, spans, rows, x, own_logs, own_means, team);
    own_logs += own.common;
    for (Index j = 0; j < own_logs.size(); ++j) {
      if (own_logs[j] == -kInfinity) continue;
      const double shift = std::max(log_totals[j], own_logs[j]);
      const double before = std::exp(log_totals[j] - shift), added = std::exp(own_logs[j] - shift);
      means.row(j) = (before * means.row(j) + added * own_means.row(j)) / (before + added);
      log_totals[j] = shift + std::log(before + added);
    }
  }
}

RowMatrix sum_over_times(const Predictors& predictors, const Spans& spans, const Vector& log_factors,
                         const RowMatrix& values, Team& team) {
  RowMatrix found = RowMatrix::Zero(std::ssize(spans.first), values.cols());
  const std::vector<Members> parts = classes(predictors);
  for (const Members& rows : parts) {
    if (parts.size() == 1) {
      sum_times(predictors, spans, rows, log_factors, values, found, team);
    } else {
      const Predictors own = predictors.narrowed(rows);
      sum_times(own, spans, rows, log_factors + own.common, values, found, team);
    }
  }
  return found;
}

}  // namespace raphson::varying
