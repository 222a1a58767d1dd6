// In group g, h = Y / S(t-) is the size that it would have without censoring, and h (1 - F_g(t-)) the number
// at risk for the subdistribution hazard. The pooled F rises by d / sum(h). To first order the excess of
// events is a sum of independent noises in each group's steps of incidence, each times a vector
//
//     direct + share (c(end) - c(t)),
//
// where `direct` is the noise's effect at its own time, and c is the running sum of its effects on later
// numbers at risk. The squares are expanded in c(end), so that one pass will do.
#include "survival/competing/gray.hpp"

namespace raphson::competing {
namespace {

// Two groups are the usual case, and loops of unknown length would cost them more than their work.
template <int kGroups>
class GrayScores {
 public:
  GrayScores(const History& history, Positions group, Index groups, std::int32_t cause, double rho)
      : history_(history), group_(group), groups_(groups), cause_(cause), rho_(rho) {}

  void add_stratum(Index stratum, Team& team) {
    at_risk_.assign(groups_, {});
    survival_.setOnes();
    incidence_ = squares_ = zeros_;
    passed_.setZero();
    crossed_.setZero();
    pooled_ = 0;
    for (const Move& move : history_.has_entries() ? Moves() : history_.of(stratum)) enter(move);
    for_each_time(history_.of(stratum), [&](double /*time*/, Moves moves) {
      if (std::ranges::any_of(moves, [](const Move& move) { return move.tag > 0; })) add_time(moves);
      for (const Move& move : moves) {
        move.tag == kEnters ? enter(move) : at_risk_[group_[move.row]].remove(history_.weight(move));
      }
      if (kGroups == Eigen::Dynamic) team.poll();
    });
    const Square mixed = passed_.lazyProduct(crossed_.transpose());
    cov_ += mixed + mixed.transpose() +
            (passed_ * squares_.matrix().asDiagonal()).lazyProduct(passed_.transpose());
  }

  GroupCounts counts() const { return {observed_, expected_, cov_}; }

 private:
  using Values = Eigen::Array<double, kGroups, 1>;
  using Square = Eigen::Matrix<double, kGroups, kGroups>;

  void enter(const Move& move) { at_risk_[group_[move.row]].add(history_.weight(move)); }

  void add_time(Moves moves) {
    own_ = others_ = zeros_;
    for (const Move& move : moves) {
      const Index g = group_[move.row];
      const double weight = move.tag > 0 && survival_[g] > 0 ? history_.weight(move) : 0;
      (move.tag == cause_ ? own_ : others_)[g] += weight;
    }
    for (Index g = 0; g < sizes_.size(); ++g) {
      numbers_[g] = at_risk_[g].value();
      sizes_[g] = survival_[g] > 0 ? numbers_[g] / survival_[g] : 0;
      // Rounding must not leave a remainder, by which the shares would be divided.
      const double ended = own_[g] + others_[g], left = numbers_[g] - ended;
      after_[g] = ended == 0 ? survival_[g] : left > 1e-12 * ended ? left / sizes_[g] : 0;
    }
    if (own_.sum() > 0) add_cause();
    for (Index g = 0; g < sizes_.size(); ++g) {
      if (others_[g] == 0 || after_[g] == 0) continue;
      vector_ = zeros_;
      add_noise(g, (pooled_ - 1) / after_[g],
                others_[g] * for_ties(others_[g], numbers_[g]) / sizes_[g] / sizes_[g]);
    }
    survival_ = after_;
  }

  void add_cause() {
    const double events = own_.sum(), total = sizes_.sum(), step = events / total, left = 1 - pooled_;
    const double emphasis = rho_ == 0 ? 1 : std::pow(std::max(left, 0.0), rho_);
    vector_ = sizes_ * (1 - incidence_);
    observed_ += emphasis * own_;
    expected_ += emphasis * events / vector_.sum() * vector_;
    pooled_ += step;
    const double hazard = left > 0 ? step / left : 0;
    for (Index g = 0; g < sizes_.size(); ++g) {
      if (sizes_[g] == 0) continue;
      incidence_[g] += own_[g] / sizes_[g];
      vector_ = -emphasis * sizes_[g] / total * sizes_;
      vector_[g] += emphasis * sizes_[g];
      passed_.col(g) += hazard * vector_.matrix();
      add_noise(g, after_[g] > 0 ? 1 - (1 - pooled_) / after_[g] : 1,
                step * for_ties(events, total * survival_[g]) / sizes_[g]);
    }
  }

  // `vector_` holds the direct effect.
  void add_noise(Index g, double share, double variance) {
    vector_ -= share * passed_.col(g).array();
    for (Index j = 0; j < sizes_.size(); ++j) cov_.col(j) += variance * vector_[j] * vector_.matrix();
    crossed_.col(g) += variance * share * vector_.matrix();
    squares_[g] += variance * share * share;
  }

  // The hypergeometric factor.
  static double for_ties(double events, double at_risk) {
    return events > 1 && at_risk > 1 ? 1 - (events - 1) / (at_risk - 1) : 1;
  }

  const History& history_;
  Positions group_;
  Index groups_;
  std::int32_t cause_;
  double rho_, pooled_ = 0;
  std::vector<Tally> at_risk_;
  const Values zeros_ = Values::Zero(groups_);
  Values survival_ = zeros_, incidence_ = zeros_, observed_ = zeros_, expected_ = zeros_, squares_ = zeros_;
  Values own_ = zeros_, others_ = zeros_, numbers_ = zeros_, sizes_ = zeros_, after_ = zeros_,
         vector_ = zeros_;
  Square cov_ = Square::Zero(groups_, groups_), passed_ = cov_, crossed_ = cov_;
};

}  // namespace

LogRank gray_test(const History& history, Positions group, Index groups, std::int32_t cause, double rho,
                  Team& team) {
  const auto test = [&](auto scores) {
    for (Index stratum = 0; stratum < history.strata(); ++stratum) scores.add_stratum(stratum, team);
    return compare_groups(scores.counts());
  };
  return groups == 2 ? test(GrayScores<2>(history, group, groups, cause, rho))
                     : test(GrayScores<Eigen::Dynamic>(history, group, groups, cause, rho));
}

}  // namespace raphson::competing
