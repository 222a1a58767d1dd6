#include "survival/cox/expansion.hpp"

#include <bit>
#include <utility>

#include "survival/cox/fitted.hpp"

namespace raphson::cox {
namespace {

// Event times are numbered in the order of the sweep. Time k has two slots: 2k for what has joined or left
// the risk set since the time before, and 2k + 1 for its tied events. Time 0 takes the rows of no risk set.
class RiskSetCoupling final : public Coupling {
 public:
  RiskSetCoupling(const Data& data, const SurvivalRows& rows, const Vector& risks);

  void multiply(Vector& v) const override;
  void add(Positions rows, const double* values, Workspace& workspace) const override;
  double take(Workspace& workspace) const override;

 private:
  struct Row {
    double risk = 0;
    std::int32_t joins = 0, leaves = 0;  // slots
  };

  // The time's terms come to S^2 whole - 2 S T mixed + T^2 tied.
  struct Time {
    double later = 0;  // `whole` summed from here to the end of the segment
    double mixed = 0, tied = 0;
    std::int32_t segment = 0;  // the risk set is emptied between segments
  };

  // Ends the time that is open, given its events.
  void close(Index events, double weight, double total, double tied_total);

  std::vector<Row> rows_;
  std::vector<Time> times_{2};
  bool has_exits_, efron_;
};

RiskSetCoupling::RiskSetCoupling(const Data& data, const SurvivalRows& rows, const Vector& risks)
    : rows_(rows.size()), has_exits_(data.sets.has_exits), efron_(data.ties == Ties::efron) {
  const RiskSets& sets = data.sets;
  double total = 0;
  for (const Run& run : sets.runs) {
    if (run.restarts) {
      total = 0;
      times_.push_back({.segment = times_.back().segment + 1});
    }
    double tied_total = 0;
    for (Index step = run.begin; step < run.end; ++step) {
      Row& row = rows_[sets.order[step]];
      const double change = sets.weight(step) * risks[sets.order[step]];
      (sets.weight(step) > 0 ? row.joins : row.leaves) = 2 * (std::ssize(times_) - 1) + (run.tied && efron_);
      row.risk = std::abs(change);
      total += change;
      tied_total += change;
      if (!run.tied && sets.terms[step] > 0) close(1, sets.terms[step], total, 0);
    }
    if (run.tied) close(run.size(), sets.terms[run.begin], total, efron_ ? tied_total : 0);
  }
  for (Index k = std::ssize(times_) - 2; k > 0; --k)
    times_[k].later += times_[k + 1].segment == times_[k].segment ? times_[k + 1].later : 0;
}

void RiskSetCoupling::close(Index events, double weight, double total, double tied_total) {
  Time& time = times_.back();
  for (Index k = 0; k < events; ++k) {
    const double removed = static_cast<double>(k) / static_cast<double>(events);
    const double term = weight / std::pow(total - removed * tied_total, 2);
    time.later += term;
    time.mixed += term * removed;
    time.tied += term * removed * removed;
  }
  times_.push_back({.segment = time.segment});
}

void RiskSetCoupling::multiply(Vector& v) const {
  const Index count = std::ssize(times_);
  Eigen::Matrix2Xd slots = Eigen::Matrix2Xd::Zero(2, count);
  for (Index i = 0; i < v.size(); ++i) {
    slots(rows_[i].joins) += rows_[i].risk * v[i];
    slots(rows_[i].leaves) -= rows_[i].risk * v[i];
  }
  // Each slot becomes half the slope of the quadratic form in it.
  const auto continues = [&](Index k) { return k + 1 < count && times_[k + 1].segment == times_[k].segment; };
  slots.col(0).setZero();
  double sum = 0;
  for (Index k = 1; k < count; ++k) {
    const Time& time = times_[k];
    const double whole = time.later - (continues(k) ? times_[k + 1].later : 0), tied = slots(1, k);
    sum += slots.col(k).sum();
    slots.col(k) << sum * whole - tied * time.mixed, tied * time.tied - sum * time.mixed;
    if (!continues(k)) sum = 0;
  }
  for (Index k = count - 1; k > 0; --k) {
    if (continues(k)) slots(0, k) += slots(0, k + 1);
    slots(1, k) += slots(0, k);
  }
  for (Index i = 0; i < v.size(); ++i)
    v[i] = rows_[i].risk * (slots(rows_[i].joins) - slots(rows_[i].leaves));
}

void RiskSetCoupling::add(Positions rows, const double* values, Workspace& workspace) const {
  workspace.sums.resize(2 * times_.size());
  workspace.marks.resize((times_.size() + 7) / 8);
  double* sums = workspace.sums.data();
  auto* marks = reinterpret_cast<std::uint8_t*>(workspace.marks.data());  // a byte for each time
  const auto put = [sums, marks](std::uint32_t slot, double value) {
    sums[slot] += value;
    marks[slot / 2] = 1;
  };
  const Row* all = rows_.data();
  const bool has_exits = has_exits_;
  for (const std::int32_t i : rows) {
    const Row row = all[i];
    const double value = row.risk * *values++;
    put(row.joins, value);
    if (has_exits) put(row.leaves, -value);
  }
}

double RiskSetCoupling::take(Workspace& workspace) const {
  static_assert(std::endian::native == std::endian::little);
  double form = 0, sum = 0;
  std::int32_t segment = 0;
  for (Index word = 0; word < std::ssize(workspace.marks); ++word) {
    for (auto marks = std::exchange(workspace.marks[word], 0); marks != 0; marks &= marks - 1) {
      const Index k = 8 * word + std::countr_zero(marks) / 8;
      const Time& time = times_[k];
      const double tied = std::exchange(workspace.sums[2 * k + 1], 0);
      const double change = k > 0 ? std::exchange(workspace.sums[2 * k], 0) + tied : 0;
      if (std::exchange(segment, time.segment) != time.segment) sum = 0;
      const double before = std::exchange(sum, sum + change);
      form += change * (before + sum) * time.later + tied * (tied * time.tied - 2 * sum * time.mixed);
    }
  }
  return form;
}

}  // namespace

Expansion expand(const Data& data, const SurvivalRows& rows, const Vector& beta, Team& team) {
  if (data.has_exact_ties()) return {};
  const Index n = rows.size();
  Expansion found{
      &glm::family_named("poisson", "log"), Vector(n), Vector::Constant(n, -kInfinity), Vector(n), {}};
  log_expected(data, rows, beta, found.eta.data(), team);
  for (Index i = 0; i < n; ++i) {
    const bool at_risk = rows.weight(i) > 0 && found.eta[i] > -kInfinity;
    found.y[i] = rows.event[i];
    found.weights[i] = at_risk ? rows.weight(i) : 0;
    if (!at_risk) found.eta[i] = 0;
  }
  Vector risks = Vector::Zero(n);
  predictors(data, rows, beta, risks.data(), team);
  found.coupling = std::make_unique<RiskSetCoupling>(data, rows, risks.array().exp());
  return found;
}

}  // namespace raphson::cox
