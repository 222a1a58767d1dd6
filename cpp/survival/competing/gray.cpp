// In group g, h = Y / S(t-) is the size that it would have without censoring, and h (1 - F_g(t-)) the number
// at risk for the subdistribution hazard. The pooled F rises by d / sum(h). To first order the excess of
// events is a sum of independent noises in each group's steps of incidence, each times a vector
//
//     direct + share (c(end) - c(t)),
//
// where `direct` is the noise's effect at its own time, and c is the running sum of its effects on later
// numbers at risk. Each step of c is a multiple of `direct`, and moves the vectors of all the group's earlier
// noises, so one pass will do. The groups' `direct` are one vector but for a factor and one element, so a
// time costs the square of the groups. Each vector adds up to zero, so its last element is left out.
#include "survival/competing/gray.hpp"

namespace raphson::competing {
namespace {

// Two groups are the usual case, and loops of unknown length would cost them more than their work.
template <int kGroups>
class GrayScores {
 public:
  GrayScores(const History& history, Positions group, Index groups, std::int32_t cause, double rho)
      : history_(history), group_(group), groups_(groups), cause_(cause), rho_(rho) {}

  [[gnu::flatten]] void add_stratum(Index stratum, Team& team, int worker) {
    for (Group& group : groups_) group = {.observed = group.observed, .expected = group.expected};
    crossed_.setZero();
    pooled_ = 0;
    for (const Move& move : history_.has_entries() ? Moves() : history_.of(stratum))
      group_of(move).at_risk.add(history_.weight(move));
    for_each_time(history_.of(stratum), [&](double /*time*/, Moves moves) {
      if (std::ranges::any_of(moves, [](const Move& move) { return move.tag > 0; })) add_time(moves);
      for (const Move& move : moves) {
        Tally& at_risk = group_of(move).at_risk;
        move.tag == kEnters ? at_risk.add(history_.weight(move)) : at_risk.remove(history_.weight(move));
      }
      if (kGroups == Eigen::Dynamic) team.poll(worker);
    });
  }

  GroupCounts counts() const {
    const Index last = count() - 1;
    GroupCounts counts{Vector(count()), Vector(count()), Matrix(count(), count())};
    for (Index g = 0; g <= last; ++g) {
      counts.observed[g] = groups_[g].observed;
      counts.expected[g] = groups_[g].expected;
    }
    counts.cov.topLeftCorner(last, last) = half_ + half_.transpose();
    counts.cov.col(last).head(last) = -counts.cov.topLeftCorner(last, last).rowwise().sum();
    counts.cov.row(last) = -counts.cov.topRows(last).colwise().sum();
    return counts;
  }

 private:
  static constexpr int kFree = kGroups == Eigen::Dynamic ? Eigen::Dynamic : kGroups - 1;

  struct Group {
    Tally at_risk{};
    double survival = 1, inverse = 1, incidence = 0;  // `inverse` is 1 / S, or zero once S is
    double observed = 0, expected = 0;
    double squares = 0;  // the sum of its noises' variances times their shares squared
    // At the time at hand: its events, h, and S before them.
    double own = 0, others = 0, size = 0, before = 0;
  };

  Index count() const { return kGroups == Eigen::Dynamic ? std::ssize(groups_) : kGroups; }
  Group& group_of(const Move& move) { return groups_[group_[history_.position(move)]]; }

  void add_time(Moves moves) {
    for (Index g = 0; g < count(); ++g) {
      Group& group = groups_[g];
      group.own = group.others = 0;
      group.size = group.at_risk.value() * group.inverse;
      group.before = group.survival;
    }
    double events = 0;
    for (const Move& move : moves) {
      Group& group = group_of(move);
      const double weight = move.tag > 0 && group.size > 0 ? history_.weight(move) : 0;
      const double own = weight * (move.tag == cause_);
      group.own += own;
      group.others += weight - own;
      events += own;
    }
    for (const Move& move : moves) {
      Group& group = group_of(move);
      if (move.tag <= 0 || group.size == 0 || group.survival != group.before) continue;
      // Rounding must not leave a remainder, by which the shares would be divided.
      const double ended = group.own + group.others, left = group.at_risk.value() - ended;
      group.inverse = left > 1e-12 * ended ? group.size / left : 0;
      group.survival = left > 1e-12 * ended ? left / group.size : 0;
    }
    if (events > 0) add_cause(events);
    for (const Move& move : moves) {
      Group& group = group_of(move);
      if (group.others == 0) continue;
      const double others = std::exchange(group.others, 0), share = (pooled_ - 1) * group.inverse;
      const double variance = others / group.size * for_ties(others, group.at_risk.value()) / group.size;
      group.squares += variance * share * share;
    }
  }

  void add_cause(double events) {
    double total = 0, at_risk = 0;
    for (Index g = 0; g < count(); ++g) {
      total += groups_[g].size;
      at_risk += groups_[g].size * (1 - groups_[g].incidence);
    }
    const double step = events / total, left = 1 - pooled_, hazard = left > 0 ? step / left : 0;
    const double emphasis = rho_ == 0 ? 1 : std::pow(std::max(left, 0.0), rho_);
    const double rate = emphasis * events / at_risk, fraction = emphasis / total;
    pooled_ += step;
    for (Index j = 0; j < count() - 1; ++j) common_[j] = -fraction * groups_[j].size;
    total_.setZero();
    for (Index g = 0; g < count(); ++g) {
      Group& group = groups_[g];
      if (group.size == 0) continue;
      const double each = 1 / group.size;
      group.observed += emphasis * group.own;
      group.expected += rate * group.size * (1 - group.incidence);
      group.incidence += group.own * each;
      const double share = 1 - (1 - pooled_) * group.inverse;
      const double variance = step * for_ties(events, total * group.before) * each;
      direct_ = group.size * common_;
      if (g < count() - 1) direct_[g] += group.size * emphasis;
      // The covariance gains direct partner' and its transpose.
      partner_ = hazard * crossed_.col(g) + (hazard * hazard * group.squares + variance) / 2 * direct_;
      total_ += group.size * partner_;
      if (g < count() - 1) half_.col(g) += group.size * emphasis * partner_;
      crossed_.col(g) += (hazard * group.squares + variance * share) * direct_;
      group.squares += variance * share * share;
    }
    for (Index j = 0; j < count() - 1; ++j) half_.col(j) += common_[j] * total_;
  }

  // The hypergeometric factor.
  static double for_ties(double events, double at_risk) {
    return events > 1 && at_risk > 1 ? 1 - (events - 1) / (at_risk - 1) : 1;
  }

  const History& history_;
  Positions group_;  // of each move
  std::vector<Group> groups_;
  std::int32_t cause_;
  double rho_, pooled_ = 0;
  Eigen::Matrix<double, kFree, 1> direct_ = Vector::Zero(count() - 1), common_ = direct_, partner_ = direct_,
                                  total_ = direct_;
  // The covariance is this plus its transpose.
  Eigen::Matrix<double, kFree, kFree> half_ = Matrix::Zero(count() - 1, count() - 1);
  // For each group, the sum of its noises' variances times their shares and their vectors so far.
  Eigen::Matrix<double, kFree, kGroups> crossed_ = Matrix::Zero(count() - 1, count());
};

}  // namespace

std::vector<LogRank> gray_tests(const History& history, Positions group, Index groups, Positions causes,
                                double rho, Team& team) {
  Buffer<std::int32_t> of_moves(history.size());
  for (Index stratum = 0; stratum < history.strata(); ++stratum) {
    for (const Move& move : history.of(stratum)) of_moves[history.position(move)] = group[move.row];
  }
  std::vector<LogRank> tests(causes.size());
  team.for_each(std::ssize(causes), [&](Index k, int worker) {
    const auto test = [&](auto scores) {
      for (Index stratum = 0; stratum < history.strata(); ++stratum)
        scores.add_stratum(stratum, team, worker);
      return compare_groups(scores.counts());
    };
    tests[k] = groups == 2 ? test(GrayScores<2>(history, of_moves, groups, causes[k], rho))
                           : test(GrayScores<Eigen::Dynamic>(history, of_moves, groups, causes[k], rho));
  });
  return tests;
}

}  // namespace raphson::competing
