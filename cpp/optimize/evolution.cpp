#include "optimize/evolution.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace raphson {

Evolution::Evolution(EvolutionOptions options, Scorer scorer, Function* strategy, double* members,
                     Score* scores, Index count)
    : options_(std::move(options)),
      scorer_(std::move(scorer)),
      strategy_(strategy),
      members_(members, options_.box.lower.size(), count),
      scores_(scores),
      trials_(members_.rows(), count),
      trial_scores_(count),
      state_(options_.seed) {}

// SplitMix64, which gives the same numbers on every platform.
double Evolution::uniform() {
  std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return static_cast<double>(static_cast<std::int64_t>((bits ^ (bits >> 31)) >> 11)) * 0x1p-53;
}

void Evolution::start() {
  scorer_(members_.data(), members_.cols(), scores_);
  for (Index member = 0; member < members_.cols(); ++member) promote(member);
}

void Evolution::breed() {
  const Index count = members_.cols();
  const double mutation = std::lerp(options_.least_mutation, options_.most_mutation, uniform());
  for (Index member = 0; member < count; ++member) {
    make_trial(member, mutation);
    if (options_.deferred) continue;
    scorer_(&trials_(0, member), 1, &trial_scores_[member]);
    select(member);
  }
  if (!options_.deferred) return;
  scorer_(trials_.data(), count, trial_scores_.data());
  for (Index member = 0; member < count; ++member) select(member);
}

void Evolution::make_trial(Index member, double mutation) {
  double* trial = &trials_(0, member);
  if (strategy_ == nullptr) {
    cross(member, mutation);
  } else {
    const auto number = static_cast<double>(member);
    strategy_->call(&number, nullptr, trial);
  }
  for (Index j = 0; j < members_.rows(); ++j) {
    const double low = options_.box.lower[j], high = options_.box.upper[j];
    if (std::isnan(trial[j]) || trial[j] < low || trial[j] > high) trial[j] = std::lerp(low, high, uniform());
    if (options_.integral[j] != 0) trial[j] = std::nearbyint(trial[j]);
  }
}

void Evolution::cross(Index member, double mutation) {
  const Index size = members_.rows();
  const MutantBase base = options_.base;
  const bool at_random = base == MutantBase::random || base == MutantBase::random_to_best;
  const int paired = 2 * options_.differences;
  std::array<Index, 5> others{};
  for (int k = 0; k < paired + (at_random ? 1 : 0);) {
    others[k] = below(members_.cols());
    if (others[k] != member && std::count(others.begin(), others.begin() + k, others[k]) == 0) ++k;
  }
  const Index origin = at_random ? others[paired] : base == MutantBase::best ? 0 : member;
  const auto mutant = [&](Index j) {
    double step = base == MutantBase::random ? 0 : members_(j, 0) - members_(j, origin);
    for (int k = 0; k < paired; k += 2) step += members_(j, others[k]) - members_(j, others[k + 1]);
    return members_(j, origin) + mutation * step;
  };
  bool running = true;
  for (Index k = 0, j = below(size); k < size; ++k, j = j + 1 == size ? 0 : j + 1) {
    running = k == 0 || ((running || !options_.exponential) && uniform() < options_.recombination);
    const double choices[] = {members_(j, member), mutant(j)};
    trials_(j, member) = choices[running ? 1 : 0];
  }
}

// A tie goes to the trial, so that the population drifts across plateaus.
void Evolution::select(Index member) {
  if (!trial_scores_[member].no_worse_than(scores_[member])) return;
  members_.col(member) = trials_.col(member);
  scores_[member] = trial_scores_[member];
  promote(member);
}

void Evolution::promote(Index member) {
  if (scores_[0].no_worse_than(scores_[member])) return;
  members_.col(0).swap(members_.col(member));
  std::swap(scores_[0], scores_[member]);
}

bool Evolution::converged() const {
  // Around a minimum of zero, values never agree relatively. The members then come together instead.
  constexpr double kTogether = 1e-9;
  bool together = true;
  for (Index j = 0; together && j < members_.rows(); ++j) {
    const double width = options_.box.upper[j] - options_.box.lower[j];
    together = members_.row(j).maxCoeff() - members_.row(j).minCoeff() <= kTogether * width;
  }
  if (together) return true;

  const Index count = members_.cols();
  const bool feasible = scores_[0].violation == 0;
  const auto measure = [&](Index k) { return feasible ? scores_[k].value : scores_[k].violation; };
  double mean = 0, variance = 0;
  for (Index k = 0; k < count; ++k) mean += measure(k) / static_cast<double>(count);
  if (!std::isfinite(mean)) return false;
  const double allowed = options_.absolute_tolerance + options_.relative_tolerance * std::abs(mean);
  for (Index k = 0; k < count; ++k) {
    const double excess = measure(k) == measure(0) && allowed == 0 ? 0 : (measure(k) - mean) / allowed;
    variance += excess * excess / static_cast<double>(count);
  }
  return variance <= 1;
}

}  // namespace raphson
