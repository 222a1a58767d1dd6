#include "regression/path/path.hpp"

#include <unordered_map>

#include "regression/path/duplicates.hpp"
#include "regression/path/working_set.hpp"

namespace raphson::path {
namespace {

constexpr Index kBatch = 8;
// Parts of its threshold at which a block's predicted gradient makes it a candidate, and a member of the
// working set for one lambda or for several.
constexpr double kCandidate = 0.8, kMember = 0.97, kLanesMember = 0.8;
constexpr double kLeastRatio = 1e-3;  // l1_ratio counts as at least this in the grid and in the residuals
constexpr double kWidestStep = 0.75;  // lambdas further apart than this get others between them

struct Stop {
  double lambda;
  bool reported;
};

class PathSolver {
 public:
  PathSolver(const Columns& x, const LossModel& model, const Sample& sample, const Options& options,
             Team& team)
      : options_(options), x_(x, sample.weights, team), objective_(x_, model, sample, team) {
    arrange(choose_columns(sample), model.intercept);
    set_ = std::make_unique<WorkingSet>(objective_, penalty_, columns_);
    is_candidate_.resize(penalty_.blocks.size());
    // A batch holds two vectors for each lambda, which should not outweigh a narrow X.
    rows_.resize(std::clamp<Index>(x_.cells(columns_) / x_.rows() / 6, 2, kBatch));
  }

  Path run(const Observer& observe) {
    Path path;
    Solution last = fit_null(path), before = last;
    const std::vector<Stop> stops = plan(last.lambda);
    std::vector<Solution> batch;
    for (std::size_t next = 0; next < stops.size(); next += batch.size()) {
      batch.clear();
      for (std::size_t k = 0; k < std::min(rows_.size(), stops.size() - next); ++k) {
        const auto [lambda, reported] = stops[next + k];
        batch.push_back({lambda, (reported ? options_.tolerance : 0.01) * unit_at(lambda),
                         Vector::Zero(penalty_.size()), last.gradient, 0, false, &rows_[k]});
      }
      solve_batch(batch, last, before);
      for (std::size_t k = 0; k < batch.size(); ++k) {
        if (!stops[next + k].reported) continue;
        path.points.push_back(report(batch[k]));
        if (observe) observe(path.points.back(), predictors(batch[k]), objective_.loss().origin());
        path.evaluations = set_->evaluations;
        if (options_.relative && is_finished(path)) return path;
      }
      before = std::move(batch.size() > 1 ? batch[batch.size() - 2] : last);
      last = std::move(batch.back());
    }
    return path;
  }

 private:
  // Those that vary and may enter. Among duplicates, the lasso needs only the first with the least penalty.
  // With a ridge part, that one stands for those of equal penalty, which share its coefficient.
  std::vector<std::int32_t> choose_columns(const Sample& sample) {
    const auto factor = [&](std::int32_t col) { return options_.factors[options_.groups[col]]; };
    const auto unit = [&](std::int32_t col) { return options_.standardize ? 1 : x_.scales[col]; };
    std::vector<std::int32_t> usable, singles, sizes(options_.factors.size());
    for (std::int32_t col = 0; col < x_.cols(); ++col) {
      if (x_.scales[col] == 0 || std::isinf(factor(col))) continue;
      usable.push_back(col);
      ++sizes[options_.groups[col]];
    }
    std::ranges::copy_if(usable, std::back_inserter(singles),
                         [&](std::int32_t col) { return sizes[options_.groups[col]] == 1; });
    std::vector<bool> redundant(x_.cols());
    for (const auto& set : find_duplicates(x_, singles, sample)) {
      const Duplicate kept = std::ranges::min(
          set, {}, [&](Duplicate own) { return std::pair{factor(own.col) / unit(own.col), own.col}; });
      for (const auto [col, negated] : set) {
        const bool shares =
            options_.l1_ratio < 1 && factor(col) == factor(kept.col) && unit(col) == unit(kept.col);
        redundant[col] = col != kept.col && (shares || options_.l1_ratio == 1);
        if (shares && col != kept.col) sharers_[kept.col].push_back({col, negated != kept.negated});
      }
    }
    std::erase_if(usable, [&](std::int32_t col) { return redundant[col]; });
    return usable;
  }

  std::span<const Duplicate> sharers(std::int32_t col) const {
    const auto found = sharers_.find(col);
    return found == sharers_.end() ? std::span<const Duplicate>() : found->second;
  }

  // How many columns share the coefficient of this one.
  double shares(std::int32_t col) const { return static_cast<double>(1 + sharers(col).size()); }

  // Lays out the coefficients by blocks: any intercept, and then the groups of the columns in `order`.
  void arrange(std::vector<std::int32_t> order, bool intercept) {
    const auto group_of = [&](std::int32_t col) { return options_.groups[col]; };
    if (!std::ranges::is_sorted(order, {}, group_of)) std::ranges::stable_sort(order, {}, group_of);
    penalty_.intercept = intercept;
    if (intercept) {
      columns_.push_back(static_cast<std::int32_t>(x_.cols()));
      penalty_.blocks.push_back({0, 1, 0, 0, 1});
    }
    double farthest = 1;
    for (auto first = order.begin(), end = first; first != order.end(); first = end) {
      double squares = 0;
      for (; end != order.end() && group_of(*end) == group_of(*first); ++end)
        squares += std::pow(x_.scales[*end], 2);
      const auto size = static_cast<std::int32_t>(end - first);
      const double unit = options_.standardize ? 1 : std::sqrt(squares / size);
      const double factor = options_.factors[group_of(*first)] / unit, ratio = options_.l1_ratio;
      penalty_.blocks.push_back({static_cast<std::int32_t>(columns_.size()), size,
                                 factor * ratio * std::sqrt(size),
                                 factor * (1 - ratio) / unit / shares(*first), unit});
      for (const std::int32_t col : std::span(first, end)) {
        if (!options_.standardize) x_.scales[col] = unit;
        farthest = std::max(farthest, std::abs(x_.mean(col)) / x_.scales[col]);
        for (const Duplicate other : sharers(col))
          farthest = std::max(farthest, std::abs(x_.mean(other.col)) / x_.scales[other.col]);
        columns_.push_back(col);
      }
      largest_unit_ = std::max(largest_unit_, unit);
    }
    if (largest_unit_ == 0) largest_unit_ = 1;
    for (Block& block : penalty_.blocks) block.unit = is_penalised(block) ? block.unit : largest_unit_;
    if (intercept) penalty_.blocks[0].unit *= std::min(farthest, 1e3);
  }

  static bool is_penalised(const Block& block) { return block.l1 > 0 || block.l2 > 0; }

  // What violations are measured against. Rounding sets a floor to it.
  double unit_at(double lambda) const {
    return std::max(lambda * std::max(options_.l1_ratio, kLeastRatio), 1e-7 * gradient_size_);
  }

  double deviance(const Solution& solution) const {
    return std::max(2 * (solution.loss * x_.total_weight - objective_.loss().saturated()), 0.0);
  }

  // The fit without the penalised blocks, and the least lambda at which it is the solution.
  Solution fit_null(Path& path) {
    const Index size = penalty_.size();
    Solution null{0, 0, Vector::Zero(size), Vector::Zero(size), 0, false, rows_.data()};
    const std::array own{&null};
    null.loss = objective_.evaluate({}, Matrix(0, 1), std::array{null.rows})[0];
    const double slopes = Vector::Map(null.rows->slopes.data(), x_.rows()).lpNorm<1>() / x_.total_weight;
    // A partial likelihood has no units, and its slopes are mere rounding if no risk set has two rows.
    gradient_size_ = largest_unit_ * (slopes > (penalty_.intercept ? 0 : 1e-13) ? slopes : 1);
    null.tolerance = 1e-4 * unit_at(0);
    const auto free_up_to = [&](Index end) {
      std::vector<std::int32_t> free;
      for (std::int32_t k = 0; k < end; ++k) {
        if (!is_penalised(penalty_.blocks[k]) && !set_->contains(k)) free.push_back(k);
      }
      if (free.empty()) return;
      update_gradients(free, own);
      for (const std::int32_t k : free) set_->add(k);
      set_->resume(own);
    };
    free_up_to(penalty_.intercept);
    path.null_deviance = deviance(null);
    free_up_to(std::ssize(penalty_.blocks));
    null.gradient = objective_.gradients(columns_, std::array{null.rows});
    const double ratio = std::max(options_.l1_ratio, kLeastRatio);
    for (const Block& block : penalty_.blocks) {
      if (!is_penalised(block)) continue;
      const double ridge = block.l2 * block.unit * shares(columns_[block.first]);
      const double threshold = options_.l1_ratio >= kLeastRatio
                                   ? block.l1
                                   : ratio * std::sqrt(block.size) * ridge / (1 - options_.l1_ratio);
      null.lambda = std::max(null.lambda, block.length(null.gradient) / threshold);
    }
    null.lambda = std::max(null.lambda, unit_at(0));
    return null;
  }

  std::vector<Stop> plan(double largest) const {
    std::vector<Stop> stops;
    double reached = largest;
    for (double lambda : options_.lambdas) {
      if (options_.relative) lambda *= largest;
      while ((reached *= kWidestStep) > std::max(lambda / 0.9, 1e-5 * largest))
        stops.push_back({reached, false});
      stops.push_back({lambda, true});
      reached = std::min(lambda, largest);
    }
    return stops;
  }

  // Whether a block is in use, or its gradient is on course to pass a `part` of its threshold at `lambda`.
  static bool is_near(const Block& block, double part, double lambda, const Solution& last,
                      const Solution& before) {
    const double ahead = reach(lambda, last, before), now = block.length(last.gradient);
    if (block.size > 1) part = 1 - (1 - part) / std::sqrt(block.size);  // a group's gradient varies less
    return now + ahead * (now - block.length(before.gradient)) >= part * lambda * block.l1 || block.l1 == 0 ||
           block.length(last.beta) > 0 || block.length(before.beta) > 0;
  }

  void solve_batch(std::span<Solution> batch, const Solution& last, const Solution& before) {
    candidates_.clear();
    for (std::int32_t k = 0; k < std::ssize(penalty_.blocks); ++k) {
      is_candidate_[k] =
          set_->contains(k) || is_near(penalty_.blocks[k], kCandidate, batch.back().lambda, last, before);
      if (is_candidate_[k]) candidates_.push_back(k);
    }
    std::vector<Solution*> all;
    for (Solution& solution : batch) all.push_back(&solution);
    const auto earlier = [&](Index k) -> const Solution& {
      return k >= 0 ? batch[k] : k == -1 ? last : before;
    };
    for (Index first = 0, count = 0; first < std::ssize(batch); first += count) {
      const bool lanes = set_->suits_lanes();
      count = lanes ? std::ssize(batch) - first : 1;
      const auto some = std::span(all).subspan(first, count);
      const Solution &one = earlier(first - 1), &two = earlier(first - 2);
      if (set_->is_stale()) set_->clear();
      for (const std::int32_t k : candidates_) {
        if (is_near(penalty_.blocks[k], lanes ? kLanesMember : kMember, some.back()->lambda, one, two))
          set_->add(k);
      }
      set_->solve(some, one, two);
      settle({some.begin(), some.end()});
    }
    certify(all);
  }

  void update_gradients(Positions blocks, std::span<Solution* const> solutions) {
    if (blocks.empty()) return;
    if (constexpr std::size_t kMostBlocks = 1 << 15; blocks.size() > kMostBlocks) {  // to bound the workspace
      update_gradients(blocks.first(blocks.size() / 2), solutions);
      return update_gradients(blocks.subspan(blocks.size() / 2), solutions);
    }
    std::vector<std::int32_t> coefficients, columns;
    for (const std::int32_t k : blocks) {
      const Block& block = penalty_.blocks[k];
      for (std::int32_t j = block.first; j < block.first + block.size; ++j) {
        coefficients.push_back(j);
        columns.push_back(columns_[j]);
      }
    }
    std::vector<Objective::Rows*> rows;
    for (const Solution* solution : solutions) rows.push_back(solution->rows);
    const Matrix gradients = objective_.gradients(columns, rows);
    for (Index k = 0; k < gradients.cols(); ++k) solutions[k]->gradient(coefficients) = gradients.col(k);
  }

  // Brings the gradients of some blocks up to date, and drops the solutions that satisfy them. The blocks
  // that the others violate, or nearly, join the working set.
  void check(Positions blocks, std::vector<Solution*>& solutions) {
    update_gradients(blocks, solutions);
    std::erase_if(solutions, [&](const Solution* solution) {
      const auto& [lambda, tolerance, beta, gradient, loss, stalled, rows] = *solution;
      const double room =
          tolerance - (penalty_.intercept ? penalty_.blocks[0].violation(beta, gradient, lambda) : 0);
      const auto violates = [&](Index k) {
        return penalty_.blocks[k].violation(beta, gradient, lambda) > room;
      };
      return stalled || std::ranges::none_of(blocks, violates);
    });
    for (const Solution* solution : solutions) {
      for (const std::int32_t k : blocks) {
        const Block& block = penalty_.blocks[k];
        if (block.length(solution->gradient) < kMember * solution->lambda * block.l1) continue;
        set_->add(k);
        if (!is_candidate_[k]) candidates_.push_back(k);
        is_candidate_[k] = true;
      }
    }
  }

  // Goes on until the solutions hold on all the candidates.
  void settle(std::vector<Solution*> solutions) {
    while (true) {
      std::vector<std::int32_t> others;
      std::ranges::copy_if(candidates_, std::back_inserter(others),
                           [&](Index k) { return !set_->contains(k); });
      check(others, solutions);
      if (solutions.empty()) return;
      set_->resume(solutions);
    }
  }

  // Goes on until they hold on all the blocks.
  void certify(std::vector<Solution*> solutions) {
    while (!solutions.empty()) {
      std::vector<std::int32_t> others;
      for (std::int32_t k = 0; k < std::ssize(penalty_.blocks); ++k) {
        if (!is_candidate_[k]) others.push_back(k);
      }
      check(others, solutions);
      const std::size_t count = set_->suits_lanes() ? solutions.size() : 1;
      for (std::size_t first = 0; first < solutions.size(); first += count) {
        const auto some = std::span(solutions).subspan(first, count);
        for (const std::int32_t k : candidates_) {
          const auto uses = [&](const Solution* own) { return penalty_.blocks[k].length(own->beta) > 0; };
          if (std::ranges::any_of(some, uses)) set_->add(k);
        }
        set_->resume(some);
        settle({some.begin(), some.end()});
      }
    }
  }

  Point report(const Solution& solution) const {
    const double violation = penalty_.violation(solution.beta, solution.gradient, solution.lambda);
    const bool finite = std::isfinite(solution.loss) && solution.gradient.allFinite();
    Point point{solution.lambda,
                {},
                {},
                0,
                deviance(solution),
                finite ? violation / unit_at(solution.lambda) : kInfinity};
    if (penalty_.intercept) point.intercept = objective_.loss().origin() + solution.beta[0];
    for_each_coefficient(solution, [&](std::int32_t col, double beta) {
      point.columns.push_back(col);
      point.coef.push_back(beta / x_.scales[col]);
      if (penalty_.intercept) point.intercept -= point.coef.back() * x_.mean(col);
    });
    return point;
  }

  // Calls work(col, beta) for each column in use, with a duplicate's share of its set's coefficient.
  template <class Work>
  void for_each_coefficient(const Solution& solution, const Work& work) const {
    for (Index j = penalty_.intercept; j < penalty_.size(); ++j) {
      if (solution.beta[j] == 0) continue;
      const double share = solution.beta[j] / shares(columns_[j]);
      work(columns_[j], share);
      for (const auto [col, negated] : sharers(columns_[j])) work(col, negated ? -share : share);
    }
  }

  // Of all the rows. On those without weight, a column does not stand for its duplicates.
  const double* predictors(const Solution& solution) {
    if (sharers_.empty()) return solution.rows->eta.data();
    std::vector<std::int32_t> columns;
    std::vector<double> coef;
    const auto add = [&](std::int32_t col, double beta) {
      columns.push_back(col);
      coef.push_back(beta);
    };
    if (penalty_.intercept) add(columns_[0], solution.beta[0]);
    for_each_coefficient(solution, add);
    eta_.resize(x_.rows());
    x_.multiply(columns, Vector::Map(coef.data(), std::ssize(coef)), std::array{eta_.data()});
    return eta_.data();
  }

  // Whether the deviance is nearly all explained, or has stopped falling.
  bool is_finished(const Path& path) const {
    const auto& points = path.points;
    if (points.size() < 5) return false;
    const double left = points.back().deviance, gain = points[points.size() - 2].deviance - left;
    return left < (penalty_.intercept ? 1e-3 : 1e-2) * path.null_deviance ||
           gain < 1e-5 * (points.front().deviance - left);
  }

  const Options& options_;
  Standardised x_;
  Objective objective_;
  Penalty penalty_;
  std::vector<std::int32_t> columns_;  // of the penalty's coefficients
  std::unordered_map<std::int32_t, std::vector<Duplicate>> sharers_;
  std::unique_ptr<WorkingSet> set_;
  std::vector<std::int32_t> candidates_;
  std::vector<bool> is_candidate_;
  std::vector<Objective::Rows> rows_;
  Vector eta_;
  double largest_unit_ = 0, gradient_size_ = 0;
};

}  // namespace

Path solve_path(const Columns& x, const LossModel& model, const Sample& sample, const Options& options,
                const Observer& observe, Team& team) {
  return PathSolver(x, model, sample, options, team).run(observe);
}

}  // namespace raphson::path
