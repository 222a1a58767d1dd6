#include "survival/parametric/family.hpp"

#include <array>
#include <stdexcept>

#include "survival/parametric/families/gamma.hpp"
#include "survival/parametric/families/gumbel.hpp"
#include "survival/parametric/families/log_gamma.hpp"
#include "survival/parametric/families/logistic.hpp"
#include "survival/parametric/families/normal.hpp"

namespace raphson::parametric {
namespace {

// Stores jet(i) for the Packs of rows that start at i = 0, kSize, ...
template <class Formula>
[[gnu::always_inline]] inline void fill(Terms& terms, Index count, const Formula& jet) {
  for (Index i = 0; i < count; i += Pack::kSize) {
    const auto result = jet(i);
#pragma GCC unroll 10
    for (int k = 0; k < result.kSize; ++k) result.parts[k].store(terms.parts[k] + i);
  }
}

void apply_weights(const Observations& rows, int parts, Terms& terms) {
  const Index last = padded(rows.count) - Pack::kSize;
  const Mask is_row = Pack::ramp(static_cast<double>(last)) < static_cast<double>(rows.count);
  for (int k = 0; k < parts; ++k) {
    double* part = terms.parts[k];
    for (Index i = 0; i < rows.count && rows.weights != nullptr; i += Pack::kSize) {
      (Pack::load(part + i) * Pack::load(rows.weights + i)).store(part + i);
    }
    select(is_row, Pack::load(part + last), 0).store(part + last);
  }
}

template <class Distribution>
class FamilyOf final : public Family {
 public:
  FamilyOf(std::string_view name, bool has_scale, Axis axis = Axis::logarithmic) noexcept
      : Family({name, has_scale, kHasShape<Distribution>, Distribution::kMean, Distribution::kDeviation,
                axis}) {}

  void log_likelihood(const Observations& rows, const Parameters& at, Terms& terms) const override {
    const Row row(at.log_scale, at.inverse_scale, at.shape);
    const auto upper = [&](Index i) { return residual(rows, rows.log_time, at, i); };
    switch (rows.censoring) {
      case Censoring::exact:
        fill_exact(row, rows, at, terms);
        break;
      case Censoring::right:
        fill_right(row, rows, rows.log_time, at, terms);
        break;
      case Censoring::left:
        fill(terms, rows.count, [&](Index i) { return row.left(upper(i)); });
        break;
      case Censoring::interval:
        fill(terms, rows.count,
             [&](Index i) { return row.interval(upper(i), Pack::load(rows.log_width + i)); });
        break;
    }
    if (rows.log_entry != nullptr) {  // condition on survival to entry
      Terms entry;
      fill_right(row, rows, rows.log_entry, at, entry);
      fill(terms, rows.count, [&](Index i) {
        auto term = Row::Term::of(
            [&](int k) { return Pack::load(terms.parts[k] + i) - Pack::load(entry.parts[k] + i); });
        // This far into the tail the difference is rounding error, which the solver would climb.
        term.value() = select(Pack::load(entry.parts[0] + i) < -1e10, -kInfinity, term.value());
        return term;
      });
    }
    apply_weights(rows, Row::Term::kSize, terms);
  }

  void tabulate(Function function, std::span<const double> z, double shape, Terms& out) const override {
    const auto w = with_shape<Distribution>(shape);
    std::fill_n(std::ranges::copy(z, out.parts[0]).out, padded(std::ssize(z)) - std::ssize(z), 0.0);
    fill(out, std::ssize(z), [&](Index i) {
      const Pack at = Pack::load(out.parts[0] + i);
      if (function == Function::density) return w.log_density(at);
      if (function == Function::survival) return w.log_survival(at);
      return function == Function::cdf ? w.log_cdf(at) : w.log_hazard(at);
    });
  }

  double log_moment(double sigma, double shape) const override {
    return with_shape<Distribution>(shape).log_moment(sigma);
  }

 private:
  using Row = Contribution<Distribution>;

  static Pack residual(const Observations& rows, const double* log_time, const Parameters& at, Index i) {
    return Pack::load(log_time + i) - at.intercept - Pack::load(rows.eta + i);
  }

  // The two hot loops are inlined whole, so that their constants stay in registers.
  [[gnu::flatten]] static void fill_exact(Row row, Observations rows, Parameters at, Terms& terms) {
    fill(terms, rows.count, [&](Index i) { return row.exact(residual(rows, rows.log_time, at, i)); });
  }
  [[gnu::flatten, gnu::noinline]] static void fill_right(Row row, Observations rows, const double* log_time,
                                                         Parameters at, Terms& terms) {
    fill(terms, rows.count, [&](Index i) { return row.right(residual(rows, log_time, at, i)); });
  }
};

const FamilyOf<Gumbel> kExponential("exponential", false), kWeibull("weibull", true);
const FamilyOf<Logistic> kLogLogistic("loglogistic", true), kLogistic("logistic", true, Axis::real);
const FamilyOf<Normal> kLogNormal("lognormal", true), kNormal("normal", true, Axis::real);
const FamilyOf<LogGamma> kGeneralizedGamma("gengamma", true);
const FamilyOf<Gamma> kGamma("gamma", true);

const std::array<const Family*, 8> kFamilies{&kExponential,      &kWeibull, &kLogLogistic, &kLogNormal,
                                             &kGeneralizedGamma, &kGamma,   &kNormal,      &kLogistic};

}  // namespace

// Bisection on the smaller tail: one quantile serves every row, so its speed does not matter.
double Family::quantile(double p, double shape) const {
  if (p <= 0 || p >= 1) return std::copysign(kInfinity, p - 0.5);
  Terms tail;
  double z = 0;
  for (int exponent = 30; exponent > -56; --exponent) {
    tabulate(p < 0.5 ? Function::cdf : Function::survival, {&z, 1}, shape, tail);
    const double excess = p < 0.5 ? tail.parts[0][0] - std::log(p) : std::log1p(-p) - tail.parts[0][0];
    z -= excess == 0 ? 0 : std::copysign(std::ldexp(1.0, exponent), excess);
  }
  return z;
}

std::span<const Family* const> families() { return kFamilies; }

const Family& family_named(std::string_view name) {
  for (const Family* family : kFamilies) {
    if (family->traits.name == name) return *family;
  }
  throw std::invalid_argument("there is no such distribution");
}

}  // namespace raphson::parametric
