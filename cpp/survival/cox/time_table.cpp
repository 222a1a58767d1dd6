#include "survival/cox/time_table.hpp"

#include <cmath>
#include <vector>

#include "survival/cox/tie.hpp"

namespace raphson::cox {
namespace {

// The core's kernels read past a row's end, so the last rows of an array come as a copy.
template <class Work>
void for_each_padded_block(const ConstCells& z, const Work& work) {
  const Index cols = z.cols();
  Buffer<double> copy;
  for_each_block({0, z.rows()}, [&](Range range) {
    RowBlock block{z.data() + range.begin * cols, range.size(), cols, cols};
    if ((z.rows() - range.end) * cols < Pack::kSize) {
      copy.reset(range.size() * cols);
      std::copy_n(block.data, copy.size(), copy.data());
      block.data = copy.data();
    }
    work(range, block);
  });
}

// Calls work(range, block, risks).
template <class Work>
void for_each_risk(const RiskRows& rows, const Work& work) {
  Vector coef = Vector::Zero(padded(rows.z.cols()));
  std::ranges::copy(rows.coef, coef.data() + 1);
  alignas(64) double risks[kBlockRows]{};
  for_each_padded_block(rows.z, [&](Range range, const RowBlock& block) {
    multiply(block, coef.data(), risks);
    for (Index i = 0; i < block.rows && !rows.offsets.empty(); ++i) risks[i] += rows.offsets[range.begin + i];
    for (Index i = 0; i < block.rows; i += Pack::kSize) exp(Pack::load(risks + i)).store(risks + i);
    for (Index i = 0; i < block.rows && !rows.weights.empty(); ++i) risks[i] *= rows.weights[range.begin + i];
    work(range, block, risks);
  });
}

[[gnu::always_inline]] inline void add_row(double factor, const double* row, Index cols, double* sum) {
  Index j = 0;
  for (; j + Pack::kSize <= cols; j += Pack::kSize)
    fma(Pack(factor), Pack::load(row + j), Pack::load(sum + j)).store(sum + j);
  for (; j < cols; ++j) sum[j] += factor * row[j];
}

// For each time, the first of its stratum. Spans from there need only running sums, and the others a tree.
class Origins {
 public:
  explicit Origins(const Spans& spans) : spans_(spans), origins_(spans.times()) {
    for (std::size_t s = 1; s < spans.bounds.size(); ++s)
      std::fill(origins_.begin() + spans.bounds[s - 1], origins_.begin() + spans.bounds[s],
                spans.bounds[s - 1]);
  }

  bool opens_stratum(Index time) const { return origins_[time] == time; }
  // Both are false for a row that survives no time.
  bool is_prompt(Index i) const { return survives(i) && spans_.first[i] == origins_[spans_.stop[i] - 1]; }
  bool is_late(Index i) const { return survives(i) && !is_prompt(i); }

 private:
  bool survives(Index i) const { return spans_.first[i] < spans_.stop[i]; }

  const Spans& spans_;
  std::vector<std::int32_t> origins_;
};

// Calls work(node) for the nodes that make up a row's span, in a segment tree whose leaves are the times.
template <class Work>
void for_each_node(const Spans& spans, Index i, const Work& work) {
  const Index times = spans.times();
  for (Index low = spans.first[i] + times, high = spans.stop[i] + times; low < high; low /= 2, high /= 2) {
    if (low % 2 == 1) work(low++);
    if (high % 2 == 1) work(--high);
  }
}

// The part of A at each time that is due to the late rows.
class LateSums {
 public:
  explicit LateSums(const Spans& spans) : spans_(spans) {}

  void add(Index i, double risk, const double* row, Index cols) {
    if (tree_.size() == 0) tree_.setZero(2 * spans_.times(), cols);
    for_each_node(spans_, i, [&](Index node) { add_row(risk, row, cols, &tree_(node, 0)); });
  }
  void finish() {
    for (Index node = 2; node < tree_.rows(); ++node)
      add_row(1, &tree_(node / 2, 0), tree_.cols(), &tree_(node, 0));
  }
  void add_to(Index time, double* sum) const {
    if (tree_.size() > 0) add_row(1, &tree_(spans_.times() + time, 0), tree_.cols(), sum);
  }

 private:
  const Spans& spans_;
  RowMatrix tree_;
};

// The sums over the terms of one time, from the first of A and of E.
struct TimeSums {
  TimeSums(double survivors, double events, double rows, double total_weight, bool efron) {
    const Index count = efron ? static_cast<Index>(rows) : 1;  // Breslow's terms are all alike
    const Tie tie(Ties::efron, count, survivors, survivors + events);
    const double weight = total_weight / static_cast<double>(count);
    for (Index j = 0; j < count; ++j) {
      const double f = tie.kept(j), inverse = 1 / tie.total(j), hazard = weight * inverse,
                   rate = hazard * inverse;
      terms += decltype(terms){hazard, f * hazard, rate, f * rate, f * f * rate};
      logs += std::log(tie.total(j));
    }
    logs *= weight;
    tied = count > 1;
  }

  Eigen::Vector<double, kTerms> terms = Eigen::Vector<double, kTerms>::Zero();
  double logs = 0;
  bool tied;
};

// Adds up the TermTotals. A time's terms make one product at their mean f, and if it is tied another of E.
class TermAdder {
 public:
  explicit TermAdder(Index cols) : cols_(cols) {
    gram_.reset(cols);
    rows_.assign(kBlockRows * cols, 0.0);
  }

  void add(const TimeSums& time, const double* survivors, const double* events) {
    logs_ += time.logs;
    const double f = time.tied ? time.terms[kOwnRate] / time.terms[kRate] : 1;
    add_row(f, events, cols_, push(time.terms[kRate], survivors));
    if (time.tied) push(time.terms[kOwnSquare] - f * time.terms[kOwnRate], events);
  }

  TermTotals totals() {
    flush();
    TermTotals found{logs_, Matrix(cols_, cols_)};
    gram_.write(found.products);
    return found;
  }

 private:
  double* push(double weight, const double* row) {
    if (count_ == kBlockRows) flush();
    weights_[count_] = weight;
    return std::copy_n(row, cols_, &rows_[count_++ * cols_]) - cols_;
  }
  void flush() {
    if (count_ > 0) gram_.add({rows_.data(), count_, cols_, cols_}, weights_);
    count_ = 0;
  }

  Index cols_, count_ = 0;
  double logs_ = 0;
  Gram gram_;
  Buffer<double> rows_;
  alignas(64) double weights_[kBlockRows]{};
};

// Writes the terms, and calls work(k, sums, A, E) from the last time to the first.
template <class Work>
void sweep_times(const OrderedRows& ordered, Cells& terms, const Work& work) {
  const auto& [spans, rows, carry, efron] = ordered;
  const Index cols = rows.z.cols();
  const auto row = [&](Index i) { return ordered.rows.z.data() + i * cols; };
  const Origins origins(spans);
  Buffer<double> risks(rows.z.rows());
  write_risks(rows, risks.data());
  LateSums late(spans);
  for (Index i = 0; i < rows.z.rows(); ++i) {
    if (origins.is_late(i)) late.add(i, risks[i], row(i), cols);
  }
  late.finish();

  Vector prompt = Vector::Map(carry, cols), survivors(cols), events(cols);
  terms.setZero();
  for (Index k = spans.times() - 1, end = rows.z.rows(); k >= 0; --k) {
    Index begin = end;
    double count = 0, weight = 0;
    events.setZero();
    for (; begin > 0 && spans.stop[begin - 1] + spans.event[begin - 1] > k; --begin) {
      const Index i = begin - 1;
      if (spans.event[i]) {
        ++count;
        weight += rows.weight(i);
      }
      if (spans.event[i] || origins.is_prompt(i))
        add_row(risks[i], row(i), cols, spans.event[i] ? events.data() : prompt.data());
    }
    survivors = prompt;
    late.add_to(k, survivors.data());
    if (count > 0) {
      const TimeSums sums(survivors[0], events[0], count, weight, efron);
      terms.col(k) = sums.terms;
      work(k, sums, survivors.data(), events.data());
    }
    for (; end > begin; --end) {
      const Index i = end - 1;
      if (spans.event[i] && origins.is_prompt(i)) add_row(risks[i], row(i), cols, prompt.data());
    }
    if (origins.opens_stratum(k)) prompt = Vector::Map(carry, cols);
  }
}

Matrix products_of(const Gram& gram) {
  Matrix sum(gram.cols(), gram.cols());
  gram.write(sum);
  return sum;
}

}  // namespace

void place_rows(const Table& x, const ConstCells& centres, std::span<const std::int32_t> strata,
                std::span<const std::int32_t> places, Cells z) {
  constexpr Index kAhead = 16;  // the places are at random in memory
  const Index cols = x.cols;
  x.visit([&](auto cells) {
    for (Index i = 0; i < x.rows; ++i) {
      const double* ahead = &z(places[std::min(i + kAhead, x.rows - 1)], 0);
      for (Index j = 0; j < cols + 8; j += 8) __builtin_prefetch(ahead + std::min(j, cols), 1);
      for (Index j = i % 8; j < cols && i + kAhead < x.rows; j += 8)
        __builtin_prefetch(cells.address(i + kAhead, j));
      const double* centre = centres.data() + strata[i] * cols;
      double* row = &z(places[i], 0);
      row[0] = 1;
      for (Index j = 0; j < cols; ++j) row[j + 1] = cells(i, j) - centre[j];
    }
  });
}

void write_risks(const RiskRows& rows, double* out) {
  for_each_risk(rows, [&](Range range, const RowBlock& /*block*/, const double* risks) {
    std::copy_n(risks, range.size(), out + range.begin);
  });
}

void sum_by_time(const Spans& spans, const RiskRows& rows, Cells survivors, Cells events) {
  const Index cols = rows.z.cols();
  const Origins origins(spans);
  LateSums late(spans);
  survivors.setZero();
  events.setZero();
  for_each_risk(rows, [&](Range range, const RowBlock& block, const double* risks) {
    for (Index j = 0, i = range.begin; i < range.end; ++j, ++i) {
      if (spans.event[i]) add_row(risks[j], block.row(j), cols, &events(spans.stop[i], 0));
      if (origins.is_prompt(i)) add_row(risks[j], block.row(j), cols, &survivors(spans.stop[i] - 1, 0));
      if (origins.is_late(i)) late.add(i, risks[j], block.row(j), cols);
    }
  });
  for (Index k = spans.times() - 1; k > 0; --k) {
    if (!origins.opens_stratum(k)) survivors.row(k - 1) += survivors.row(k);
  }
  late.finish();
  for (Index k = 0; k < spans.times(); ++k) late.add_to(k, &survivors(k, 0));
}

void sum_over_spans(const Spans& spans, const ConstCells& values, const ConstCells& own, Cells out) {
  const Index times = spans.times(), cols = values.cols();
  const Origins origins(spans);
  RowMatrix running = values, tree;
  for (Index k = 1; k < times; ++k) {
    if (!origins.opens_stratum(k)) add_row(1, &running(k - 1, 0), cols, &running(k, 0));
  }
  out.setZero();
  for (Index i = 0; i < out.rows(); ++i) {
    double* sum = &out(i, 0);
    if (spans.event[i]) add_row(1, own.data() + spans.stop[i] * cols, cols, sum);
    if (origins.is_prompt(i)) add_row(1, &running(spans.stop[i] - 1, 0), cols, sum);
    if (!origins.is_late(i)) continue;
    if (tree.size() == 0) {
      tree.setZero(2 * times, cols);
      tree.bottomRows(times) = values;
      for (Index node = 2 * times - 1; node > 1; --node) add_row(1, &tree(node, 0), cols, &tree(node / 2, 0));
    }
    for_each_node(spans, i, [&](Index node) { add_row(1, &tree(node, 0), cols, sum); });
  }
}

TermTotals sum_terms(const ConstCells& survivors, const ConstCells& events, const double* counts,
                     const double* weights, bool efron, Cells terms) {
  TermAdder adder(events.cols());
  terms.setZero();
  for (Index k = 0; k < events.rows(); ++k) {
    if (counts[k] == 0) continue;
    const TimeSums sums(survivors(k, 0), events(k, 0), counts[k], weights[k], efron);
    terms.col(k) = sums.terms;
    adder.add(sums, survivors.row(k).data(), events.row(k).data());
  }
  return adder.totals();
}

Matrix sum_exposed(const Spans& spans, const RiskRows& rows, const double* hazards, const double* own) {
  Buffer<double> exposures(rows.z.rows());
  sum_over_spans(spans, {hazards, spans.times(), 1}, {own, spans.times(), 1},
                 {exposures.data(), exposures.size(), 1});
  Gram gram;
  gram.reset(rows.z.cols());
  for_each_risk(rows, [&](Range range, const RowBlock& block, double* risks) {
    for (Index i = 0; i < block.rows; ++i) risks[i] *= exposures[range.begin + i];
    const bool more = range.end + kBlockRows <= rows.z.rows();
    gram.add(block, risks,
             more ? RowBlock{rows.z.row(range.end).data(), kBlockRows, block.cols, block.cols} : RowBlock{});
  });
  return products_of(gram);
}

Matrix weighted_products(const ConstCells& z, const double* weights) {
  if (z.cols() == 0) return {};
  Gram gram;
  gram.reset(z.cols());
  alignas(64) double own[kBlockRows]{};
  for_each_padded_block(z, [&](Range range, const RowBlock& block) {
    std::copy_n(weights + range.begin, range.size(), own);
    gram.add(block, own);
  });
  return products_of(gram);
}

TermTotals sweep_terms(const OrderedRows& ordered, Cells terms) {
  TermAdder adder(ordered.rows.z.cols());
  sweep_times(ordered, terms, [&](Index /*k*/, const auto&... sums) { adder.add(sums...); });
  return adder.totals();
}

void sweep_steps(const OrderedRows& ordered, const std::int64_t* groups, Cells terms, Cells steps) {
  sweep_times(ordered, terms,
              [&](Index k, const TimeSums& sums, const double* survivors, const double* events) {
                add_row(sums.terms[kRate], survivors, steps.cols(), &steps(groups[k], 0));
                add_row(sums.terms[kOwnRate], events, steps.cols(), &steps(groups[k], 0));
              });
}

}  // namespace raphson::cox
