#include "survival/cox/tree.hpp"

#include <array>
#include <ranges>

#include "linalg/gram.hpp"
#include "survival/cox/intervals.hpp"
#include "survival/cox/tie.hpp"

namespace raphson::cox {
namespace {

// A set's total risk, exp(shift) total, and its mean.
struct Set {
  double shift = -kInfinity, total = 0;
  Vector mean;
};

struct Join {
  Index step;
  double old_fraction, new_fraction;
  double expected = 0;  // G for the set just after the join
};

// The events expected among a set's rows, and the sum of their risk sets' means with the same weights.
struct Flow {
  double expected = 0;
  Vector means;
};

// What a walk does beside the likelihood and its derivatives.
struct Extras {
  Buffer<double>* scores = nullptr;   // a zero row for each step, which gets its score residual
  const RiskSetSink* sink = nullptr;  // gets each risk set
  const double* factors = nullptr;  // how many times each step's event time counts in scores and information
};

// What every walk at one point reads.
struct Forest {
  Forest(const Data& data, const Vector& beta) : data(data), intervals(data.sets), etas(data.sets.steps) {
    const RiskSets& sets = data.sets;
    for (Index i = 0; i < sets.steps; ++i)
      etas[i] = data.x.row(i).dot(beta) + (sets.offsets.empty() ? 0 : sets.offsets[i]);
  }

  Range all_times() const { return {0, std::ssize(intervals.times)}; }

  const Data& data;
  Intervals intervals;
  std::vector<double> etas;
};

// The terms of some of the event times. Its vectors are padded.
class Tree {
 public:
  Tree(const Forest& forest, Range times, Team& team, int worker, Extras extras)
      : data_(forest.data),
        intervals_(forest.intervals),
        etas_(forest.etas),
        cols_(data_.x.cols()),
        stride_(padded(cols_)),
        team_(team),
        worker_(worker),
        extras_(extras),
        deviation_(stride_),
        score_(Vector::Zero(stride_)) {
    information_.reset(cols_);
    queued_.assign(kBlockRows * stride_, 0.0);
    path_.resize(std::bit_width(intervals_.times.size()) + 2);
    path_[0].set.mean.setZero(stride_);
    pick(
        intervals_.of_steps, [=](const Interval& interval) { return interval.meets(times); },
        path_[0].intervals);
    visit(1, times, path_[0].intervals);
    flush();
  }

  void write(Point& point) const {
    point.value = -loglik_;
    point.gradient = -score_.head(cols_);
    point.hessian.resize(cols_, cols_);
    information_.write(point.hessian);
  }

 private:
  // The state of the node being visited at one depth.
  struct Node {
    Set set;
    Flow flow;
    std::vector<Join> joins;
    std::vector<Interval> intervals;  // for a child
  };

  Eigen::Map<const Vector> row(Index step) const { return {data_.x.row(step).data(), stride_}; }

  // Moves `mean` by a join, and writes the row's deviation from where it was.
  void move(const Join& joined, double* mean, double* deviation) const {
    const double* x = row(joined.step).data();
    const Pack old_fraction = joined.old_fraction, new_fraction = joined.new_fraction;
    for (Index j = 0, end = stride_; j < end; j += Pack::kSize) {
      const Pack value = Pack::load(x + j), before = Pack::load(mean + j);
      (value - before).store(deviation + j);
      fma(old_fraction, before, new_fraction * value).store(mean + j);
    }
  }

  // `intervals` are the rows that no ancestor has added. Leaves the flow into the parent's set in this
  // depth's node.
  void visit(std::size_t depth, Range times, std::span<const Interval> intervals) {
    Node& node = path_[depth];
    const Set& parent = path_[depth - 1].set;
    node.set = parent;
    node.joins.clear();
    pick(intervals, [=](const Interval& interval) { return interval.spans(times); }, node.intervals);
    for (const Interval& interval : node.intervals) node.joins.push_back(join(node.set, interval.step));

    node.flow.expected = 0;
    node.flow.means.setZero(stride_);
    if (times.size() == 1) {
      add_events(node.set, intervals_.times[times.begin], node.flow);
    } else {
      for (const Range half : halves(times)) {
        pass_down(intervals, times, half, node.intervals);
        visit(depth + 1, half, node.intervals);
        node.flow.expected += path_[depth + 1].flow.expected;
        node.flow.means += path_[depth + 1].flow.means;
      }
    }
    distribute(node.joins, parent, node.flow);
  }

  // It leaves the row's deviation from the old mean in deviation_.
  Join join(Set& set, Index step) {
    double risk = data_.sets.weight(step);
    if (etas_[step] > set.shift) {
      set.total *= std::exp(set.shift - etas_[step]);
      set.shift = etas_[step];
    } else {
      risk *= std::exp(etas_[step] - set.shift);
    }
    const double total = set.total + risk;
    const Join joined{step, set.total / total, risk / total};
    set.total = total;
    move(joined, set.mean.data(), deviation_.data());
    return joined;
  }

  // Adds the terms of one event time, given the set of the others at risk, and finds the flow into that set.
  void add_events(const Set& others, Range events, Flow& flow) {
    const RiskSets& sets = data_.sets;
    Set& all = leaf_set_ = others;
    leaf_joins_.clear();
    double others_fraction = 1, waiting = 0;
    for (Index i = events.begin; i < events.end; ++i) {
      const Join joined = leaf_joins_.emplace_back(join(all, i));
      score_ += (sets.weight(i) * joined.old_fraction - waiting * joined.new_fraction) * deviation_;
      waiting += sets.weight(i);
      others_fraction *= joined.old_fraction;
    }

    if (extras_.sink != nullptr) {
      (*extras_.sink)(
          0, {events, all.shift + std::log(all.total), others_fraction, all.mean.data(), others.mean.data()});
    }

    // An untied event is a tie of one. Totals are in units of the whole set's.
    const double weight = sets.terms[events.begin];
    Tie tie(data_.ties, events.size(), others_fraction, 1);
    terms_.resize(events.size());
    tie.write_totals(terms_.data());
    for (Index i = events.begin; i < events.end; ++i) {
      double& term = terms_[i - events.begin];
      loglik_ += sets.weight(i) * (etas_[i] - all.shift) - weight * std::log(term * all.total);
      term = weight / term;
    }
    tie.sum_hazards(terms_.data(), weight);
    const double factor = extras_.factors != nullptr ? extras_.factors[events.begin] : 1;
    tie.scale(factor);
    gap_ = all.mean - others.mean;
    score_ += tie.pull() * gap_;
    if (tie.spread != 0) std::ranges::copy(gap_, add_square(tie.spread));
    for (Index i = events.begin; extras_.scores != nullptr && i < events.end; ++i) {
      residual(i) +=
          sets.weight(i) * (factor * (row(i) - all.mean) + tie.pull() / waiting * gap_).head(cols_);
    }

    flow.expected = tie.hazard_with;
    flow.means = tie.hazard_with * all.mean - tie.spread * gap_;
    distribute(leaf_joins_, others, flow);
    flow.expected += tie.pull();
    flow.means += tie.pull() * others.mean + tie.spread * gap_;
  }

  // Takes `flow` back through the joins to the set that they started from, and adds each one's terms.
  void distribute(std::vector<Join>& joins, const Set& start, Flow& flow) {
    for (Join& joined : joins | std::views::reverse) {
      joined.expected = flow.expected;
      if (extras_.scores != nullptr) {
        residual(joined.step) -=
            joined.new_fraction * (flow.expected * row(joined.step) - flow.means).head(cols_);
        flow.means *= joined.old_fraction;
      }
      flow.expected *= joined.old_fraction;
    }
    if (joins.empty()) return;
    mean_ = start.mean;
    for (const Join& joined : joins)
      move(joined, mean_.data(), add_square(joined.new_fraction * joined.old_fraction * joined.expected));
  }

  Eigen::Map<Vector> residual(Index step) { return {extras_.scores->data() + step * cols_, cols_}; }

  // Returns the room for a row whose weighted square is to be added to the information.
  double* add_square(double weight) {
    if (queued_count_ == kBlockRows) flush();
    queued_weights_[queued_count_] = weight;
    return &queued_[queued_count_++ * stride_];
  }

  void flush() {
    team_.poll(worker_);
    information_.add({queued_.data(), queued_count_, cols_, stride_}, queued_weights_.data());
    queued_count_ = 0;
  }

  const Data& data_;
  const Intervals& intervals_;
  const std::vector<double>& etas_;
  Index cols_, stride_;
  Team& team_;
  int worker_;
  Extras extras_;

  std::vector<Node> path_;

  Set leaf_set_;
  std::vector<Join> leaf_joins_;
  std::vector<double> terms_;
  Vector mean_, deviation_, gap_;
  Buffer<double> queued_;
  std::array<double, kBlockRows> queued_weights_{};
  Index queued_count_ = 0;

  double loglik_ = 0;
  Vector score_;
  Gram information_;
};

// Sums the terms of a few trees, each over a part of the event times.
void sum_trees(const Data& data, Point& point, Team& team, Extras extras) {
  const Forest forest(data, point.x);
  const Chunks chunks(forest.all_times().size(), 1024, 8);
  std::vector<Point> parts(chunks.count());
  team.for_each(chunks.count(), [&](Index chunk, int worker) {
    Tree(forest, chunks[chunk], team, worker, extras).write(parts[chunk]);
  });
  point.value = parts[0].value;
  point.gradient = parts[0].gradient;
  point.hessian = parts[0].hessian;
  for (const Point& part : parts | std::views::drop(1)) {
    point.value += part.value;
    point.gradient += part.gradient;
    point.hessian += part.hessian;
  }
}

// Walks one tree over all of the event times, in order.
void walk(const Data& data, const Vector& beta, Team& team, Extras extras) {
  const Forest forest(data, beta);
  const Tree tree(forest, forest.all_times(), team, 0, extras);
}

}  // namespace

void evaluate_on_tree(const Data& data, Point& point, Team& team) { sum_trees(data, point, team, {}); }

void emit_scores_on_tree(const Data& data, const Vector& beta, Team& team, const ScoreSink& sink,
                         const double* factors) {
  const Index cols = data.x.cols();
  Buffer<double> scores;
  scores.assign(data.sets.steps * cols, 0.0);
  walk(data, beta, team, {.scores = &scores, .factors = factors});
  sink(0, {scores.data(), data.sets.steps, cols, cols}, data.sets.order.data());
}

void emit_risk_sets_on_tree(const Data& data, const Vector& beta, Team& team, const RiskSetSink& sink) {
  walk(data, beta, team, {.sink = &sink});
}

Matrix information_on_tree(const Data& data, const Vector& beta, const double* factors, Team& team) {
  Point point;
  point.x = beta;
  sum_trees(data, point, team, {.factors = factors});
  return point.hessian;
}

}  // namespace raphson::cox
