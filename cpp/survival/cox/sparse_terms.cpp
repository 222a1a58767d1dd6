#include "survival/cox/sparse_terms.hpp"

#include <ranges>

namespace raphson::cox {
namespace {

// A step, or a run of tied events. Its terms keep a fraction f of its own risk: see tie.hpp.
//
// Q counts only the terms in the same stretch of steps. Each stretch adds the square of the s that it starts
// with, so chunks are independent. And where rows leave, the large q of a small set does not multiply the
// rounding of a much larger one.
struct Group {
  Range steps;
  const Tie* tie;  // null for a single step
  bool restarts;
  double earlier;      // Q for one of its steps and an earlier one
  double own;          // Q for two of its steps
  double opening = 0;  // the sum of q over the stretch, if it starts one
};

// Calls work(f, S) for each of a group's terms.
template <class Work>
void for_each_term(const Data& data, const RunningSums& sums, Index index, const Group& group,
                   const Work& work) {
  const Index step = group.steps.begin;
  if (data.sets.terms[step] == 0) return;
  if (group.tie == nullptr) return work(1.0, sums.totals(index)[step] + sums.risks(index)[step]);
  for (Index k = 0; k < group.steps.size(); ++k) work(group.tie->kept(k), group.tie->total(k));
}

// Those of a chunk, from the last to the first.
void find_groups(const Data& data, const RunningSums& sums, Index index, const double* factors,
                 std::vector<Group>& groups) {
  constexpr double kMostShrinkage = 32;
  const double *totals = sums.totals(index), *risks = sums.risks(index);
  double later = 0, least = kInfinity;  // Q, and the least S, from here to the stretch's end
  const auto close = [&] {
    groups.back().opening = groups.back().restarts ? 0 : later;
    later = 0;
    least = kInfinity;
  };
  const auto add = [&](Range steps, const Tie* tie, bool restarts) {
    if (totals[steps.end - 1] + risks[steps.end - 1] > kMostShrinkage * least && !groups.empty()) close();
    Group& group = groups.emplace_back(Group{steps, tie, restarts, later, later});
    for_each_term(data, sums, index, group, [&](double kept, double total) {
      double q = data.sets.terms[steps.begin] / total / total;
      q = !std::isnormal(q) ? kNaN : factors != nullptr ? q * factors[steps.begin] : q;
      group.earlier += q * kept;
      group.own += q * kept * kept;
      later += q;
      least = std::min(least, total);
    });
    if (restarts) close();
  };
  groups.clear();
  auto tie = sums.chunk(index).ties.end();
  for (const Run& run : data.sets.chunk_runs(index) | std::views::reverse) {
    if (run.tied) add({run.begin, run.end}, &*--tie, run.restarts);
    for (Index i = run.end - 1; i >= run.begin && !run.tied; --i)
      add({i, i + 1}, nullptr, run.restarts && i == run.begin);
  }
  close();
}

// The information of some chunks, as -(half + half').
class SparseInformation {
 public:
  void reset(Index cols) {
    half.setZero(padded(cols), cols);
    gross.setZero(cols);
  }

  void add_chunk(const Data& data, const RunningSums& sums, Index index, std::span<const Group> groups) {
    const SparsePart& x = *data.x.all().sparse;
    const double* risks = sums.risks(index);
    sum_ = sums.chunk(index).start_total * sums.chunk(index).start_mean;
    for (const Group& group : groups | std::views::reverse) {
      if (group.restarts) sum_.setZero();
      for (Index j = 0; group.opening != 0 && j < half.cols(); ++j) add(j, group.opening / 2 * sum_[j], sum_);
      const auto cells = x.of(group.steps);
      if (group.tie == nullptr) {
        for (const auto [i, col, value] : cells) add(col, risks[i] * group.earlier * value, sum_);
      } else {
        tied_ = group.earlier * sum_;
        for (const auto [i, col, value] : cells) tied_[col] += group.own / 2 * risks[i] * value;
        for (const auto [i, col, value] : cells) add(col, risks[i] * value, tied_);
      }
      for (Index i = group.steps.begin; i < group.steps.end; ++i) {
        const double hazard = sums.cumulative_hazard(index, i), own = group.tie == nullptr ? group.own : 0;
        const double weight = (own * risks[i] - hazard) * risks[i] / 2, size = std::abs(risks[i] * hazard);
        const auto row = x.of({i, i + 1});
        for (const auto& cell : row) {
          for (const auto& other : row) half(other.col, cell.col) += weight * cell.value * other.value;
          gross[cell.col] += size * cell.value * cell.value;
          sum_[cell.col] += risks[i] * cell.value;
        }
      }
    }
  }

  Matrix half;
  Vector gross;  // the diagonal before the subtraction

 private:
  void add(Index col, double factor, const Vector& values) {
    add_multiple(factor, values.data(), values.size(), half.col(col).data());
  }

  Vector sum_, tied_;
};

// With V = I^-1, the gradient of log |I| is that of tr(V I) at a fixed V. That is the sum over the terms of
// w (E / S - N / S^2), where E is the sum of r x'Vx over the set and N = s'Vs. Its slope in a step's eta is
//
//     r (H x'Vx + K - 2 x'B),   where K sums f q (2 N / S - E), and B sums f q V s, over the step's terms.
//
// A pass forwards finds what earlier steps give to these, and one backwards adds the later ones.
class DeterminantSlopes {
 public:
  DeterminantSlopes(const Data& data, const RunningSums& sums, const Matrix& inverse, Team& team)
      : data_(data), sums_(sums), x_(data.x.all()), inverse_(Matrix::Zero(padded(x_.cols), x_.cols)) {
    inverse_.topRows(x_.cols) = inverse;
    slopes.reset(data.sets.steps);
    std::vector<std::vector<Group>> groups(data.sets.chunks());
    sum_ = image_ = Vector::Zero(inverse_.rows());
    for (Index index = 0; index < data.sets.chunks(); ++index) {
      team.poll();
      find_groups(data, sums, index, nullptr, groups[index]);
      for (const Group& group : groups[index] | std::views::reverse) forwards(index, group);
    }
    image_.setZero();
    for (Index index = data.sets.chunks() - 1; index >= 0; --index) {
      team.poll();
      for (const Group& group : groups[index]) backwards(index, group);
    }
  }

  Buffer<double> slopes;

 private:
  template <class Work>
  void for_each_cell(Index step, const Work& work) const {
    for (Index j = 0; j < x_.stride; ++j) work(x_.sparse->dense_columns[j], x_.row(step)[j]);
    for (const auto& cell : x_.sparse->of({step, step + 1})) work(cell.col, cell.value);
  }
  double dot(Index step, const double* values) const {
    double sum = 0;
    for_each_cell(step, [&](Index col, double value) { sum += value * values[col]; });
    return sum;
  }
  void add_image(Index step, double factor) {
    for_each_cell(step, [&](Index col, double value) {
      add_multiple(factor * value, inverse_.col(col).data(), image_.size(), image_.data());
    });
  }

  void forwards(Index index, const Group& group) {
    const auto [begin, end] = group.steps;
    const double* risks = sums_.risks(index);
    if (group.restarts) {
      sum_ = image_.setZero();
      squares_ = 0;
    }
    if (group.opening != 0) openings_.emplace_back(group.opening * image_);
    // N is a quadratic in f, and E is linear.
    const double norm = data_.sets.terms[begin] > 0 ? sum_.dot(image_) : 0;
    double linear = 0, quadratic = 0, squares = 0;
    for (Index i = begin; i < end; ++i) slopes[i] = dot(i, image_.data());
    for (Index i = begin; i < end; ++i) {
      add_image(i, risks[i]);
      for_each_cell(i, [&](Index col, double value) { sum_[col] += risks[i] * value; });
    }
    for (Index i = begin; i < end; ++i) {
      const double earlier = slopes[i], own = dot(i, image_.data()) - earlier;
      double square = 0;
      for_each_cell(i, [&](Index col, double value) { square += value * dot(i, inverse_.col(col).data()); });
      linear += 2 * risks[i] * earlier;
      quadratic += risks[i] * own;
      squares += risks[i] * square;
      slopes[i] =
          sums_.cumulative_hazard(index, i) * square - 2 * (group.earlier * earlier + group.own * own);
    }
    double whole = 0, on_itself = 0;
    for_each_term(data_, sums_, index, group, [&](double kept, double total) {
      const double twice_norm = 2 * (norm + kept * (linear + kept * quadratic));
      const double term =
          data_.sets.terms[begin] / total / total * (twice_norm / total - squares_ - kept * squares);
      whole += term;
      on_itself += kept * term;
    });
    for (Index i = begin; i < end; ++i) slopes[i] += on_itself;
    terms_.push_back(whole);
    squares_ += squares;
  }

  void backwards(Index index, const Group& group) {
    const auto [begin, end] = group.steps;
    const double* risks = sums_.risks(index);
    for (Index i = begin; i < end; ++i)
      slopes[i] = risks[i] * (slopes[i] + later_ - 2 * dot(i, image_.data()));
    for (Index i = begin; i < end; ++i) add_image(i, risks[i] * group.earlier);
    later_ += terms_.back();
    terms_.pop_back();
    if (group.opening != 0) {
      image_ += openings_.back();
      openings_.pop_back();
    }
    if (group.restarts) {
      image_.setZero();
      later_ = 0;
    }
  }

  const Data& data_;
  const RunningSums& sums_;
  RowBlock x_;
  Matrix inverse_;
  Vector sum_, image_;  // s; and forwards V s, backwards the later steps' part of B
  double squares_ = 0;  // E
  double later_ = 0;    // the later groups' part of K

  std::vector<double> terms_;
  std::vector<Vector> openings_;
};

}  // namespace

Vector sparse_score(const Data& data, const RunningSums& sums, Team& team) {
  Matrix parts =
      Matrix::Zero(data.x.cols() + 8, data.sets.chunks());  // apart, so that workers share no cache line
  team.for_each(data.sets.chunks(), [&](Index index, int /*worker*/) {
    double* score = parts.col(index).data();
    for_each_block(data.sets.chunk_steps(index), [&](Range block) {
      double residuals[kBlockRows];
      for (Index i = block.begin; i < block.end; i += Pack::kSize) {
        const Pack expected = Pack::load(sums.risks(index) + i) * sums.cumulative_hazards(index, i);
        (events_at(data.sets, i) - expected).store(residuals + i - block.begin);
      }
      for (const auto [i, col, value] : data.x.block(block).cells())
        score[col] += value * residuals[i - block.begin];
    });
  });
  return parts.topRows(data.x.cols()).rowwise().sum();
}

bool sparse_information(const Data& data, const RunningSums& sums, const double* factors, Point& point,
                        Team& team) {
  constexpr double kLeastNet = 1e-5;  // of the gross
  const Index cols = data.x.cols(), chunks = data.sets.chunks();
  const Chunks tasks(chunks, 1, data.sets.steps / data.x.shortest_chunk());
  std::vector<SparseInformation> parts(tasks.count());
  std::vector<std::vector<Group>> groups(team.size());
  team.for_each(tasks.count(), [&](Index task, int worker) {
    parts[task].reset(cols);
    for (auto [index, end] = tasks[task]; index < end; ++index) {
      team.poll(worker);
      find_groups(data, sums, index, factors, groups[worker]);
      parts[task].add_chunk(data, sums, index, groups[worker]);
    }
  });
  for (const SparseInformation& part : parts | std::views::drop(1)) {
    parts[0].half += part.half;
    parts[0].gross += part.gross;
  }
  const auto half = parts[0].half.topRows(cols);
  point.hessian = -(half + half.transpose());
  const auto gross = parts[0].gross.array();
  const auto cancelled =
      gross > 0 && point.hessian.diagonal().array() < kLeastNet * gross && point.x.array() != 0;
  return std::isfinite(point.hessian.sum()) && !cancelled.any();
}

Vector sparse_log_information_gradient(const Data& data, const RunningSums& sums, const Matrix& inverse,
                                       Team& team) {
  const DeterminantSlopes found(data, sums, inverse, team);
  Vector gradient = Vector::Zero(padded(data.x.cols()));
  for_each_block({0, data.sets.steps}, [&](Range block) {
    add_weighted_rows(data.x.block(block), &found.slopes[block.begin], gradient.data());
  });
  return gradient.head(data.x.cols());
}

}  // namespace raphson::cox
