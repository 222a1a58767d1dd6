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

  void place(Positions places, Index height) override;
  void subtract_product(const Eigen::Ref<const RowMatrix>& x, Eigen::Ref<RowMatrix> out) const override;
  void add(const Elements& elements, Workspace& workspace) const override;
  double take(Workspace& workspace) const override;

 private:
  // The time's terms come to S^2 whole - 2 S T mixed + T^2 tied.
  struct Time {
    double later = 0;  // `whole` summed from here to the end of the segment
    double mixed = 0, tied = 0;
    std::int32_t segment = 0;  // the risk set is emptied between segments
  };

  // Ends the time that is open, given its events.
  void close(Index events, double weight, double total, double tied_total);
  // Additions to one slot wait for each other, so a slot with many of the rows shares them among spare ones.
  void share_crowded_slots();
  // Then it is quicker to visit every time than to mark those that are reached.
  bool reaches_most_times(const Workspace& workspace) const {
    return 2 * workspace.count > std::ssize(times_);
  }
  Index slots() const { return 2 * std::ssize(times_); }  // the spare ones follow
  Index home(Index slot) const { return slot < slots() ? slot : homes_[slot - slots()]; }

  Buffer<double> risks_;
  Buffer<std::int32_t> joins_, leaves_;  // each row's slots
  std::vector<Time> times_{2};
  std::vector<std::int32_t> homes_;  // of the spare slots
  bool has_exits_, efron_;
};

RiskSetCoupling::RiskSetCoupling(const Data& data, const SurvivalRows& rows, const Vector& risks)
    : has_exits_(data.sets.has_exits), efron_(data.ties == Ties::efron) {
  const RiskSets& sets = data.sets;
  risks_.assign(rows.size(), 0);
  joins_.assign(rows.size(), 0);
  leaves_.assign(rows.size(), 0);
  double total = 0;
  for (const Run& run : sets.runs) {
    if (run.restarts) {
      total = 0;
      times_.push_back({.segment = times_.back().segment + 1});
    }
    double tied_total = 0;
    for (Index step = run.begin; step < run.end; ++step) {
      const Index row = sets.order[step];
      const double change = sets.weight(step) * risks[row];
      (sets.weight(step) > 0 ? joins_ : leaves_)[row] = 2 * (std::ssize(times_) - 1) + (run.tied && efron_);
      risks_[row] = std::abs(change);
      total += change;
      tied_total += change;
      if (!run.tied && sets.terms[step] > 0) close(1, sets.terms[step], total, 0);
    }
    if (run.tied) close(run.size(), sets.terms[run.begin], total, efron_ ? tied_total : 0);
  }
  for (Index k = std::ssize(times_) - 2; k > 0; --k)
    times_[k].later += times_[k + 1].segment == times_[k].segment ? times_[k + 1].later : 0;
  share_crowded_slots();
}

void RiskSetCoupling::place(Positions places, Index height) {
  place_rows(risks_, places, height);
  place_rows(joins_, places, height);
  place_rows(leaves_, places, height);
}

void RiskSetCoupling::share_crowded_slots() {
  constexpr Index kSpares = 16;
  std::vector<std::int32_t> counts(slots()), spares(slots());
  for (Index i = 0; i < risks_.size(); ++i) {
    ++counts[joins_[i]];
    counts[leaves_[i]] += has_exits_;
  }
  for (std::int32_t slot = 0; slot < slots(); ++slot) {
    if (counts[slot] * kSpares <= risks_.size()) continue;
    spares[slot] = static_cast<std::int32_t>(slots() + std::ssize(homes_));
    homes_.insert(homes_.end(), kSpares, slot);
  }
  for (Index i = 0; i < risks_.size(); ++i) {
    for (std::int32_t* slot : {&joins_[i], &leaves_[i]}) {
      if (spares[*slot] > 0) *slot = static_cast<std::int32_t>(spares[*slot] + counts[*slot]++ % kSpares);
    }
  }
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

void RiskSetCoupling::subtract_product(const Eigen::Ref<const RowMatrix>& x,
                                       Eigen::Ref<RowMatrix> out) const {
  const Index count = std::ssize(times_);
  RowMatrix sums = RowMatrix::Zero(slots(), x.cols());
  for (Index i = 0; i < x.rows(); ++i) {
    sums.row(home(joins_[i])) += risks_[i] * x.row(i);
    if (has_exits_) sums.row(home(leaves_[i])) -= risks_[i] * x.row(i);
  }
  // Each slot becomes half the slope of the quadratic form in it.
  const auto continues = [&](Index k) { return k + 1 < count && times_[k + 1].segment == times_[k].segment; };
  sums.topRows(2).setZero();
  Eigen::RowVectorXd sum = Eigen::RowVectorXd::Zero(x.cols());
  for (Index k = 1; k < count; ++k) {
    const Time& time = times_[k];
    const double whole = time.later - (continues(k) ? times_[k + 1].later : 0);
    auto others = sums.row(2 * k), tied = sums.row(2 * k + 1);
    sum += others + tied;
    others = sum * whole - tied * time.mixed;
    tied = tied * time.tied - sum * time.mixed;
    if (!continues(k)) sum.setZero();
  }
  for (Index k = count - 1; k > 0; --k) {
    if (continues(k)) sums.row(2 * k) += sums.row(2 * k + 2);
    sums.row(2 * k + 1) += sums.row(2 * k);
  }
  for (Index i = 0; i < x.rows(); ++i)
    out.row(i) -= risks_[i] * (sums.row(home(joins_[i])) - sums.row(home(leaves_[i])));
}

void RiskSetCoupling::add(const Elements& elements, Workspace& workspace) const {
  if (workspace.sums.empty()) {
    workspace.sums.resize(slots() + homes_.size());
    workspace.marks.resize((workspace.sums.size() + 15) / 16);
  }
  double* sums = workspace.sums.data();
  auto* marks = reinterpret_cast<std::uint8_t*>(workspace.marks.data());  // a byte for each time
  const double* risks = &risks_[elements.first];
  workspace.count += elements.size();
  const auto put = [&](const std::int32_t* slots, double sign) {
    if (elements.stride == 0 && reaches_most_times(workspace)) {
      const double value = sign * elements.value(0);
#pragma GCC unroll 2
      for (const std::uint16_t offset : elements.offsets) sums[slots[offset]] += risks[offset] * value;
      return;
    }
    const Elements own = elements;  // which no mark can change
    for (Index k = 0; k < own.size(); ++k) {
      const Index offset = own.offsets[k], slot = slots[offset];
      sums[slot] += risks[offset] * (sign * own.value(k));
      marks[slot >> 1] = 1;
    }
  };
  put(&joins_[elements.first], 1);
  if (has_exits_) put(&leaves_[elements.first], -1);
}

double RiskSetCoupling::take(Workspace& workspace) const {
  static_assert(std::endian::native == std::endian::little);
  auto* marked = reinterpret_cast<std::uint8_t*>(workspace.marks.data());
  if (reaches_most_times(workspace)) std::fill_n(marked, times_.size(), 1);
  workspace.count = 0;
  for (Index slot = slots(); slot < std::ssize(workspace.sums); ++slot) {
    workspace.sums[home(slot)] += std::exchange(workspace.sums[slot], 0);
    marked[home(slot) / 2] = 1;
    marked[slot / 2] = 0;
  }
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
  Expansion found{&glm::family_named("poisson", "log"), Buffer<Expansion::Row>(n), {}};
  Vector eta = Vector::Constant(n, -kInfinity);
  log_expected(data, rows, beta, eta.data(), team);
  for (Index i = 0; i < n; ++i) {
    const bool at_risk = rows.weight(i) > 0 && eta[i] > -kInfinity;
    found.rows[i] = {static_cast<double>(rows.event[i]), at_risk ? eta[i] : 0, at_risk ? rows.weight(i) : 0};
  }
  Vector risks = Vector::Zero(n);
  predictors(data, rows, beta, risks.data(), team);
  found.coupling = std::make_unique<RiskSetCoupling>(data, rows, risks.array().exp());
  return found;
}

}  // namespace raphson::cox
