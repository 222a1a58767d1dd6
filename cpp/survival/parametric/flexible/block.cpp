// With a cured share p, survival is p + (1 - p) S. With a background hazard b, an event at t has the density
// (b + h) S, and one in (l, u] the chance S(l) - exp(-integral of b) S(u), where h and S are the model's.
#include "survival/parametric/flexible/block.hpp"

#include <cmath>
#include <utility>

#include "survival/parametric/families/logistic.hpp"

namespace raphson::flexible {
namespace {

using Whole = special::Jet<kPredictors>;

constexpr auto kOnes = [] {
  std::array<double, kBlockRows> ones{};
  ones.fill(1);
  return ones;
}();

[[gnu::always_inline]] inline Whole widened(const Jet& jet) {
  return Whole::of([&](int k) { return k < Jet::kSize ? jet.parts[std::min(k, Jet::kSize - 1)] : 0; });
}

// log(1 - p)
[[gnu::always_inline]] inline Whole log_uncured(const double* log_odds) {
  const auto g = parametric::Logistic::log_survival(Pack::load(log_odds));
  Whole share = Whole::constant(g.value());
  share.d(kCure) = g.d(0);
  share.dd(kCure, kCure) = g.dd(0, 0);
  return share;
}

// As 1 - (1 - p) (1 - S), which keeps its digits at both ends.
[[gnu::flatten, gnu::noinline]] Whole log_mixture(const Jet& log_survival, const Whole& uncured) {
  return log_complement(uncured + widened(log_complement(log_survival)));
}

// A Jet in eta and the first predictor, with the second in the first's place.
Jet in_second(const Jet& g) {
  return {g.value(), g.d(kEta),   g.dd(kEta, kEta),   0, 0,
          0,         g.d(kFirst), g.dd(kEta, kFirst), 0, g.dd(kFirst, kFirst)};
}

}  // namespace

Block::Block(const Structure& structure)
    : structure_(structure),
      has_cure_(structure.has(kCure)),
      values_(structure.bases() * kBlockRows),
      seconds_(structure.bases() * kBlockRows),
      products_(2 * kBlockRows * std::ranges::count_if(structure.columns, [](const Column& column) {
                  return column.basis != kNone;
                })) {}

void Block::predict(const Subjects& rows, const double* y, Second second, const double* lower) {
  structure_.tabulate_bases(y, rows.count, values_.data(),
                            second == Second::slope ? seconds_.data() : nullptr);
  if (second == Second::lower) structure_.tabulate_bases(lower, rows.count, seconds_.data(), nullptr);
  for (Index i = 0; i < rows.count; i += Pack::kSize) {
    Pack::load(rows.eta + i).store(predictors_[kEta] + i);
    for (const Predictor a : {kFirst, kSecond, kCure}) Pack(0).store(predictors_[a] + i);
  }
  // A spline's value may as well be part of eta, which saves the work on one predictor.
  const bool in_eta = structure_.traits().form == Law::Form::spline && second != Second::lower;
  slope_is_apart_ = false;
  cells_.clear();
  live_count_ = 0;
  spare_ = products_.data();
  for (Index j = 0; j < std::ssize(structure_.columns); ++j) {
    const Column& column = structure_.columns[j];
    if (column.stratum != kNone && column.stratum != rows.stratum) continue;
    if (column.basis == kNone) {
      add(rows, j, column.predictor,
          column.covariate == kNone ? kOnes.data() : rows.covariates + column.covariate * rows.stride);
      continue;
    }
    add(rows, j, in_eta ? kEta : kFirst, &values_[column.basis * kBlockRows]);
    if (second != Second::nothing) add(rows, j, kSecond, &seconds_[column.basis * kBlockRows]);
  }
}

void Block::add(const Subjects& rows, Index j, Predictor predictor, const double* values) {
  const Column& column = structure_.columns[j];
  const bool known = j >= structure_.own();
  double coefficient = known ? column.known : rows.own[j];
  if (column.varies() || column.logarithmic) {
    const double factor = column.logarithmic ? std::exp(std::exchange(coefficient, 1.0)) : 1;
    const double* covariate =
        column.varies() ? rows.covariates + column.covariate * rows.stride : kOnes.data();
    for (Index i = 0; i < rows.count; i += Pack::kSize)
      (factor * Pack::load(values + i) * Pack::load(covariate + i)).store(spare_ + i);
    values = std::exchange(spare_, spare_ + kBlockRows);
  }
  double* sum = predictors_[predictor];
  for (Index i = 0, count = rows.count; i < count; i += Pack::kSize)
    fma(coefficient, Pack::load(values + i), Pack::load(sum + i)).store(sum + i);
  if (known) return;
  cells_.push_back({j, predictor, values});
  if (std::ranges::count(predictors(), predictor) == 0) live_[live_count_++] = predictor;
}

Instants Block::instants(Index count, const double* y, Predictor first) const {
  return {count, y, predictors_[kEta], predictors_[first], predictors_[kSecond]};
}

void Block::survival(const Subjects& rows, const double* y) {
  predict(rows, y, Second::nothing);
  structure_.law->tabulate(Function::survival, instants(rows.count, y), terms);
  for (Index i = 0; i < rows.count && has_cure_; i += Pack::kSize)
    terms.store(i, log_mixture(terms.load<kCure>(i), log_uncured(predictors_[kCure] + i)));
}

const double* Block::hazard(const Subjects& rows, const double* y) {
  predict(rows, y, Second::slope);
  structure_.law->tabulate(Function::hazard, instants(rows.count, y), terms);
  if (has_cure_) structure_.law->tabulate(Function::survival, instants(rows.count, y), others_);
  for (Index i = 0; i < rows.count && has_cure_; i += Pack::kSize) {
    const Jet survival = others_.load<kCure>(i);
    const Whole uncured = log_uncured(predictors_[kCure] + i), mixture = log_mixture(survival, uncured);
    terms.store(i, widened(terms.load<kCure>(i) + survival) + uncured - mixture);
    others_.store(i, mixture);
  }
  return structure_.traits().form == Law::Form::spline ? predictors_[kSecond] : nullptr;
}

void Block::density(const Subjects& rows, const double* y, const double* background) {
  if (background == nullptr) {
    predict(rows, y, Second::slope);
    slope_is_apart_ = structure_.bases() > 0;
    structure_.law->tabulate(Function::density, instants(rows.count, y), terms);
    for (Index i = 0; i < rows.count && has_cure_; i += Pack::kSize)
      terms.store(i, widened(terms.load<kCure>(i)) + log_uncured(predictors_[kCure] + i));
    return;
  }
  // Only the total hazard must be positive: a cohort may outlive the population for a while.
  const double* signs = hazard(rows, y);
  if (!has_cure_) structure_.law->tabulate(Function::survival, instants(rows.count, y), others_);
  for (Index i = 0; i < rows.count; i += Pack::kSize) {
    const auto load = [&](const Jets& jets) {
      return has_cure_ ? jets.load<kPredictors>(i) : widened(jets.load<kCure>(i));
    };
    const Whole size = exp(load(terms));
    const Pack sign = signs == nullptr ? 1 : select(Pack::load(signs + i) < 0, -1, 1);
    Whole total = select(size.value() == 0, Whole::constant(0), sign * size);
    total.value() += Pack::load(background + i);
    terms.store(i, load(others_) + log(total));
  }
}

void Block::interval(const Subjects& rows, const double* lower, const double* y, const double* background) {
  const bool by_basis = lower != nullptr && structure_.bases() > 0;
  predict(rows, y, by_basis ? Second::lower : Second::nothing, lower);
  structure_.law->tabulate(Function::survival, instants(rows.count, y), terms);
  if (lower != nullptr)
    structure_.law->tabulate(Function::survival, instants(rows.count, lower, by_basis ? kSecond : kFirst),
                             others_);
  for (Index i = 0; i < rows.count; i += Pack::kSize) {
    Jet before = lower == nullptr ? Jet::constant(0) : others_.load<kCure>(i);
    if (by_basis) before = in_second(before);
    const Jet after = terms.load<kCure>(i);
    const Whole uncured = has_cure_ ? log_uncured(predictors_[kCure] + i) : Whole::constant(0);
    // Without a background the cured cancel, so they are left out.
    const bool mixed = has_cure_ && background != nullptr;
    const Whole from = mixed ? log_mixture(before, uncured) : widened(before) + uncured;
    Whole fall = mixed ? log_mixture(after, uncured) - from : widened(after - before);
    if (background != nullptr) fall.value() -= Pack::load(background + i);
    terms.store(i, from + log_complement(fall));
  }
}

void Block::stand_in(const Subjects& rows, const double* y) {
  predict(rows, y, Second::nothing);
  std::fill_n(terms.parts[0], sizeof terms.parts / sizeof(double), 0.0);
  for (const Predictor a : predictors()) std::fill_n(terms.dd(a, a), kBlockRows, -1.0);
}

void Block::weigh(Index count, const double* weights, double sign) {
  if (weights == nullptr && sign == 1 && count == padded(count)) return;
  const double* factors = weights == nullptr ? kOnes.data() : weights;
  const auto weigh_part = [&](double* part) {
    for (Index i = 0; i < count; i += Pack::kSize)
      (sign * Pack::load(factors + i) * Pack::load(part + i)).store(part + i);
    std::fill(part + count, part + padded(count), 0.0);
  };
  weigh_part(terms.value());
  for (const Predictor a : predictors()) {
    weigh_part(terms.d(a));
    for (const Predictor b : predictors()) {
      if (a <= b) weigh_part(terms.dd(a, b));
    }
  }
}

}  // namespace raphson::flexible
