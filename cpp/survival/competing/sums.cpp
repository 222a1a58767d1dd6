#include "survival/competing/sums.hpp"

#include <ranges>

#include "survival/steps.hpp"

namespace raphson::competing {
namespace {

// Adds the late rows' r x to the sums at their indices.
void add_late_rows(const Data& data, const Vector& risks, const RowBlock& x, double* sums, Index stride) {
  const Data::Late& late = data.late;
  if (late.rows.empty()) return;
  RowMatrix values(late.rows.size(), x.cols), covered(data.size(), x.cols);
  for (Index i = 0; i < values.rows(); ++i)
    values.row(i) = risks[late.rows[i]] * Eigen::RowVectorXd::Map(x.row(late.rows[i]), x.cols);
  covering_sums(late.firsts, late.ends.data(), values.data(), x.cols, data.size(), covered.data());
  RowMatrix::Map(sums, data.size(), stride).leftCols(x.cols) += covered;
}

// How far a row's linear predictor was lowered.
struct Lowered {
  Index row;
  double by;
};

// Keeps the risks of outliers from overflowing. Across a gap this wide the lower rows are lost in rounding,
// so narrowing a wider one changes no row's share of any risk set.
void narrow_gaps(Vector& eta, Range rows, std::vector<Lowered>& lowered) {
  constexpr double kHigh = 200, kGap = 60;
  if (rows.size() == 0 || !(eta.segment(rows.begin, rows.size()).maxCoeff() > kHigh)) return;
  std::vector<Index> high;
  double below = 0;
  for (Index i = rows.begin; i < rows.end; ++i) {
    if (eta[i] > kHigh) high.push_back(i);
    if (eta[i] <= kHigh) below = std::max(below, eta[i]);
  }
  std::ranges::sort(high, {}, [&](Index i) { return eta[i]; });
  double level = below;
  for (const Index i : high) {
    level += std::min(eta[i] - below, kGap);
    below = std::exchange(eta[i], level);
    lowered.push_back({i, below - level});
  }
}

constexpr double kOne = 1;
RowBlock ones(Index rows) { return {&kOne, rows, 1, 0}; }

}  // namespace

SumTree::SumTree(const RowBlock& values, const double* factors)
    : count_(values.rows), cols_(values.cols), nodes_(2 * count_ * cols_) {
  for (Index k = 2 * count_ - 1; k > 0; --k) {
    for (Index j = 0; j < cols_; ++j) {
      nodes_[k * cols_ + j] = k >= count_ ? factors[k - count_] * values.row(k - count_)[j]
                                          : nodes_[2 * k * cols_ + j] + nodes_[(2 * k + 1) * cols_ + j];
    }
  }
}

void SumTree::add(Index first, Index end, double factor, double* out) const {
  const auto take = [&](Index k) {
    for (Index j = 0; j < cols_; ++j) out[j] += factor * nodes_[k * cols_ + j];
  };
  for (Index low = first + count_, high = end + count_; low < high; low /= 2, high /= 2) {
    if (low % 2 == 1) take(low++);
    if (high % 2 == 1) take(--high);
  }
}

double Risks::find(const Data& data, const double* eta, const double* factors) {
  risks = Vector::Map(eta, data.active);
  if (!data.offsets.empty()) risks += Vector::Map(data.offsets.data(), data.active);
  shifts.clear();
  std::vector<Lowered> lowered;
  for (const Data::Stratum& stratum : data.strata) {
    shifts.push_back(stratum.rows.size() > 0 ? risks[stratum.anchor] : 0);
    risks.segment(stratum.rows.begin, stratum.rows.size()).array() -= shifts.back();
    narrow_gaps(risks, stratum.rows, lowered);
  }
  observed = Vector::Map(data.event_weights.data(), data.active);
  counts = Vector::Map(data.counts.data(), data.size());
  if (factors != nullptr) {
    for (Index i = 0; i < data.active; ++i) observed[i] *= observed[i] > 0 ? factors[data.ends[i] - 1] : 0;
    counts.array() *= Vector::Map(factors, data.size()).array();
  }
  double events = observed.dot(risks);
  risks = risks.array().exp() * Vector::Map(data.weights.data(), data.active).array();
  add_up_rows(data, risks, totals);
  hazards = counts.cwiseQuotient(totals);
  add_up_times(data, hazards, expected);
  for (const auto& [row, by] : lowered) {
    // A row that swamps its risk set is expected to have its event, but for rounding that `by` would magnify.
    const double excess = observed[row] - expected[row];
    if (std::abs(excess) > 8 * kEpsilon * observed[row]) events += by * excess;
  }
  return events - (counts.array() * totals.array().log()).sum();
}

// These two go by rows and then by times, as a loop over each time's rows would be a mispredicted branch.

void Risks::add_up_rows(const Data& data, const Vector& values, Vector& out) {
  const Index size = data.size();
  out.resize(size);
  sums_.setZero(size + 1);
  for (Index i = 0; i < data.active; ++i) sums_[data.slots[i]] += values[i];
  for (const Data::Stratum& stratum : data.strata) {
    double total = 0;
    for (Index k = stratum.times.end - 1; k >= stratum.times.begin; --k) out[k] = total += sums_[k];
  }
  add_late_rows(data, values, ones(data.active), out.data(), 1);
  for (const Data::Layer& layer : data.layers) {
    sums_.setZero();
    for (const Data::Tail& tail : layer.tails) sums_[tail.first] += tail.weight * values[tail.row];
    double total = 0;
    for (Index k = 0; k < size; ++k) out[k] += total = total * layer.decays[k] + sums_[k];
  }
}

void Risks::add_up_times(const Data& data, const Vector& values, Vector& out) {
  out.resize(data.active);
  sums_[data.size()] = 0;
  for (const Data::Stratum& stratum : data.strata) {
    double total = 0;
    for (Index k = stratum.times.begin; k < stratum.times.end; ++k) sums_[k] = total += values[k];
  }
  for (Index i = 0; i < data.active; ++i) out[i] = risks[i] * sums_[data.slots[i]];
  if (const Data::Late& late = data.late; !late.rows.empty()) {
    const SumTree ranges(ones(data.size()), values.data());
    for (std::size_t j = 0; j < late.rows.size(); ++j)
      ranges.add(late.firsts[j], late.ends[j], risks[late.rows[j]], &out[late.rows[j]]);
  }
  for (const Data::Layer& layer : data.layers) {
    double later = 0;
    for (Index k = data.size() - 1; k >= 0; --k) later = layer.decays[k] * (sums_[k] = later + values[k]);
    for (const Data::Tail& tail : layer.tails)
      out[tail.row] += risks[tail.row] * tail.weight * sums_[tail.first];
  }
}

void Risks::find_means(const Data& data, const RowBlock& x, Buffer<double>& means) const {
  const Index stride = padded(x.cols);
  means.reset(data.size() * stride);
  Vector sum(stride);
  Index i = data.active - 1;
  for (const Data::Stratum& stratum : data.strata | std::views::reverse) {
    sum.setZero();
    for (Index k = stratum.times.end - 1; k >= stratum.times.begin; --k) {
      for (; i >= 0 && data.ends[i] > k; --i) {
        prefetch_row(x, std::max<Index>(i - 32, 0));
        if (data.slots[i] == k) combine(sum.data(), risks[i], x.row(i), 1, sum.data(), stride);
      }
      combine(&means[k * stride], data.late.rows.empty() ? 1 / totals[k] : 1, sum.data(), 0, sum.data(),
              stride);
    }
  }
  if (!data.late.rows.empty()) {
    add_late_rows(data, risks, x, means.data(), stride);
    RowMatrix::Map(means.data(), data.size(), stride).array().colwise() /= totals.array();
  }
  for (const Data::Layer& layer : data.layers) {
    for_each_tail_sum(layer, risks, x, [&](Index k, double /*total*/, const double* tails) {
      combine(&means[k * stride], 1 / totals[k], tails, 1, &means[k * stride], stride);
    });
  }
}

}  // namespace raphson::competing
