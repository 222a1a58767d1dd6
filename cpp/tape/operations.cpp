#include "tape/operations.hpp"

#include <array>

#include "special/gamma.hpp"
#include "special/normal.hpp"
#include "tape/functions.hpp"
#include "tape/voigt.hpp"

namespace raphson::tape {
namespace {

// Runs a function of one, two or three Packs down a block.
template <auto kFunction>
[[gnu::flatten]] void on_packs(const Operand& a, const Operand& b, const Operand& c, double* out,
                               Index count) {
  Operand x = a, y = b, z = c;
  for (Index i = 0; i < count; i += Pack::kSize, x.cells += x.step, y.cells += y.step, z.cells += z.step) {
    if constexpr (std::is_invocable_v<decltype(kFunction), Pack>) {
      kFunction(Pack::load(x.cells)).store(out + i);
    } else if constexpr (std::is_invocable_v<decltype(kFunction), Pack, Pack>) {
      kFunction(Pack::load(x.cells), Pack::load(y.cells)).store(out + i);
    } else {
      kFunction(Pack::load(x.cells), Pack::load(y.cells), Pack::load(z.cells)).store(out + i);
    }
  }
}

// The same for arithmetic, which costs no more than the loop around it unless that is unrolled.
template <auto kFunction>
[[gnu::flatten]] void arithmetic(const Operand& a, const Operand& b, const Operand& /*c*/, double* out,
                                 Index count) {
  const auto sweep = [&](auto left, auto right) {
#pragma GCC unroll 4
    for (Index i = 0; i < count; i += Pack::kSize) kFunction(left(i), right(i)).store(out + i);
  };
  const auto rows = [](const double* cells) { return [cells](Index i) { return Pack::load(cells + i); }; };
  const auto scalar = [](const double* cells) {
    return [value = Pack::load(cells)](Index) { return value; };
  };
  if (a.step == 0) return sweep(scalar(a.cells), rows(b.cells));  // two scalars are one row
  b.step == 0 ? sweep(rows(a.cells), scalar(b.cells)) : sweep(rows(a.cells), rows(b.cells));
}

// For the rarer functions, which go a row at a time.
[[gnu::noinline]] void on_rows(Binary function, const Operand& a, const Operand& b, double* out,
                               Index count) {
  const auto cell = [](const Operand& x, Index i) { return x.cells[x.step == 0 ? 0 : i]; };
  const Index rows = a.step == 0 && b.step == 0 ? 1 : count;
  for (Index i = 0; i < rows; ++i) out[i] = function(cell(a, i), cell(b, i));
  std::fill(out + rows, out + padded(count), out[rows - 1]);
}

template <Binary kFunction>
void binary(const Operand& a, const Operand& b, const Operand& /*c*/, double* out, Index count) {
  on_rows(kFunction, a, b, out, count);
}

template <Unary kFunction>
void unary(const Operand& a, const Operand& /*b*/, const Operand& /*c*/, double* out, Index count) {
  on_rows([](double x, double /*same*/) { return kFunction(x); }, a, a, out, count);
}

// The remainder with the divisor's sign, and the quotient that goes with it.
double modulo(double a, double b) {
  const double rest = std::fmod(a, b);
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

double floor_divide(double a, double b) { return b == 0 ? a / b : std::round((a - modulo(a, b)) / b); }

double log_gamma(double x) {
  if (std::isinf(x)) return x;
  return x <= 0 && x == std::floor(x) ? kInfinity : special::log_gamma(x);
}

// log Phi(z) and its slope and curvature, whose formulas expect a moderate argument.
template <int kPart>
Pack log_ndtr(Pack z) {
  const Pack near = special::Normal::log_cdf(z).parts[kPart];
  const Pack left = kPart == 0 ? -0.5 * z * z : kPart == 1 ? -z : -1;
  return select(z > 1e100, 0, select(z < -1e100, left, select(z == z, near, z)));
}

constexpr auto kOperations = std::to_array<Operation>({
    {"copy", on_packs<[](Pack a) { return a; }>},
    {"add", arithmetic<[](Pack a, Pack b) { return a + b; }>},
    {"subtract", arithmetic<[](Pack a, Pack b) { return a - b; }>},
    {"multiply", arithmetic<[](Pack a, Pack b) { return a * b; }>},
    {"divide", on_packs<[](Pack a, Pack b) { return a / b; }>},
    {"negative", on_packs<[](Pack a) { return -a; }>},
    {"chain", arithmetic<chain>},
    {"absolute", on_packs<[](Pack a) { return abs(a); }>},
    {"sign", on_packs<sign>},
    {"minimum", on_packs<minimum>},
    {"maximum", on_packs<maximum>},
    {"less", on_packs<[](Pack a, Pack b) { return truth(a < b); }>},
    {"less_equal", on_packs<[](Pack a, Pack b) { return select(a == b, 1, truth(a < b)); }>},
    {"equal", on_packs<[](Pack a, Pack b) { return truth(a == b); }>},
    {"not_equal", on_packs<[](Pack a, Pack b) { return select(a == b, 0, 1); }>},
    {"where", on_packs<[](Pack condition, Pack yes, Pack no) { return select(condition == 0, no, yes); }>},
    {"sqrt", on_packs<root>},
    {"power", on_packs<power>},
    {"lower_power", on_packs<lower_power>},
    {"exp", on_packs<[](Pack a) { return exp(a); }>},
    {"expm1", on_packs<expm1>},
    {"log", on_packs<[](Pack a) { return log(a); }>},
    {"log1p", on_packs<log1p>},
    {"logaddexp", on_packs<logaddexp>},
    {"sin", on_packs<sin>},
    {"cos", on_packs<cos>},
    {"arctan", on_packs<arctan>},
    {"sinh", on_packs<sinh>},
    {"cosh", on_packs<cosh>},
    {"tanh", on_packs<tanh>},
    {"erf", on_packs<erf>},
    {"erfc", on_packs<erfc>},
    {"expit", on_packs<expit>},
    {"log_ndtr", on_packs<log_ndtr<0>>},
    {"log_ndtr_slope", on_packs<log_ndtr<1>>},
    {"log_ndtr_curvature", on_packs<log_ndtr<2>>},
    {"voigt_0_real", voigt<0, false>},
    {"voigt_1_real", voigt<1, false>},
    {"voigt_1_imag", voigt<1, true>},
    {"voigt_2_real", voigt<2, false>},
    {"voigt_2_imag", voigt<2, true>},
    {"voigt_3_real", voigt<3, false>},
    {"voigt_3_imag", voigt<3, true>},
    {"voigt_4_real", voigt<4, false>},
    {"cbrt", unary<std::cbrt>},
    {"exp2", unary<std::exp2>},
    {"log2", unary<std::log2>},
    {"log10", unary<std::log10>},
    {"tan", unary<std::tan>},
    {"arcsin", unary<std::asin>},
    {"arccos", unary<std::acos>},
    {"arcsinh", unary<std::asinh>},
    {"arccosh", unary<std::acosh>},
    {"arctanh", unary<std::atanh>},
    {"floor", unary<std::floor>},
    {"ceil", unary<std::ceil>},
    {"trunc", unary<std::trunc>},
    {"rint", unary<std::nearbyint>},
    {"gamma", unary<std::tgamma>},
    {"gammaln", unary<log_gamma>},
    {"digamma", unary<special::digamma>},
    {"trigamma", unary<special::trigamma>},
    {"arctan2", binary<std::atan2>},
    {"hypot", binary<std::hypot>},
    {"remainder", binary<modulo>},
    {"floor_divide", binary<floor_divide>},
});

}  // namespace

std::span<const Operation> operations() { return kOperations; }

}  // namespace raphson::tape
