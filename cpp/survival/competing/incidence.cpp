#include "survival/competing/incidence.hpp"

#include "survival/competing/jackknife.hpp"

namespace raphson::competing {

LifeTable::LifeTable(const History& history)
    : times(history.rows() + 1), events(history.rows() + 1), survivors(history.rows() + 1), bounds{0} {
  std::int32_t size = 0;
  for (Index stratum = 0; stratum < history.strata(); ++stratum) {
    for_each_count(history, stratum, [&](double time, Moves /*moves*/, const Counts& counts) {
      times[size] = time;
      events[size] = counts.events;
      survivors[size] = counts.survivors;
      size += counts.events > 0;
    });
    bounds.push_back(size);
  }
  for (Buffer<double>* values : {&times, &events, &survivors}) values->reset(size);
}

// With M a row's events less those expected, its influence on F(t) is the sum over s <= t of
//
//     S(s-) dM_cause(s) / Y(s) - (F(t) - F(s)) dM_any(s) / (Y(s) - d(s)).
void aalen_johansen(const History& history, std::int32_t cause, const Units& units, double* incidence,
                    double* variances) {
  using Pair = Jackknife<double>::Pair;
  const bool by_position = units.codes.empty() && !history.has_entries();  // which is kinder to the cache
  const double scale = units.counted ? 1 : history.largest_weight();       // so that no square overflows
  Jackknife<double> jackknife;
  std::vector<double> risks(history.rows());
  Tally squares;
  const auto unit_of = [&](const Move& move) -> Index {
    return by_position ? history.position(move) : units.codes.empty() ? move.row : units.codes[move.row];
  };
  const auto change = [&](const Move& move, double sign, Pair jump) {
    const double share = units.counted ? std::sqrt(history.weight(move)) : history.weight(move) / scale;
    const Index unit = unit_of(move);
    const double before = std::exchange(risks[unit], risks[unit] + sign * share);
    squares.add(risks[unit] * risks[unit]);
    squares.add(-before * before);
    jackknife.move(unit, {share * jump.a, share * jump.b}, &before, &risks[unit]);
  };

  jackknife.reset(history.rows(), 1);
  for (Index stratum = 0; stratum < history.strata(); ++stratum) {
    jackknife.restart();
    squares = {};
    for (const Move& move : history.has_entries() ? Moves() : history.of(stratum)) change(move, 1, {});
    double survival = 1, total = 0;
    for_each_count(history, stratum, [&](double /*time*/, Moves moves, const Counts& counts) {
      Pair any;
      double own = 0;
      if (counts.events > 0) {
        double events = 0;
        for (const Move& move : moves) events += move.tag == cause ? history.weight(move) : 0;
        const double inverse = 1 / counts.at_risk, hazard = counts.events * inverse, sum = squares.value();
        own = survival * inverse * scale;
        total += survival * inverse * events;
        survival *= counts.survivors * inverse;
        any.b = survival > 0 ? scale / counts.survivors : 0;
        any.a = total * any.b;
        jackknife.fall(0, {own * events * inverse + any.a * hazard, any.b * hazard}, &sum);
      }
      for (const Move& move : moves) {
        const double event = move.tag > 0, of_cause = move.tag == cause;
        change(move, move.tag == kEnters ? 1 : -1, {event * any.a + of_cause * own, event * any.b});
      }
      if (counts.events == 0) return;
      *incidence++ = std::min(total, 1.0);
      *variances++ = std::max(jackknife.variance(total), 0.0);
    });
  }
}

}  // namespace raphson::competing
