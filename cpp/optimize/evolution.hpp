// Storn and Price's differential evolution.
#pragma once

#include <cstdint>
#include <functional>

#include "optimize/box.hpp"
#include "optimize/function.hpp"
#include "parallel/team.hpp"

namespace raphson {

// How far a point is from feasible, and its objective. A smaller violation wins, and then a smaller value.
struct Score {
  double violation, value;

  bool no_worse_than(const Score& other) const {
    return violation == other.violation ? value <= other.value : violation < other.violation;
  }
};

// Scores `count` points that lie one after another. No score is NaN.
using Scorer = std::function<void(const double* points, Index count, Score* scores)>;

// Where a mutant begins, before scaled differences of random members are added.
enum class MutantBase { best, random, random_to_best, current_to_best };

struct EvolutionOptions {
  MutantBase base = MutantBase::best;
  int differences = 1;
  bool exponential = false;  // crossover takes a run of parameters, and not each by itself
  bool deferred = false;     // members are replaced only at the end of a generation
  double least_mutation = 0.5, most_mutation = 1, recombination = 0.7;
  double relative_tolerance = 0.01, absolute_tolerance = 0;  // on the values' standard deviation
  Box box;
  Vector integral;  // nonzero for a parameter that is rounded
  std::uint64_t seed = 0;
};

// The caller owns the population, which has a column for each member, and its scores. The best is kept first.
class Evolution {
 public:
  // `strategy`, unless it is null, makes the trial point for the member whose number it is given.
  Evolution(EvolutionOptions options, Scorer scorer, Function* strategy, double* members, Score* scores,
            Index count);

  // Scores the population.
  void start();
  void breed();
  bool converged() const;

 private:
  double uniform();
  Index below(Index count) { return static_cast<Index>(uniform() * static_cast<double>(count)); }
  void make_trial(Index member, double mutation);
  void cross(Index member, double mutation);
  void select(Index member);
  void promote(Index member);

  EvolutionOptions options_;
  Scorer scorer_;
  Function* strategy_;
  Eigen::Map<Matrix> members_;
  Score* scores_;
  Matrix trials_;
  std::vector<Score> trial_scores_;
  std::uint64_t state_;
};

}  // namespace raphson
