#include "survival/competing/incidence.hpp"

#include <array>

#include "survival/competing/jackknife.hpp"

namespace raphson::competing {

LifeTable::LifeTable(const History& history)
    : history(history),
      times(history.rows() + 1),
      events(history.rows() + 1),
      survivors(history.rows() + 1),
      bounds{0} {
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

namespace {

// What is kept of a unit between its moves.
struct Unit {
  Influence<double> base;
  double risk = 0;
};

// With M a row's events less those expected, its influence on F(t) is the sum over s <= t of
//
//     S(s-) dM_cause(s) / Y(s) - (F(t) - F(s)) dM_any(s) / (Y(s) - d(s)).
//
// `kept` is empty if each unit is one row that is at risk from the start, and so moves only once.
[[gnu::flatten]] void add_stratum(const History& history, Index stratum, std::int32_t cause,
                                  const Units& units, double scale, std::span<Unit> kept, double* incidence,
                                  double* variances) {
  const auto share_of = [&](const Move& move) {
    return units.counted ? std::sqrt(history.weight(move)) : history.weight(move) / scale;
  };
  Jackknife<std::array<Influence<double>, 1>> jackknife;
  Tally squares;
  const auto change = [&](const Move& move, bool enters, Influence<double> jump) {
    const double share = history.is_weighted() ? share_of(move) : 1;
    const Index code = units.codes.empty() ? move.row : units.codes[move.row];
    Unit unit = kept.empty() ? Unit{{}, enters ? 0 : share} : kept[code];
    const double before = std::exchange(unit.risk, unit.risk + (enters ? share : -share));
    if (before != 0) squares.remove(before * before);
    if (unit.risk != 0) squares.add(unit.risk * unit.risk);
    jackknife.move(unit.base, {share * jump.a, share * jump.b}, &before, &unit.risk);
    if (!kept.empty()) kept[code] = unit;
  };

  for (const Move& move : history.has_entries() ? Moves() : history.of(stratum)) change(move, true, {});
  double survival = 1, total = 0;
  for_each_count(history, stratum, [&](double /*time*/, Moves moves, const Counts& counts) {
    Influence<double> any;
    double own = 0;
    if (counts.events > 0) {
      double events = 0;
      for (const Move& move : moves) events += history.weight(move) * (move.tag == cause);
      const double inverse = 1 / counts.at_risk, hazard = counts.events * inverse, sum = squares.value();
      own = survival * inverse * scale;
      total += survival * inverse * events;
      survival *= counts.survivors * inverse;
      any.b = survival > 0 ? scale / counts.survivors : 0;
      any.a = total * any.b;
      jackknife.fall(0, {own * events * inverse + any.a * hazard, any.b * hazard}, &sum);
    }
    for (const Move& move : moves) {
      const double event = std::clamp(move.tag, 0, 1), of_cause = move.tag == cause;
      change(move, move.tag == kEnters, {event * any.a + of_cause * own, event * any.b});
    }
    if (counts.events == 0) return;
    *incidence++ = std::min(total, 1.0);
    *variances++ = std::max(jackknife.variance(total), 0.0);
  });
}

}  // namespace

void aalen_johansen(const LifeTable& table, std::int32_t cause, const Units& units, double* incidence,
                    double* variances, Team& team) {
  const History& history = table.history;
  const double scale = units.counted ? 1 : history.largest_weight();  // so that no square overflows
  std::vector<Unit> kept(units.codes.empty() && !history.has_entries() ? 0 : history.rows());
  team.for_each(history.strata(), [&](Index stratum, int /*worker*/) {
    const Index first = table.bounds[stratum];
    add_stratum(history, stratum, cause, units, scale, kept, incidence + first, variances + first);
  });
}

}  // namespace raphson::competing
