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
  void reset(const TermInfluences& influences, Index units) {
    const Index causes = influences.products.cols, cols = influences.slopes.cols;
    jackknife_ = Jackknife(std::vector<Slope>(causes));
    bases_.assign(units, {});
    latest_.assign(causes, {});
    by_predictor_.assign(causes, {});
    by_baseline_.assign(causes * cols, {});
    covariances_.assign(causes * cols, {});
  }

  void add_term(const Terms& terms, const TermInfluences& influences, Index term, Slope slope) {
    const Index cause = terms.causes[term], cols = influences.slopes.cols;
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

  // Calls write(part) for each in turn.
  template <class Write>
  void for_each_part(Pack incidence, const Write& write) {
    write(incidence);
    write(jackknife_.variance(incidence));
    for (const std::vector<Slope>* sums : {&by_predictor_, &by_baseline_, &covariances_}) {
      for (const Slope& sum : *sums) write(sum.at(incidence));
    }
  }

 private:
  static void add_row(Slope* __restrict sums, const RowBlock& table, Index term, Slope slope) {
    const double* row = table.row(term);
    for (Index j = 0, cols = table.cols; j < cols; ++j) sums[j].add(row[j], slope);
  }

  Jackknife<std::vector<Slope>> jackknife_;
  std::vector<Slope> bases_, latest_, by_predictor_, by_baseline_, covariances_;
};

struct AreaSlope {
  void add(Pack factor, const AreaSlope& other) {
    a = fma(factor, other.a, a);
    b = fma(factor, other.b, b);
    c = fma(factor, other.c, c);
  }

  Pack a = 0.0, b = 0.0, c = 0.0;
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
                    double* parts, Team& team) {
  const Index width = influences.parts();
  std::vector<RiskVariance> workspaces(team.size());
  team.for_each(count_packs(rows), [&](Index pack, int worker) {
    Curves curves(terms, rows, pack * Pack::kSize);
    RiskVariance variance = std::move(workspaces[worker]);  // off the other workers' cache lines
    variance.reset(influences, units.size());
    const auto pass = [&](Index index) {
      curves.pass(index, [&](Index term, Slope slope) { variance.add_term(terms, influences, term, slope); });
      for (Index move = influences.starts[index]; move < influences.starts[index + 1]; ++move)
        variance.add_move(influences, move, units.begin);
    };
    curves.run(pass, [&](Index stop) {
      Index column = stop * width;
      variance.for_each_part(curves.incidence(), [&](Pack part) {
        curves.write(part, parts, column++, std::ssize(rows.stops) * width);
      });
    });
    workspaces[worker] = std::move(variance);
  });
}

// The area to T has the slope a (T - s) - b (area(T) - area(s)) in a hazard at s. So any value V has the
// slope a T - c - b V, where for F itself T is 1 and c is 0. Only the last part is a product of rows by
// stops.
void average_risks(const Terms& terms, const NewRows& rows, const Averaging& averaging, Team& team) {
  constexpr Index kRows = 32;  // in one product
  const Index stops = std::ssize(rows.stops), causes = rows.risks.cols, count = rows.risks.rows;
  const bool is_area = !averaging.horizons.empty();
  const auto horizon = [&](Index stop) { return is_area ? averaging.horizons[stop] : 1; };
  // The terms that a stop is the first to include start at edge(stop).
  const auto edge = [&](Index stop) {
    return terms.starts[stop == 0 ? rows.first : std::max<Index>(rows.stops[stop - 1] + 1, rows.first)];
  };
  const Index begin = edge(0), size = edge(stops) - begin;
  std::vector<AreaSlope> means(size), sums;
  std::vector<Pack> shares;
  RowMatrix b(size, kRows);
  Matrix weighted(kRows, stops);
  auto by_term = RowMatrix::Map(averaging.by_term + begin * stops, size, stops);
  for (Index first = 0; first < count; first += Pack::kSize) {
    team.poll();
    Curves curves(terms, rows, first);
    load_lanes({averaging.shares.data(), count, 1, 1}, first, shares);
    const Pack share =
        select(Pack::ramp(static_cast<double>(first)) < static_cast<double>(count), shares[0], 0.0);
    const Index lane = first % kRows, used = lane + Pack::kSize;
    sums.assign(causes, {});
    Pack area = 0.0;
    double time = 0;
    const auto pass = [&](Index index) {
      const double before = std::exchange(time, is_area ? std::max(averaging.times[index], 0.0) : 0);
      area += (time - before) * curves.incidence();
      curves.pass(index, [&](Index term, Slope slope) {
        const AreaSlope own{slope.a, slope.b, slope.a * time - slope.b * area};
        sums[terms.causes[term]].add(terms.hazards[term], own);
        means[term - begin].add(share, own);
        slope.b.store(&b(term - begin, lane));
      });
    };
    curves.run(pass, [&](Index stop) {
      const Pack value = is_area ? area + (horizon(stop) - time) * curves.incidence() : curves.incidence();
      curves.write(value, averaging.values, stop);
      (share * value).store(&weighted(lane, stop));
      for (Index k = 0; k < causes; ++k) {
        const Pack slope = sums[k].a * horizon(stop) - sums[k].c - sums[k].b * value;
        curves.write(slope, averaging.by_predictor, stop * causes + k, stops * causes);
      }
    });
    for (Index stop = 0; stop < stops && (used == kRows || first + Pack::kSize >= count); ++stop) {
      const Index top = edge(stop) - begin, height = edge(stop + 1) - edge(stop), later = stops - stop;
      by_term.block(top, stop, height, later).noalias() -=
          b.block(top, 0, height, used) * weighted.block(0, stop, used, later);
    }
  }
  for (Index term = 0, stop = 0; term < size; ++term) {
    while (edge(stop + 1) <= begin + term) ++stop;
    const double a = means[term].a.sum(), c = means[term].c.sum();
    for (Index later = stop; later < stops; ++later) by_term(term, later) += a * horizon(later) - c;
  }
}

}  // namespace raphson::competing
