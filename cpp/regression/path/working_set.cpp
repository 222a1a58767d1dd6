#include "regression/path/working_set.hpp"

#include "regression/path/secant.hpp"

namespace raphson::path {
namespace {

constexpr int kMostIterations = 1000, kMostFailures = 40;
constexpr int kUsualIterations = 3;  // at one lambda, with a new Hessian
constexpr double kLargestHessian = 5000;
// The violation that a step's model may keep, as a part of that at its start.
constexpr double kForcing = 0.05;

Task next_task(Lane& lane) {
  lane.trial = lane.beta;
  return {&lane, &lane.beta, &lane.gradient, std::max(kForcing * lane.violation, lane.tolerance / 4)};
}

}  // namespace

WorkingSet::WorkingSet(Objective& objective, const Penalty& all, Positions columns)
    : objective_(objective), all_(all), all_columns_(columns), contained_(all.blocks.size()) {
  penalty_.intercept = all.intercept;
  // Each column of the Hessian is a pass over all the rows, which is dear beside a pass over a sparse X.
  const Index rows = objective.x.rows();
  const bool dense = 4 * objective.x.cells(columns) >= rows * (std::ssize(columns) - 1);
  allowance_ = static_cast<double>(dense ? 2048 : 8 + 1'000'000 / rows);
  allowance_ = std::min(allowance_, 2 * static_cast<double>(rows) + 64);
}

void WorkingSet::add(Index block) {
  if (contained_[block]) return;
  contained_[block] = true;
  Block own = all_.blocks[block];
  for (std::int32_t j = own.first; j < own.first + own.size; ++j) {
    coefficients_.push_back(j);
    columns_.push_back(all_columns_[j]);
  }
  own.first = static_cast<std::int32_t>(penalty_.size());
  penalty_.blocks.push_back(own);
}

bool WorkingSet::suits_lanes() const {
  const bool tall = objective_.x.rows() >= 4 * penalty_.size();
  return (tall || (static_cast<double>(penalty_.size()) > kLargestHessian && !dual_.suits())) &&
         objective_.x.cells(columns_) + 8 * objective_.x.rows() > 400'000;
}

// In evaluations, which are slower for each cell when they come one at a time.
double WorkingSet::hessian_cost() const {
  return static_cast<double>(penalty_.size()) / (suits_lanes() ? 4 : 50);
}

// The secant steps at one lambda that cost as much as Newton's would, whose factor may be larger than X.
int WorkingSet::patience() const {
  const Index size = penalty_.size(), steps = size * (size / 100 + 10) / (2 * objective_.x.rows() + 150);
  return static_cast<int>(std::clamp<Index>(steps, Index{4} * kUsualIterations, kMostIterations / 2));
}

bool WorkingSet::is_stale() const { return !uses_newton_ || extra_ > hessian_cost(); }

void WorkingSet::clear() {
  std::fill(contained_.begin(), contained_.end(), false);
  penalty_.blocks.clear();
  coefficients_.clear();
  columns_.clear();
  newton_.clear();
}

Lane WorkingSet::start(const Solution& solution, const Solution& from) const {
  Lane lane;
  lane.lambda = solution.lambda;
  lane.tolerance = solution.tolerance;
  lane.trial = lane.beta = gather(from.beta);
  lane.gradient = gather(from.gradient);
  lane.loss = from.loss;
  lane.violation = penalty_.violation(lane.beta, lane.gradient, lane.lambda);
  return lane;
}

// Chooses the kind of step, and completes any Hessian. A new one is taken at `near`.
void WorkingSet::prepare(std::span<Lane> lanes, const Vector& near) {
  const Index size = penalty_.size();
  const bool newton = static_cast<double>(size) <= std::min(allowance_, kLargestHessian) && !dual_.suits();
  if (newton != uses_newton_ || (newton && newton_.size() == 0)) {
    for (Lane& lane : lanes) lane.memory.clear();
    newton_.clear();
    extra_ = 0;
    if (newton) objective_.set_hessian(columns_, near);
  }
  if (newton && !uses_newton_) allowance_ *= 1.5;  // room to grow
  uses_newton_ = newton;
  if (!newton || newton_.size() == size) return;
  newton_.reserve(size, std::min(size + size / 2, all_.size()));
  const Index panel = std::clamp<Index>(size / 64 * 4, 4, 24);
  while (newton_.size() < size) {
    const Index count = std::min(panel, size - newton_.size());
    newton_.append(objective_.hessian(Positions(columns_).first(newton_.size() + count), count));
  }
}

void WorkingSet::propose(std::span<const Task> tasks) {
  if (uses_newton_) return newton_.propose(tasks, objective_.team);
  objective_.team.for_each(std::ssize(tasks),
                           [&](Index k, int /*worker*/) { propose_secant(penalty_, tasks[k], curvature_); });
}

// Replaces the trial of a lane that starts from the solution at `lambda`, if the rows' space suits.
void WorkingSet::improve(Lane& lane, double lambda, const Solution& solution) {
  if (lane.lambda > 0 && lambda > 0 && dual_.suits())
    evaluations += dual_.propose(lane, lambda, *solution.rows);
}

void WorkingSet::solve(std::span<Solution* const> solutions, const Solution& last, const Solution& before) {
  const Vector step = gather(last.beta) - gather(before.beta);
  const Vector change = gather(last.gradient) - gather(before.gradient);
  std::vector<Lane> lanes;
  std::vector<Vector> anchors, gradients;
  for (const Solution* solution : solutions) {
    Lane& lane = lanes.emplace_back(start(*solution, last));
    const double ahead = reach(lane.lambda, last, before);
    lane.trial = anchors.emplace_back(lane.beta + ahead * step);
    gradients.emplace_back(lane.gradient + ahead * change);
    keep_signs(penalty_, lane.beta, lane.trial);
  }
  prepare(lanes, anchors[lanes.size() / 2]);
  std::vector<Task> tasks;
  for (std::size_t k = 0; k < lanes.size(); ++k) {
    if (!uses_newton_) remember_secant(lanes[k], step, change);
    const double tolerance = std::max(kForcing * lanes[k].violation / 4, lanes[k].tolerance / 4);
    tasks.push_back({&lanes[k], &anchors[k], &gradients[k], tolerance});
  }
  propose(tasks);
  improve(lanes[0], last.lambda, *solutions[0]);
  iterate(lanes, solutions);
}

void WorkingSet::resume(std::span<Solution* const> solutions) {
  std::vector<Lane> lanes;
  for (const Solution* solution : solutions) lanes.push_back(start(*solution, *solution));
  prepare(lanes, lanes[lanes.size() / 2].beta);
  std::vector<Task> tasks;
  tasks.reserve(lanes.size());
  for (Lane& lane : lanes) tasks.push_back(next_task(lane));
  propose(tasks);
  improve(lanes[0], lanes[0].lambda, *solutions[0]);
  iterate(lanes, solutions);
}

// Takes the trial if it is lower or is a solution, and returns whether the lane needs a new direction.
bool WorkingSet::judge(Lane& lane, double loss, Vector gradient) {
  const bool finite = std::isfinite(loss) && gradient.allFinite();
  const Vector step = lane.trial - lane.beta;
  const double penalty = penalty_.value(lane.beta, lane.lambda);
  const double added = penalty_.value(lane.trial, lane.lambda) - penalty;
  double rise = loss - lane.loss;
  // Where the values differ by little more than rounding, the slopes tell the difference better.
  if (std::abs(rise + added) < 1e-11 * std::abs(loss)) rise = step.dot(gradient + lane.gradient) / 2;
  rise += added;
  if (finite && !uses_newton_) remember_secant(lane, step, gradient - lane.gradient);
  const double violation = penalty_.violation(lane.trial, gradient, lane.lambda);
  if (finite && (rise <= 1e-14 * penalty || violation <= lane.tolerance)) {
    if (const double bend = step.dot(gradient - lane.gradient); bend > 0)
      curvature_ = bend / step.squaredNorm();
    lane.beta = lane.trial;
    lane.gradient = std::move(gradient);
    lane.loss = loss;
    lane.violation = violation;
    lane.failures = step.isZero(0) ? lane.failures + kMostFailures / 2 : 0;
    return true;
  }
  ++lane.failures;
  if (lane.bold) return true;
  const double slope = lane.gradient.dot(step) + added, fraction = slope / (2 * (slope - rise));
  lane.trial = lane.beta + (finite && fraction > 0.1 ? std::min(fraction, 0.5) : 0.1) * step;
  return false;
}

void WorkingSet::iterate(std::span<Lane> lanes, std::span<Solution* const> solutions) {
  std::vector<std::size_t> open(lanes.size());
  std::iota(open.begin(), open.end(), 0);
  double spent = 0;
  for (int iteration = 1; !open.empty(); ++iteration) {
    const Index count = std::ssize(open);
    Matrix trials(penalty_.size(), count);
    std::vector<Objective::Rows*> rows;
    for (Index k = 0; k < count; ++k) {
      trials.col(k) = lanes[open[k]].trial;
      rows.push_back(solutions[open[k]]->rows);
    }
    const Vector losses = objective_.evaluate(columns_, trials, rows);
    const Matrix gradients = objective_.gradients(columns_, rows);
    evaluations += count;
    if (iteration > kUsualIterations) {
      spent += static_cast<double>(count);
      extra_ += static_cast<double>(count);
      if (!uses_newton_ && iteration > patience()) allowance_ += static_cast<double>(count);
    }

    std::vector<std::size_t> still_open;
    std::vector<Task> tasks;
    for (Index k = 0; k < count; ++k) {
      Lane& lane = lanes[open[k]];
      Solution& solution = *solutions[open[k]];
      const bool turns = judge(lane, losses[k], gradients.col(k));
      const bool solved = lane.violation <= lane.tolerance && lane.beta == trials.col(k);
      if (!solved && lane.failures < kMostFailures && iteration < kMostIterations) {
        still_open.push_back(open[k]);
        if (turns) tasks.push_back(next_task(lane));
        continue;
      }
      if (!solved) objective_.evaluate(columns_, lane.beta, std::array{solution.rows});
      solution.stalled = !solved;
      solution.beta(coefficients_) = lane.beta;
      solution.gradient(coefficients_) = lane.gradient;
      solution.loss = lane.loss;
    }
    open = std::move(still_open);
    if (tasks.empty()) continue;
    if (uses_newton_ && spent > hessian_cost()) {
      newton_.clear();
      spent = 0;
    }
    prepare(lanes, tasks[tasks.size() / 2].lane->beta);
    propose(tasks);
  }
}

}  // namespace raphson::path
