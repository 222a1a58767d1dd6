#include "survival/cox/moments.hpp"

#include <bit>
#include <stdexcept>
#include <string>

#include "survival/cox/intervals.hpp"
#include "survival/scan.hpp"

namespace raphson::cox {
namespace {

// A weighted set of vectors, as a view of one column of numbers. `trace` and `skew` are contracted with V.
class Cumulants {
 public:
  Cumulants(double* column, Index stride) : column_(column), stride_(stride) {}

  static Index size(Index cols) { return Pack::kSize + (2 + cols) * padded(cols); }

  double& log_total() const { return column_[0]; }
  double& trace() const { return column_[1]; }
  double* mean() const { return column_ + Pack::kSize; }
  double* skew() const { return mean() + stride_; }
  double* cov(Index j) const { return mean() + (2 + j) * stride_; }

 private:
  double* column_;
  Index stride_;
};

// The sums over a part of the event times.
class Terms {
 public:
  // `inverse` is V with padded columns, or empty if no third cumulants are wanted.
  Terms(const Data& data, const Vector& beta, const Matrix& inverse, Team& team, int worker)
      : sums(Vector::Zero(Cumulants::size(data.x.cols()))),
        data_(data),
        beta_(beta),
        inverse_(inverse),
        cols_(data.x.cols()),
        stride_(padded(cols_)),
        team_(team),
        worker_(worker),
        work_(Matrix::Zero(stride_, 4)) {}

  // A segment in which no row leaves.
  void add_segment(std::span<const Run> runs) {
    clear(sets_, runs);
    scan(
        data_.sets, runs, Sums(kNothing, [&](Index step) { join(sets_, step); }),
        [&](Range events) { keep_others(sets_, events); }, [&](Range events) { add_terms(sets_, events); });
  }

  void add_all_on_tree() {
    const Intervals tree(data_.sets);
    clear(sets_, data_.sets.runs);
    visit(tree, {0, std::ssize(tree.times)}, tree.of_steps, sets_);
  }

  // The negative log-likelihood's value, gradient and Hessian, and the skews' sum, laid out as Cumulants.
  Vector sums;

 private:
  Cumulants view(double* column) const { return {column, stride_}; }

  // Column k of `sets` stands for the sums of x over all subsets of k rows at risk.
  void clear(Matrix& sets, std::span<const Run> runs) const {
    Index largest = 1;
    for (const Run& run : runs) {
      if (run.tied && data_.ties == Ties::exact) largest = std::max(largest, run.size());
    }
    sets.setZero(sums.size(), largest + 1);
    sets.row(0).tail(largest).setConstant(-kInfinity);
  }

  void visit(const Intervals& tree, Range times, std::span<const Interval> intervals, Matrix sets) {
    for (const Interval& interval : intervals) {
      if (interval.spans(times)) join(sets, interval.step);
    }
    if (times.size() == 1) {
      const Range events = tree.times[times.begin];
      keep_others(sets, events);
      for (Index step = events.begin; step < events.end; ++step) join(sets, step);
      return add_terms(sets, events);
    }
    std::vector<Interval> passed;
    for (const Range half : halves(times)) {
      pass_down(intervals, times, half, passed);
      visit(tree, half, passed, sets);
    }
  }

  double eta(Index step) const {
    return data_.x.row(step).dot(beta_) + (data_.sets.offsets.empty() ? 0 : data_.sets.offsets[step]);
  }

  void join(Matrix& sets, Index step) {
    if (sets.size() > 4096 || step % 256 == 0) team_.poll(worker_);
    const double log_risk = eta(step) + (data_.sets.weights.empty() ? 0 : std::log(data_.sets.weights[step]));
    std::copy_n(data_.x.row(step).data(), cols_, work_.col(kRow).data());
    for (Index k = sets.cols() - 1; k > 0; --k) mix(view(&sets(0, k)), view(&sets(0, k - 1)), log_risk, kRow);
  }

  bool is_efron(Range events) const { return data_.ties == Ties::efron && events.size() > 1; }

  void keep_others(const Matrix& sets, Range events) {
    if (is_efron(events)) others_ = sets.col(1);
  }

  // Adds the terms of one time, whose events have joined.
  void add_terms(const Matrix& sets, Range events) {
    const bool efron = is_efron(events);
    for (Index i = events.begin; i < events.end; ++i) {
      view(sums.data()).log_total() -= data_.sets.weight(i) * eta(i);
      sums.segment(Pack::kSize, cols_) -= data_.sets.weight(i) * data_.x.row(i);
    }
    const double weight = data_.sets.terms[events.begin], count = static_cast<double>(events.size());
    if (data_.ties == Ties::exact) {
      sums += sets.col(events.size());
    } else if (!efron) {
      sums += count * weight * sets.col(1);
    }
    for (Index k = 1; efron && k <= events.size(); ++k) {
      const double kept = static_cast<double>(k) / count;  // of the tied events' risk
      term_ = sets.col(1);
      view(term_.data()).log_total() += std::log(kept);
      mix(view(term_.data()), view(others_.data()), std::log1p(-kept), kZero);
      sums += weight * term_;
    }
  }

  // Mixes into `set` the vectors of `other`, moved by a column of work_ and with their weights times
  // exp(log_factor).
  void mix(Cumulants set, Cumulants other, double log_factor, Index shift) {
    const double log_other = other.log_total() + log_factor;
    if (log_other == -kInfinity) return;
    const double ratio = std::exp(-std::abs(log_other - set.log_total())), larger = 1 / (1 + ratio);
    const double a = log_other > set.log_total() ? larger : ratio * larger;  // the other's weight
    const double b = log_other > set.log_total() ? ratio * larger : larger;
    set.log_total() = std::max(log_other, set.log_total()) + std::log1p(ratio);

    double* gap = work_.col(kGap).data();
    for (Index i = 0; i < stride_; i += Pack::kSize) {
      const Pack mean = Pack::load(set.mean() + i),
                 moved = Pack::load(other.mean() + i) + Pack::load(&work_(i, shift));
      (moved - mean).store(gap + i);
      fma(b, mean, a * moved).store(set.mean() + i);
    }
    if (inverse_.size() > 0) mix_skews(set, other, a, b);
    for (Index j = 0; j < cols_; ++j) {
      const Pack spread = a * b * gap[j];
      for (Index i = 0; i < stride_; i += Pack::kSize) {
        const Pack mixed = fma(b, Pack::load(set.cov(j) + i), a * Pack::load(other.cov(j) + i));
        fma(spread, Pack::load(gap + i), mixed).store(set.cov(j) + i);
      }
    }
  }

  // With d the gap between the means, y = V d and q = d'y, a mixture's skew is the mixed skews plus
  // a b [((b - a) q + difference in trace) d + 2 (difference in covariance) y].
  void mix_skews(Cumulants set, Cumulants other, double a, double b) {
    const double* gap = work_.col(kGap).data();
    double* y = work_.col(kImage).data();
    Pack products = 0.0;
    for (Index i = 0; i < stride_; i += Pack::kSize) {
      Pack image = 0.0;
      for (Index j = 0; j < cols_; ++j) image = fma(gap[j], Pack::load(inverse_.col(j).data() + i), image);
      image.store(y + i);
      products = fma(image, Pack::load(gap + i), products);
    }
    const double q = products.sum(), along = (b - a) * q + other.trace() - set.trace();
    for (Index i = 0; i < stride_; i += Pack::kSize) {
      Pack extra = along * Pack::load(gap + i);
      for (Index j = 0; j < cols_; ++j)
        extra = fma(2 * y[j], Pack::load(other.cov(j) + i) - Pack::load(set.cov(j) + i), extra);
      (b * Pack::load(set.skew() + i) + a * Pack::load(other.skew() + i) + a * b * extra)
          .store(set.skew() + i);
    }
    set.trace() = b * set.trace() + a * other.trace() + a * b * q;
  }

  static constexpr Index kZero = 0, kRow = 1, kGap = 2, kImage = 3;  // the columns of work_

  const Data& data_;
  const Vector& beta_;
  const Matrix& inverse_;
  Index cols_, stride_;
  Team& team_;
  int worker_;
  Matrix work_, sets_;
  Vector others_, term_;
};

Vector sum_terms(const Data& data, const Vector& beta, const Matrix& inverse, Team& team) {
  const Chunks chunks = row_chunks(data.sets.has_exits ? 1 : data.sets.steps, data.x.cols());
  Matrix parts(Cumulants::size(data.x.cols()), chunks.count());
  team.for_each(chunks.count(), [&](Index chunk, int worker) {
    Terms terms(data, beta, inverse, team, worker);
    if (data.sets.has_exits) {
      terms.add_all_on_tree();
    } else {
      for_each_segment(data.sets, chunks[chunk], [&](std::span<const Run> runs) { terms.add_segment(runs); });
    }
    parts.col(chunk) = terms.sums;
  });
  return parts.rowwise().sum();
}

}  // namespace

void check_moments_size(const Data& data, bool firth) {
  const bool exact = data.has_exact_ties();
  if (!exact && !firth) return;
  double mixes = 0;
  Index largest = 1;
  for_each_segment(data.sets, {0, data.sets.steps}, [&](std::span<const Run> runs) {
    Index tie = 1;
    for (const Run& run : runs) tie = std::max(tie, exact && run.tied ? run.size() : 1);
    mixes += static_cast<double>(tie) * (runs.back().end - runs.front().begin);
    largest = std::max(largest, tie);
  });
  const auto steps = static_cast<std::size_t>(data.sets.steps);
  if (data.sets.has_exits) mixes = static_cast<double>(largest * steps * std::bit_width(steps)) / 2;
  const auto squares = static_cast<double>(data.x.cols() * data.x.cols());
  if (mixes * (1 + squares / 200) * (firth ? 3 : 1) <= 1e9) return;
  if (exact) {
    throw std::invalid_argument("ties=\"exact\" would take too long: up to " + std::to_string(largest) +
                                " events share one time. Use ties=\"efron\", or smaller strata");
  }
  throw std::invalid_argument("firth=True would take too long with " + std::to_string(data.rows) +
                              " rows and " + std::to_string(data.x.cols()) + " columns. Use ridge instead");
}

void evaluate_from_moments(const Data& data, Point& point, Team& team) {
  const Index cols = data.x.cols();
  Vector sums = sum_terms(data, point.x, {}, team);
  const Cumulants total(sums.data(), padded(cols));
  point.value = total.log_total();
  point.gradient = Eigen::Map<const Vector>(total.mean(), cols);
  point.hessian = Eigen::Map<const Matrix>(total.cov(0), padded(cols), cols)
                      .topRows(cols)
                      .selfadjointView<Eigen::Lower>();
}

Vector log_information_gradient(const Data& data, const Vector& beta, const Matrix& inverse, Team& team) {
  const Index cols = data.x.cols();
  Matrix padded_inverse = Matrix::Zero(padded(cols), cols);
  padded_inverse.topRows(cols) = inverse;
  Vector sums = sum_terms(data, beta, padded_inverse, team);
  return Eigen::Map<const Vector>(Cumulants(sums.data(), padded(cols)).skew(), cols);
}

}  // namespace raphson::cox
