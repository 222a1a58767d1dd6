#include "survival/cox/time_table.hpp"

#include <cmath>
#include <stdexcept>
#include <type_traits>
#include <utility>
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

// out = sum + factor row
[[gnu::always_inline]] inline void add_row(double factor, const double* row, Index cols, const double* sum,
                                           double* out) {
  Index j = 0;
  for (; j + Pack::kSize <= cols; j += Pack::kSize)
    fma(Pack(factor), Pack::load(row + j), Pack::load(sum + j)).store(out + j);
  for (; j < cols; ++j) out[j] = sum[j] + factor * row[j];
}

[[gnu::always_inline]] inline void add_row(double factor, const double* row, Index cols, double* sum) {
  add_row(factor, row, cols, sum, sum);
}

// For each time, the first of its stratum. Spans from there need only running sums, and the others a tree.
class Origins {
 public:
  explicit Origins(const Spans& spans) : spans_(spans), origins_(spans.times()) {
    for (std::size_t s = 1; s < spans.bounds.size(); ++s)
      std::fill(origins_.begin() + spans.bounds[s - 1], origins_.begin() + spans.bounds[s],
                spans.bounds[s - 1]);
  }

  Index of(Index time) const { return origins_[time]; }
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

// `sum_over_spans`, which is much quicker if it knows that there is one column.
template <class Count>
void add_spans(const Spans& spans, const ConstCells& values, const ConstCells& own, Count cols, Cells& out) {
  const Index times = spans.times();
  const Origins origins(spans);
  RowMatrix running = values, tree;
  for (Index k = 1; k < times; ++k) {
    if (!origins.opens_stratum(k)) add_row(1, &running(k - 1, 0), cols, &running(k, 0));
  }
  const Vector none = Vector::Zero(cols);
  const double* sources[]{none.data(), own.data()};  // a branch on the event would be mispredicted
  for (Index i = 0; i < out.rows(); ++i) {
    const Index event = spans.event[i];
    const double* survived = origins.is_prompt(i) ? &running(spans.stop[i] - 1, 0) : none.data();
    double* sum = out.data() + i * cols;
    add_row(1, sources[event] + event * spans.stop[i] * cols, cols, survived, sum);
    if (!origins.is_late(i)) continue;
    if (tree.size() == 0) {
      tree.setZero(2 * times, cols);
      tree.bottomRows(times) = values;
      for (Index node = 2 * times - 1; node > 1; --node) add_row(1, &tree(node, 0), cols, &tree(node / 2, 0));
    }
    for_each_node(spans, i, [&](Index node) { add_row(1, &tree(node, 0), cols, sum); });
  }
}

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
    if (count == 1) return;
    kept = terms[kOwnRate] / terms[kRate];
    spread = terms[kOwnSquare] - kept * terms[kOwnRate];
  }

  Eigen::Vector<double, kTerms> terms = Eigen::Vector<double, kTerms>::Zero();
  double logs = 0;
  // The terms make one product at their mean f, and another of E for its spread.
  double kept = 1, spread = 0;
};

Matrix products_of(const Gram& gram) {
  Matrix sum(gram.cols(), gram.cols());
  gram.write(sum);
  return sum;
}

// A Gram that also takes its rows one by one.
class Products {
 public:
  explicit Products(Index cols) : cols_(cols) {
    gram_.reset(cols);
    rows_.assign(kBlockRows * cols, 0.0);
  }

  void add(const RowBlock& block, const double* weights) { gram_.add(block, weights); }
  // The row may be changed until the next call.
  double* push(double weight, const double* row) {
    if (count_ == kBlockRows) flush();
    weights_[count_] = weight;
    return std::copy_n(row, cols_, &rows_[count_++ * cols_]) - cols_;
  }
  Matrix sum() {
    flush();
    return products_of(gram_);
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
  if (values.cols() == 1) return add_spans(spans, values, own, std::integral_constant<Index, 1>(), out);
  add_spans(spans, values, own, values.cols(), out);
}

TermTotals sum_terms(const ConstCells& survivors, const ConstCells& events, const double* counts,
                     const double* weights, bool efron, Cells terms) {
  Products products(events.cols());
  double logs = 0;
  terms.setZero();
  for (Index k = 0; k < events.rows(); ++k) {
    if (counts[k] == 0) continue;
    const TimeSums sums(survivors(k, 0), events(k, 0), counts[k], weights[k], efron);
    terms.col(k) = sums.terms;
    logs += sums.logs;
    const double* own = events.row(k).data();
    add_row(sums.kept, own, events.cols(), products.push(sums.terms[kRate], survivors.row(k).data()));
    if (sums.spread != 0) products.push(sums.spread, own);
  }
  return {logs, products.sum()};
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

void OrderedSweep::take(const Spans& spans, const RiskRows& rows, const double* carry, bool efron) {
  spans_ = spans;
  z_ = rows.z.data();
  cols_ = rows.z.cols();
  carry_ = carry;
  sum_risks(rows);
  const Index times = spans.times();
  for (Buffer<double>* terms : {&hazards_, &own_hazards_, &rates_}) terms->reset(times);
  for (Index k = 0; k < times; ++k) {
    const double inverse = 1 / totals_[k];
    own_hazards_[k] = hazards_[k] = weights_[k] * inverse;
    rates_[k] = hazards_[k] * inverse;
  }
  ties_.clear();
  for (Index k = 0; k < times && efron; ++k) {
    if (counts_[k] < 2) continue;
    // Each term keeps a part of E that dwarfs the rounding in this difference.
    const TimeSums sums(totals_[k] - event_risks_[k], event_risks_[k], counts_[k], weights_[k], true);
    hazards_[k] = sums.terms[kHazard];
    own_hazards_[k] = sums.terms[kOwnHazard];
    rates_[k] = sums.terms[kRate];
    ties_.push_back({k, sums.kept, sums.spread, sums.logs});
    weights_[k] = 0;
  }
}

// Over each time's risk set, and over its events.
void OrderedSweep::sum_risks(const RiskRows& rows) {
  const Index count = rows.z.rows(), times = spans_.times();
  risks_.reset(count);
  write_risks(rows, risks_.data());
  ends_.reset(count);
  for (Index i = 0; i < count; ++i) ends_[i] = spans_.stop[i] + spans_.event[i];
  if (!std::ranges::is_sorted(ends_)) throw std::invalid_argument("the rows are not in order of time");
  for (Buffer<double>* sums : {&totals_, &event_risks_, &counts_, &weights_}) sums->assign(times, 0.0);
  const Spans spans = at_risk();
  const Origins origins(spans);
  LateSums late(spans);
  // Each row writes the sums so far at its time, as a branch on a time's last row would be mispredicted.
  double total = 0, events = 0, number = 0, weight = 0;
  for (Index i = count - 1, last = -1, origin = -1; i >= 0 && ends_[i] > 0; --i) {
    const Index k = ends_[i] - 1;
    if (std::exchange(origin, origins.of(k)) != origins.of(k)) total = carry_[0];
    const auto same = static_cast<double>(std::exchange(last, k) == k);
    const auto event = static_cast<double>(spans.event[i]);
    totals_[k] = total += origins.is_prompt(i) ? risks_[i] : 0;
    event_risks_[k] = events = same * events + event * risks_[i];
    counts_[k] = number = same * number + event;
    weights_[k] = weight = same * weight + event * rows.weight(i);
    if (origins.is_late(i)) late.add(i, 1, &risks_[i], 1);
  }
  late.finish();
  for (Index k = 0; k < times; ++k) late.add_to(k, &totals_[k]);
}

// Calls work(times, block) with a row for each time, from the last: its terms' S at their mean f. Before
// that, it calls on_tie(tied, E).
template <class Work, class OnTie>
void OrderedSweep::for_each_sum(const Work& work, const OnTie& on_tie) {
  const Index cols = cols_;
  const auto row = [&](Index i) { return z_ + i * cols; };
  const Spans spans = at_risk();
  const Origins origins(spans);
  LateSums late(spans);
  for (Index i = 0; i < risks_.size(); ++i) {
    if (origins.is_late(i)) late.add(i, risks_[i], row(i), cols);
  }
  late.finish();

  Buffer<double> table;
  table.assign(kBlockRows * cols, 0.0);
  Vector passed(cols), events(cols);
  const double* sum = carry_;
  auto tie = ties_.rbegin();
  for (Index end = spans.times(), i = risks_.size() - 1, origin = -1; end > 0; end -= kBlockRows) {
    const Index begin = std::max<Index>(end - kBlockRows, 0);
    const auto at = [&](Index time) { return &table[(time - begin) * cols]; };
    for (; i >= 0 && ends_[i] > begin; --i) {
      const Index time = ends_[i] - 1;
      if (std::exchange(origin, origins.of(time)) != origins.of(time)) sum = carry_;
      add_row(origins.is_prompt(i) ? risks_[i] : 0, row(i), cols, sum, at(time));
      sum = at(time);
    }
    passed = Vector::Map(sum, cols);
    sum = passed.data();
    for (Index time = begin; time < end; ++time) late.add_to(time, at(time));
    for (; tie != ties_.rend() && tie->time >= begin; ++tie) {
      events.setZero();
      const auto [first, last] = std::equal_range(&ends_[i + 1], ends_.end(), tie->time + 1);
      for (Index j = first - ends_.begin(); j < last - ends_.begin(); ++j) {
        if (spans.event[j]) add_row(risks_[j], row(j), cols, events.data());
      }
      add_row(tie->kept - 1, events.data(), cols, at(tie->time));
      on_tie(*tie, events.data());
    }
    work(Range{begin, end}, RowBlock{table.data(), end - begin, cols, cols});
  }
}

TermTotals OrderedSweep::totals() {
  Products products(cols_);
  double logs = 0;
  alignas(64) double rates[kBlockRows]{};
  const auto add_times = [&](Range times, const RowBlock& sums) {
    std::copy_n(&rates_[times.begin], times.size(), rates);
    products.add(sums, rates);
  };
  for_each_sum(add_times, [&](const Tied& tie, const double* events) {
    products.push(tie.spread, events);
    logs += tie.logs;
  });
  Pack untied = 0;
  for (Index k = 0; k < spans_.times(); k += Pack::kSize) {
    const Pack weights = Pack::load(&weights_[k]);
    untied += weights * log(select(weights > 0, Pack::load(&totals_[k]), 1));
  }
  return {logs + untied.sum(), products.sum()};
}

Matrix OrderedSweep::exposed() {
  const Index times = spans_.times();
  exposures_.reset(risks_.size());
  sum_over_spans(spans_, {hazards_.data(), times, 1}, {own_hazards_.data(), times, 1},
                 {exposures_.data(), exposures_.size(), 1});
  for (Index i = 0; i < risks_.size(); ++i) exposures_[i] *= risks_[i];
  return weighted_products(z(), exposures_.data());
}

void OrderedSweep::add_steps(const std::int64_t* groups, Cells steps) {
  const auto add_times = [&](Range times, const RowBlock& sums) {
    for (Index k = times.begin; k < times.end; ++k)
      add_row(rates_[k], sums.row(k - times.begin), cols_, &steps(groups[k], 0));
  };
  for_each_sum(add_times, [](const Tied& /*tie*/, const double* /*events*/) {});
}

}  // namespace raphson::cox
