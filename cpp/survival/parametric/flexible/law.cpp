#include "survival/parametric/flexible/law.hpp"

#include <array>
#include <stdexcept>

#include "survival/parametric/families/gamma.hpp"
#include "survival/parametric/families/gompertz.hpp"
#include "survival/parametric/families/gumbel.hpp"
#include "survival/parametric/families/logistic.hpp"
#include "survival/parametric/families/normal.hpp"
#include "survival/parametric/families/piecewise.hpp"
#include "survival/parametric/families/spline.hpp"

namespace raphson::flexible {
namespace {

template <class Formula>
[[gnu::flatten, gnu::noinline]] void fill_jets(Instants at, Jets& out, Formula formula) {
  for (Index i = 0; i < at.count; i += Pack::kSize) {
    const auto term = formula(at[i]);
    out.store(i,
              Jet::of([&](int k) { return k < term.kSize ? term.parts[std::min(k, term.kSize - 1)] : 0; }));
  }
}

template <class Family>
class LawOf final : public Law {
 public:
  using Law::Law;

  void tabulate(Function function, const Instants& at, Jets& out) const override {
    if (function == Function::survival)
      return fill_jets(at, out, [](At row) { return Family::log_survival(row); });
    if (function == Function::hazard)
      return fill_jets(at, out, [](At row) { return Family::log_hazard(row); });
    fill_jets(at, out, [](At row) {
      if constexpr (requires { Family::log_density(row); }) {
        return Family::log_density(row);
      } else {
        return Family::log_hazard(row) + Family::log_survival(row);
      }
    });
  }
};

// The law of an accelerated failure time family.
template <class Distribution>
class LocationLaw final : public Law {
 public:
  explicit LocationLaw(std::string_view name, Axis axis = Axis::logarithmic) noexcept
      : Law({name, Form::location, axis, name}) {}

  void tabulate(Function function, const Instants& at, Jets& out) const override {
    parametric::Contribution<Distribution> w(at.first[0], 1, at.second[0]);
    fill_jets(at, out, [&](At row) {
      w.rescale(row.first);
      if (function == Function::survival) return w.right(row.y - row.eta);
      return function == Function::hazard ? w.hazard(row.y - row.eta) : w.exact(row.y - row.eta);
    });
  }
};

using Form = Law::Form;
using parametric::Gumbel;
using parametric::Logistic;
using parametric::Normal;

const LocationLaw<Gumbel> kExponential("exponential"), kWeibull("weibull");
const LocationLaw<Logistic> kLogLogistic("loglogistic"), kLogistic("logistic", Axis::real);
const LocationLaw<Normal> kLogNormal("lognormal"), kNormal("normal", Axis::real);
const LocationLaw<parametric::LogGamma> kGeneralizedGamma("gengamma");
const LocationLaw<parametric::Gamma> kGamma("gamma");
const LawOf<Gompertz> kGompertz({"gompertz", Form::rate, Axis::positive, ""});
const LawOf<Piecewise> kPiecewise({"piecewise", Form::steps, Axis::positive, ""});
const LawOf<Spline<Gumbel>> kHazardSpline({"spline_hazard", Form::spline, Axis::logarithmic, "weibull"});
const LawOf<Spline<Logistic>> kOddsSpline({"spline_odds", Form::spline, Axis::logarithmic, "loglogistic"});
const LawOf<Spline<Normal>> kNormalSpline({"spline_normal", Form::spline, Axis::logarithmic, "lognormal"});

const std::array<const Law*, 13> kLaws{
    &kExponential, &kWeibull,  &kLogLogistic, &kLogistic,     &kLogNormal,  &kNormal,      &kGeneralizedGamma,
    &kGamma,       &kGompertz, &kPiecewise,   &kHazardSpline, &kOddsSpline, &kNormalSpline};

}  // namespace

const Law& law_named(std::string_view name) {
  for (const Law* law : kLaws) {
    if (law->traits.name == name) return *law;
  }
  throw std::invalid_argument("there is no such family");
}

}  // namespace raphson::flexible
