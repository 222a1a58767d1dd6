// Sums over the risk sets of the subdistribution hazard, and their transposes, in time linear in the rows.
// Nothing is subtracted, so no row costs the sets without it any digits.
#pragma once

#include "survival/competing/data.hpp"

namespace raphson::competing {

// out = a x + b y, in whole Packs.
inline void combine(double* out, double a, const double* x, double b, const double* y, Index stride) {
  for (Index j = 0; j < stride; j += Pack::kSize)
    fma(a, Pack::load(x + j), b * Pack::load(y + j)).store(out + j);
}

inline void prefetch_row(const RowBlock& x, Index row) {
  for (Index j = 0; j < x.cols + 7; j += 8) __builtin_prefetch(x.row(row) + std::min(j, x.cols));
}

// The sums of any ranges of the rows of a table, from a segment tree.
class SumTree {
 public:
  // Row k of the table is factors[k] times that of `values`.
  SumTree(const RowBlock& values, const double* factors);
  // Adds `factor` times the sum of the rows [first, end).
  void add(Index first, Index end, double factor, double* out) const;

 private:
  Index count_, cols_;
  Buffer<double> nodes_;
};

// What the likelihood needs of the linear predictors, apart from X.
class Risks {
 public:
  // From `eta`, which has a value for each active row, but lacks the offsets. Each event time counts
  // `factors` times, unless that is null. Returns the log-likelihood.
  double find(const Data& data, const double* eta, const double* factors);
  // Writes the risk-weighted mean of `x` in each set, in padded rows.
  void find_means(const Data& data, const RowBlock& x, Buffer<double>& means) const;

  std::vector<double> shifts;  // what each stratum's linear predictors were lowered by
  // For each active row: r = w exp(eta), its weighted events, and the number expected.
  Vector risks, observed, expected;
  // For each index: the total risk S, the weighted events d, and the hazard d / S.
  Vector totals, counts, hazards;

  // The sum in each set of a value for each row.
  void add_up_rows(const Data& data, const Vector& values, Vector& out);
  // Its transpose, times the risks: each row's sum of a value for each index.
  void add_up_times(const Data& data, const Vector& values, Vector& out);

 private:
  Vector sums_;  // for each index, and one that stays zero
};

// Calls work(k, total, sum) for each index, with the sums of r and r x over a layer's tails.
template <class Work>
void for_each_tail_sum(const Data::Layer& layer, const Vector& risks, const RowBlock& x, const Work& work) {
  const Index stride = padded(x.cols);
  Vector sum = Vector::Zero(stride);
  double total = 0;
  auto tail = layer.tails.begin();
  for (Index k = 0; k < std::ssize(layer.decays); ++k) {
    total *= layer.decays[k];
    combine(sum.data(), layer.decays[k], sum.data(), 0, sum.data(), stride);
    for (; tail != layer.tails.end() && tail->first == k; ++tail) {
      if (layer.tails.end() - tail > 8) prefetch_row(x, tail[8].row);
      const double risk = tail->weight * risks[tail->row];
      total += risk;
      combine(sum.data(), risk, x.row(tail->row), 1, sum.data(), stride);
    }
    work(k, total, sum.data());
  }
}

}  // namespace raphson::competing
