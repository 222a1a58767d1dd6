#include "optimize/least_squares/loss.hpp"

#include "linalg/pack.hpp"
#include "special/elementary.hpp"

namespace raphson {
namespace {

Pack root_of(Pack a) { return Pack(Eigen::internal::psqrt(a.lanes)); }

// Loads the `count` that remain, if they are less than a Pack, and zeros after them.
Pack load_some(const double* from, Index count) {
  if (count >= Pack::kSize) return Pack::load(from);
  double cells[Pack::kSize] = {};
  for (Index i = 0; i < Pack::kSize - 1; ++i) cells[i] = i < count ? from[i] : 0;
  return Pack::load(cells);
}

struct Row {
  Pack twice_cost, residual, root;
};

struct Rho {
  Pack value, slope, bend;  // rho, rho', and (rho' + 2 z rho'') / rho'
};

Rho rho(Loss loss, Pack z) {
  if (loss == Loss::huber) {
    const Mask far = z > 1.0;
    const Pack size = root_of(max(z, 1.0));
    return {select(far, 2.0 * size - 1.0, z), 1.0 / size, select(far, 0.0, 1.0)};
  }
  if (loss == Loss::soft_l1) {
    const Pack size = root_of(1.0 + z), slope = 1.0 / size;
    return {2.0 * z / (size + 1.0), slope, slope * slope};
  }
  if (loss == Loss::cauchy) {
    const Pack slope = 1.0 / (1.0 + z);
    return {special::log_one_plus(z), slope, (1.0 - z) * slope};
  }
  const Pack slope = 1.0 / fma(z, z, 1.0);
  return {Pack(Eigen::internal::patan(z.lanes)), slope, 4.0 * slope - 3.0};
}

// `table` is at rho, and its derivatives follow `stride` apart.
Rho tabulated_rho(const double* table, Index stride, Index count, Pack z) {
  const Pack slope = load_some(table + stride, count), curve = load_some(table + 2 * stride, count);
  return {load_some(table, count), slope, select(slope == 0.0, 1.0, 1.0 + 2.0 * z * curve / slope)};
}

Row poisson_row(Pack mean, Pack count, Pack weight) {
  const Pack excess = mean - count, spread = root_of(mean);
  const Pack surprise = select(count > 0.0, count * special::log_one_plus(excess / count), 0.0);
  const Pack root = select(mean > 0.0, weight / spread, 0.0);
  return {2.0 * weight * weight * (excess - surprise) + 0.0 * spread, root * excess, root};
}

template <class Formula>
RowSums sum_rows(const Observations& data, Range rows, double* values, double* roots,
                 const Formula& formula) {
  const Index count = rows.size();
  const double* observed = data.observed == nullptr ? nullptr : data.observed + rows.begin;
  const double* weights = data.weights == nullptr ? nullptr : data.weights + rows.begin;
  Pack twice_cost = 0.0, level = 0.0;
  for (Index i = 0; i < count; i += Pack::kSize) {
    const Pack weight = weights != nullptr ? load_some(weights + i, count - i)
                                           : select(Pack::ramp(0) < static_cast<double>(count - i), 1.0, 0.0);
    const Mask masked = weight == 0.0;
    const Pack value = select(masked, 0.0, Pack::load(values + i));
    const Pack target = observed == nullptr ? 0.0 : select(masked, 0.0, load_some(observed + i, count - i));
    const Row row = formula(value, target, weight);
    row.residual.store(values + i);
    row.root.store(roots + i);
    twice_cost += row.twice_cost;
    level = fma(row.root * value, row.root * value, level);
  }
  return {twice_cost.sum() / 2, level.sum()};
}

// The commonest case, plain squares, with nothing in its loop but what each row needs. `count` is a whole
// number of pairs of Packs.
template <bool kWeighted>
RowSums sum_pairs(const double* observed, const double* weights, Index count, double* values) {
  const auto add = [&](Index i, Pack& twice_cost, Pack& level) {
    Pack value = Pack::load(values + i);
    Pack residual = observed == nullptr ? value : value - Pack::load(observed + i);
    if constexpr (kWeighted) {
      const Pack weight = Pack::load(weights + i);
      value = select(weight == 0.0, 0.0, weight * value);
      residual = select(weight == 0.0, 0.0, weight * residual);
    }
    residual.store(values + i);
    twice_cost = fma(residual, residual, twice_cost);
    level = fma(value, value, level);
  };
  Pack even_cost = 0.0, even_level = 0.0, odd_cost = 0.0, odd_level = 0.0;
  for (Index i = 0; i < count; i += 2 * Pack::kSize) {
    add(i, even_cost, even_level);
    add(i + Pack::kSize, odd_cost, odd_level);
  }
  return {(even_cost + odd_cost).sum() / 2, (even_level + odd_level).sum()};
}

RowSums sum_squares(const Observations& data, Range rows, bool cost_alone, double* values, double* roots) {
  const Index paired = rows.size() - rows.size() % (2 * Pack::kSize);
  const double* observed = data.observed == nullptr ? nullptr : data.observed + rows.begin;
  const double* weights = data.weights == nullptr ? nullptr : data.weights + rows.begin;
  const RowSums most =
      (weights == nullptr ? sum_pairs<false> : sum_pairs<true>)(observed, weights, paired, values);
  for (Index i = 0; !cost_alone && i < paired; i += Pack::kSize) {
    (weights == nullptr ? Pack(1.0) : Pack::load(weights + i)).store(roots + i);
  }
  const RowSums rest = sum_rows(data, {rows.begin + paired, rows.end}, values + paired, roots + paired,
                                [](Pack value, Pack target, Pack weight) {
                                  const Pack residual = weight * (value - target);
                                  return Row{residual * residual, residual, weight};
                                });
  return {most.cost + rest.cost, most.level + rest.level};
}

}  // namespace

void CustomLoss::tabulate(const Observations& data, bool cost_alone) {
  for (Index i = 0; i < rows(); ++i) {
    const double weight = (data.weights == nullptr ? 1 : data.weights[i]) / data.scale;
    const double residual = weight * (values_[i] - (data.observed == nullptr ? 0 : data.observed[i]));
    values_[i] = weight == 0 ? 0 : residual * residual;
  }
  function_.call(values_.data(), nullptr, &tables_(0, cost_alone ? 0 : 1));
}

RowSums weigh(const Observations& data, Range rows, double caution, double* values, double* roots) {
  if (data.loss == Loss::poisson) return sum_rows(data, rows, values, roots, poisson_row);
  if (data.loss == Loss::linear) return sum_squares(data, rows, std::isnan(caution), values, roots);
  const double square = data.scale * data.scale, inverse = 1 / square;
  const double* table = data.custom == nullptr ? nullptr : data.custom->table(std::isnan(caution));
  Index row = rows.begin;
  return sum_rows(data, rows, values, roots, [&](Pack value, Pack target, Pack weight) {
    const Pack residual = weight * (value - target), z = residual * residual * inverse;
    Rho loss = table == nullptr ? rho(data.loss, z)
                                : tabulated_rho(table + row, data.custom->rows(), rows.end - row, z);
    row += Pack::kSize;
    // Zero times z keeps an infinite residual from having a finite cost.
    loss.value = loss.value + 0.0 * z;
    if (std::isnan(caution)) return Row{square * loss.value, residual, weight};
    const Pack bend = max(loss.bend, caution), root = root_of(loss.slope * bend);
    return Row{square * loss.value, residual * root / bend, weight * root};
  });
}

}  // namespace raphson
