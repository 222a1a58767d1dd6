#include "survival/cox/time_table.hpp"

#include <cmath>
#include <vector>

#include "survival/cox/tie.hpp"

namespace raphson::cox {
namespace {

// A Gram of rows that come one at a time.
class RowProducts {
 public:
  explicit RowProducts(Index cols) : cols_(cols) {
    gram_.reset(cols);
    rows_.assign(kBlockRows * cols, 0.0);
  }

  template <class Row>
  void add(double weight, const Row& row) {
    Eigen::RowVectorXd::Map(&rows_[count_ * cols_], cols_) = row;
    weights_[count_++] = weight;
    if (count_ == kBlockRows) flush();
  }

  Matrix total() {
    flush();
    Matrix sum(cols_, cols_);
    gram_.write(sum);
    return sum;
  }

 private:
  void flush() {
    if (count_ > 0) gram_.add({rows_.data(), count_, cols_, cols_}, weights_);
    count_ = 0;
  }

  Index cols_, count_ = 0;
  Gram gram_;
  Buffer<double> rows_;
  alignas(64) double weights_[kBlockRows]{};
};

// For each time, the first of its stratum. Spans from there need only running sums, and the others a tree.
std::vector<std::int32_t> origins_of(const Spans& spans) {
  std::vector<std::int32_t> origins(spans.times());
  for (std::size_t s = 1; s < spans.bounds.size(); ++s)
    std::fill(origins.begin() + spans.bounds[s - 1], origins.begin() + spans.bounds[s], spans.bounds[s - 1]);
  return origins;
}

// Calls work(node) for the nodes that make up a span, in a segment tree whose leaves start at `times`.
template <class Work>
void for_each_node(Index first, Index stop, Index times, const Work& work) {
  for (Index low = first + times, high = stop + times; low < high; low /= 2, high /= 2) {
    if (low % 2 == 1) work(low++);
    if (high % 2 == 1) work(--high);
  }
}

}  // namespace

void sum_by_time(const Spans& spans, const ConstCells& z, const double* risks, Cells survivors,
                 Cells events) {
  const Index times = spans.times();
  const std::vector<std::int32_t> origins = origins_of(spans);
  RowMatrix tree;
  survivors.setZero();
  events.setZero();
  for (Index i = 0; i < z.rows(); ++i) {
    const Index first = spans.first[i], stop = spans.stop[i];
    const auto row = risks[i] * z.row(i);
    if (spans.event[i]) events.row(stop) += row;
    if (first == stop) continue;
    if (first == origins[stop - 1]) {
      survivors.row(stop - 1) += row;
      continue;
    }
    if (tree.size() == 0) tree.setZero(2 * times, z.cols());
    for_each_node(first, stop, times, [&](Index node) { tree.row(node) += row; });
  }
  for (Index k = times - 1; k > 0; --k) {
    if (origins[k] < k) survivors.row(k - 1) += survivors.row(k);
  }
  for (Index node = 2; node < tree.rows(); ++node) tree.row(node) += tree.row(node / 2);
  if (tree.size() > 0) survivors += tree.bottomRows(times);
}

void sum_over_spans(const Spans& spans, const ConstCells& values, const ConstCells& own, Cells out) {
  const Index times = spans.times();
  const std::vector<std::int32_t> origins = origins_of(spans);
  RowMatrix running = values, tree;
  for (Index k = 1; k < times; ++k) {
    if (origins[k] < k) running.row(k) += running.row(k - 1);
  }
  out.setZero();
  for (Index i = 0; i < out.rows(); ++i) {
    const Index first = spans.first[i], stop = spans.stop[i];
    if (spans.event[i]) out.row(i) = own.row(stop);
    if (first == stop) continue;
    if (first == origins[stop - 1]) {
      out.row(i) += running.row(stop - 1);
      continue;
    }
    if (tree.size() == 0) {
      tree.setZero(2 * times, values.cols());
      tree.bottomRows(times) = values;
      for (Index node = 2 * times - 1; node > 1; --node) tree.row(node / 2) += tree.row(node);
    }
    for_each_node(first, stop, times, [&](Index node) { out.row(i) += tree.row(node); });
  }
}

TermTotals sum_terms(const ConstCells& survivors, const ConstCells& events, const double* counts,
                     const double* weights, bool efron, Cells terms) {
  RowProducts products(events.cols());
  double logs = 0;
  terms.setZero();
  for (Index k = 0; k < events.rows(); ++k) {
    if (counts[k] == 0) continue;
    const Index count = efron ? static_cast<Index>(counts[k]) : 1;  // Breslow's terms are all alike
    const Tie tie(Ties::efron, count, survivors(k, 0), survivors(k, 0) + events(k, 0));
    const double weight = weights[k] / static_cast<double>(count);
    Eigen::Array<double, kTerms, 1> sums = Eigen::Array<double, kTerms, 1>::Zero();
    double own_logs = 0;
    for (Index j = 0; j < count; ++j) {
      const double f = tie.kept(j), inverse = 1 / tie.total(j), hazard = weight * inverse,
                   rate = hazard * inverse;
      sums += decltype(sums){hazard, f * hazard, rate, f * rate, f * f * rate};
      own_logs += std::log(tie.total(j));
    }
    logs += weight * own_logs;
    terms.col(k) = sums.matrix();
    const double mean_f = count > 1 ? sums[kOwnRate] / sums[kRate] : 1;
    products.add(sums[kRate], survivors.row(k) + mean_f * events.row(k));
    if (count > 1) products.add(sums[kOwnSquare] - mean_f * sums[kOwnRate], events.row(k));
  }
  return {logs, products.total()};
}

Matrix weighted_products(const ConstCells& z, const double* weights) {
  RowProducts products(z.cols());
  for (Index i = 0; i < z.rows(); ++i) {
    if (weights[i] != 0) products.add(weights[i], z.row(i));
  }
  return products.total();
}

}  // namespace raphson::cox
