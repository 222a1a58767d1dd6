#include "survival/competing/absolute_risk.hpp"

#include <utility>

#include "survival/competing/jackknife.hpp"

namespace raphson::competing {
namespace {

using Slope = Influence<Pack>;  // that of F(t) is a - F(t) b

// The rows from `first` on, column by column. Lanes past the end repeat the last row.
void load_lanes(const RowBlock& rows, Index first, std::vector<Pack>& out) {
  out.resize(rows.cols);
  for (Index j = 0; j < rows.cols; ++j) {
    double lanes[Pack::kSize];
    for (Index i = 0; i < Pack::kSize; ++i) lanes[i] = rows.row(std::min(first + i, rows.rows - 1))[j];
    out[j] = Pack::load(lanes);
  }
}

// The curves of a Pack of rows.
class Curves {
 public:
  Curves(const Terms& terms, const NewRows& rows, Index first) : terms_(terms), rows_(rows), first_(first) {
    load_lanes(rows.risks, first, risks_);
    load_lanes(rows.windows, first, window_);
  }

  Pack incidence() const { return incidence_; }

  // Passes an index, and calls use(term, slope) with the slope of F in each of its terms' hazards.
  template <class Use>
  void pass(Index index, const Use& use) {
    const Range terms{terms_.starts[index], terms_.starts[index + 1]};
    const auto now = static_cast<double>(index);
    const Pack at_risk = select(window_[0] < now, select(window_[1] < now, Pack(0.0), 1.0), 0.0);
    Pack total = 0.0, own = 0.0;
    for (Index term = terms.begin; term < terms.end; ++term) {
      const Pack hazard = terms_.hazards[term] * at_risk * risks_[terms_.causes[term]];
      total += hazard;
      own += static_cast<double>(terms_.causes[term] == rows_.cause) * hazard;
    }
    // Where hardly any survive, the slope of log S would swamp the sums.
    const Mask goes_on = total < 1 - 1e-6;
    const Pack inverse = 1.0 / select(goes_on, 1.0 - total, total),
               left = survival_ * select(goes_on, 1.0, inverse);
    incidence_ += select(total < 1.0, survival_, left) * own;
    survival_ *= max(1.0 - total, 0.0);
    const Pack later = select(goes_on, select(survival_ > 0.0, terms_.tied[index] ? inverse : 1.0, 0.0), 0.0);
    const Pack shared = select(goes_on, incidence_ * later, -left * own * inverse);
    for (Index term = terms.begin; term < terms.end; ++term) {
      const Pack risk = at_risk * risks_[terms_.causes[term]];
      use(term, Slope{risk * fma(terms_.causes[term] == rows_.cause, left, shared), risk * later});
    }
  }

  // Calls pass(index) up to each stop, and then reached(its number).
  template <class Pass, class Reached>
  void run(const Pass& pass, const Reached& reached) const {
    Index index = rows_.first;
    for (Index stop = 0; stop < std::ssize(rows_.stops); ++stop) {
      for (; index <= rows_.stops[stop]; ++index) pass(index);
      reached(stop);
    }
  }

  // Into a column of a table that has a row of `width` for each new row.
  void write(Pack values, double* table, Index column, Index width) const {
    double lanes[Pack::kSize];
    values.store(lanes);
    for (Index i = first_; i < std::min(first_ + Pack::kSize, rows_.risks.rows); ++i)
      table[i * width + column] = lanes[i - first_];
  }
  void write(Pack values, double* table, Index stop) const {
    write(values, table, stop, std::ssize(rows_.stops));
  }

 private:
  const Terms& terms_;
  const NewRows& rows_;
  Index first_;
  std::vector<Pack> risks_, window_;
  Pack survival_ = 1.0, incidence_ = 0.0;
};

// The variance of F: the units' influences through the hazards, through the coefficients, and their products.
class RiskVariance {
 public:
  void reset(const TermInfluences& influences, Index units, const RowBlock& x, Index first) {
    const Index causes = influences.products.cols;
    jackknife_ = Jackknife(std::vector<Slope>(causes));
    bases_.assign(units, {});
    load_lanes(x, first, x_);
    latest_.assign(causes, {});
    by_predictor_.assign(causes, {});
    by_baseline_.assign(causes * x.cols, {});
    covariances_.assign(causes * x.cols, {});
    gradient_.resize(causes * x.cols);
  }

  void add_term(const Terms& terms, const TermInfluences& influences, Index term, Slope slope) {
    const Index cause = terms.causes[term], cols = std::ssize(x_);
    const double rate = influences.rates[term];
    latest_[cause] = slope;
    jackknife_.fall(cause, {rate * slope.a, rate * slope.b}, influences.products.row(term));
    by_predictor_[cause].add(terms.hazards[term], slope);
    add_row(by_baseline_.data() + cause * cols, influences.slopes, term, slope);
    add_row(covariances_.data(), influences.covariances, term, slope);
  }

  void add_move(const TermInfluences& influences, Index move, Index first_unit) {
    const Slope slope = latest_[influences.causes[move]];
    const double jump = influences.jumps[move];
    jackknife_.move(bases_[influences.units[move] - first_unit], {jump * slope.a, jump * slope.b},
                    influences.before.row(move), influences.after.row(move));
  }

  Pack at(Pack incidence, const RowBlock& cov) {
    const auto value = [&](const Slope& sum) { return sum.at(incidence); };
    const Index cols = std::ssize(x_);
    Pack variance = jackknife_.variance(incidence);
    for (Index j = 0; j < cov.rows; ++j) {
      gradient_[j] = x_[j % cols] * value(by_predictor_[j / cols]) - value(by_baseline_[j]);
      Pack earlier = value(covariances_[j]);
      for (Index i = 0; i < j; ++i) earlier = fma(cov.row(j)[i], gradient_[i], earlier);
      variance += gradient_[j] * (2.0 * earlier + cov.row(j)[j] * gradient_[j]);
    }
    return variance;
  }

 private:
  static void add_row(Slope* __restrict sums, const RowBlock& table, Index term, Slope slope) {
    const double* row = table.row(term);
    for (Index j = 0, cols = table.cols; j < cols; ++j) sums[j].add(row[j], slope);
  }

  Jackknife<std::vector<Slope>> jackknife_;
  std::vector<Pack> x_, gradient_;
  std::vector<Slope> bases_, latest_, by_predictor_, by_baseline_, covariances_;
};

Index count_packs(const NewRows& rows) { return padded(rows.risks.rows) / Pack::kSize; }

}  // namespace

void absolute_risks(const Terms& terms, const NewRows& rows, double* values, Team& team) {
  team.for_each(count_packs(rows), [&](Index pack, int /*worker*/) {
    Curves curves(terms, rows, pack * Pack::kSize);
    curves.run([&](Index index) { curves.pass(index, [](Index /*term*/, const Slope& /*slope*/) {}); },
               [&](Index stop) { curves.write(curves.incidence(), values, stop); });
  });
}

void absolute_risks(const Terms& terms, const TermInfluences& influences, Range units, const NewRows& rows,
                    const RowBlock& x, double* values, double* variances, Team& team) {
  std::vector<RiskVariance> workspaces(team.size());
  team.for_each(count_packs(rows), [&](Index pack, int worker) {
    Curves curves(terms, rows, pack * Pack::kSize);
    RiskVariance variance = std::move(workspaces[worker]);  // off the other workers' cache lines
    variance.reset(influences, units.size(), x, pack * Pack::kSize);
    const auto pass = [&](Index index) {
      curves.pass(index, [&](Index term, Slope slope) { variance.add_term(terms, influences, term, slope); });
      for (Index move = influences.starts[index]; move < influences.starts[index + 1]; ++move)
        variance.add_move(influences, move, units.begin);
    };
    curves.run(pass, [&](Index stop) {
      curves.write(curves.incidence(), values, stop);
      curves.write(variance.at(curves.incidence(), influences.cov), variances, stop);
    });
    workspaces[worker] = std::move(variance);
  });
}

// The area to T has the slope a (T - s) - b (area(T) - area(s)) in a hazard at s.
void average_risks(const Terms& terms, const NewRows& rows, const Averaging& averaging, Team& team) {
  struct Passed {
    Slope slope;
    Pack area;
    double time;
  };
  const Index stops = std::ssize(rows.stops), causes = rows.risks.cols, count = rows.risks.rows;
  const bool is_area = !averaging.horizons.empty();
  std::vector<Passed> passed;
  std::vector<Pack> shares, sums;
  for (Index first = 0; first < count; first += Pack::kSize) {
    team.poll();
    Curves curves(terms, rows, first);
    load_lanes({averaging.shares.data(), count, 1, 1}, first, shares);
    const Pack share =
        select(Pack::ramp(static_cast<double>(first)) < static_cast<double>(count), shares[0], 0.0);
    passed.clear();
    Pack area = 0.0;
    double time = 0;
    const auto pass = [&](Index index) {
      const double before = std::exchange(time, std::max(averaging.times[index], 0.0));
      area += (time - before) * curves.incidence();
      curves.pass(index, [&](Index /*term*/, Slope slope) { passed.push_back({slope, area, time}); });
    };
    curves.run(pass, [&](Index stop) {
      const double horizon = is_area ? averaging.horizons[stop] : 0;
      const Pack value = is_area ? area + (horizon - time) * curves.incidence() : curves.incidence();
      curves.write(value, averaging.values, stop);
      sums.assign(causes, 0.0);
      Index term = terms.starts[rows.first];
      for (const auto& [slope, until, at] : passed) {
        const Pack own = is_area ? slope.a * (horizon - at) - slope.b * (value - until) : slope.at(value);
        sums[terms.causes[term]] += terms.hazards[term] * own;
        averaging.by_term[term++ * stops + stop] += (share * own).sum();
      }
      for (Index k = 0; k < causes; ++k)
        curves.write(sums[k], averaging.by_predictor, stop * causes + k, stops * causes);
    });
  }
}

}  // namespace raphson::competing
