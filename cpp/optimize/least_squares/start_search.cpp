#include "optimize/least_squares/start_search.hpp"

#include <algorithm>
#include <random>

namespace raphson {
namespace {

// The values to try for parameter j, in rising order. They keep the first start's sign unless `either_sign`.
std::vector<double> choices_for(Index j, double first, const Box& box, const Candidates& candidates,
                                bool either_sign) {
  std::vector<double> choices{first};
  const auto add = [&](double value) {
    const double ratio = std::abs(value / first);
    const bool near = first == 0 || std::max(ratio, 1 / ratio) <= candidates.reach;
    if (near && std::isnormal(value) && value >= box.low(j) && value <= box.high(j)) choices.push_back(value);
  };
  for (const double value : candidates.values) {
    add(value);
    if (either_sign || first * value < 0) add(-value);
  }
  for (const double factor : {0.1, 0.3, 1.0, 3.0, 10.0}) {
    add(factor * first);
    if (either_sign) add(-factor * first);
  }
  for (const double share : {0.1, 0.3, 0.5, 0.7, 0.9}) add(std::lerp(box.low(j), box.high(j), share));
  std::ranges::sort(choices);
  choices.erase(std::unique(choices.begin(), choices.end()), choices.end());
  return choices;
}

// Coordinate descent over the choices, from the best of some random combinations.
class StartSearch {
 public:
  // NOLINTNEXTLINE(bugprone-random-generator-seed): the same data must give the same fit
  StartSearch(Projection& projection, const Box& box, const Candidates& candidates, const Vector& first)
      : projection_(projection), box_(box), first_(first), choices_(first.size()) {
    constexpr std::size_t kProbes = 32;
    choose(candidates, false);
    std::vector<Vector> probes{first};  // where most parameters that are not linear show it
    while (probes.size() < kProbes) probes.push_back(drawn());
    projection.find_linear(probes);
    // Only a linear parameter's pole can bar the way to the other sign: a exp(b x) + c, as b nears zero.
    choose(candidates, !projection.linear().empty());
    // Nor is anything else wrong with a start whose sizes are right.
    if (projection.linear().empty() && std::isfinite(candidates.reach)) nonlinear_.clear();
  }

  Vector run(double enough) {
    const Index count = std::ssize(nonlinear_), rounds = count > 1 ? 5 * count : count;
    Trial best{Vector::Constant(first_.size(), kNaN)};
    int repeats = 0;  // rounds that have come to the best again
    for (Index round = 0; round < rounds && repeats < 2 && !(best.squares <= enough); ++round) {
      Trial found{first_};
      if (round == 0) offer(first_, found);
      for (Index k = 0; k < 20 * (count - 1); ++k) offer(drawn(), found);
      descend(found, -1);
      if (count > 1) rescale(found, enough);
      repeats += std::abs(found.squares - best.squares) < kRounding * found.squares ? 1 : 0;
      if (found.squares < best.squares) best = found;
    }
    return best.x;
  }

 private:
  static constexpr double kRounding = 1e-9;
  static constexpr double kWorthwhile =
      0.999;  // the share of the squares that a round may leave, and be repeated

  struct Trial {
    Vector x;
    double squares = kInfinity;
  };

  void choose(const Candidates& candidates, bool either_sign) {
    nonlinear_.clear();
    for (Index j = 0; j < first_.size(); ++j) {
      if (box_.low(j) == box_.high(j) || std::ranges::count(projection_.linear(), j) > 0) continue;
      nonlinear_.push_back(j);
      choices_[j] = choices_for(j, first_[j], box_, candidates, either_sign);
    }
  }

  Vector drawn() {
    Vector x = first_;
    for (const Index j : nonlinear_) x[j] = choices_[j][random_() % choices_[j].size()];
    return x;
  }

  // Keeps `x` if it is lower, by more than rounding.
  bool offer(Vector x, Trial& best) {
    const double squares = projection_.solve(x);
    const bool lower = squares < (1 - kRounding) * best.squares;
    if (lower) best = {std::move(x), squares};
    return lower;
  }

  bool offer(Index j, double value, Trial& best) {
    Vector x = best.x;
    x[j] = value;
    return x[j] != best.x[j] && offer(std::move(x), best);
  }

  // Tries each choice for each parameter in turn, at first without the `held` one.
  void descend(Trial& best, Index held) {
    for (const Index skipped : {held, Index{-1}}) {
      for (const Index j : nonlinear_) {
        if (j == skipped) continue;
        for (const double value : choices_[j]) offer(j, value, best);
      }
      if (nonlinear_.size() == 1) break;
    }
    prefer_positive(best);
  }

  // A broad peak leads nowhere near a narrow one, nor a gentle rise to a steep one, one parameter at a time.
  void rescale(Trial& best, double enough) {
    for (const Index j : nonlinear_) {
      for (double before = kInfinity; best.squares > enough && best.squares < kWorthwhile * before;) {
        const Vector from = best.x;
        before = best.squares;
        for (const double factor : {0.03, 0.15, 6.0}) {
          const auto choice = std::ranges::lower_bound(choices_[j], factor * from[j]);
          if (choice == choices_[j].end()) continue;
          Trial other{from};
          offer(j, *choice, other);
          descend(other, j);
          if (other.squares < best.squares) best = other;
        }
      }
    }
  }

  // A width fits as well with either sign.
  void prefer_positive(Trial& best) {
    for (const Index j : nonlinear_) {
      Trial flipped{best.x, (1 + 3 * kRounding) * best.squares};
      if (best.x[j] < 0 && -best.x[j] <= box_.high(j) && offer(j, -best.x[j], flipped)) best = flipped;
    }
  }

  Projection& projection_;
  const Box& box_;
  Vector first_;
  std::vector<std::vector<double>> choices_;
  std::vector<Index> nonlinear_;
  std::minstd_rand random_;
};

}  // namespace

Index search_for_start(Residuals& model, const Series& series, const Box& box, const Candidates& candidates,
                       Vector& start) {
  Projection projection(model, series, box, start.size(), candidates.most_calls);
  start = StartSearch(projection, box, candidates, start).run(candidates.enough);
  return projection.calls();
}

}  // namespace raphson
