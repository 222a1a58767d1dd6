#include "regression/glm/family.hpp"

#include <stdexcept>

#include "regression/glm/families/binomial.hpp"
#include "regression/glm/families/gamma.hpp"
#include "regression/glm/families/gaussian.hpp"
#include "regression/glm/families/negative_binomial.hpp"
#include "regression/glm/families/poisson.hpp"

namespace raphson::glm {
namespace {

// Stores the weighted Packs that formula(y, eta) gives.
template <class Formula>
[[gnu::flatten]] void tabulate(const Observations& rows, Terms& terms, const Formula& formula) {
  const auto [count, y, eta, weights, dispersion] = rows;
  for (Index i = 0; i < count; i += Pack::kSize) {
    const auto parts = formula(Pack::load(y + i), Pack::load(eta + i));
    const Pack weight = weights != nullptr ? Pack::load(weights + i) : 1;
#pragma GCC unroll 6
    for (std::size_t k = 0; k < parts.size(); ++k) (weight * parts[k]).store(terms.parts[k] + i);
  }
  for (Index i = count; i < padded(count); ++i) {
    for (auto& part : terms.parts) part[i] = 0;
  }
}

template <class Formulas>
class FamilyOf final : public Family {
 public:
  FamilyOf() : Family(Formulas::kTraits) {}

  Start start(double mean, double variance) const override { return Formulas::start(mean, variance); }

  void log_likelihood(const Observations& rows, Terms& terms) const override {
    tabulate(rows, terms, [phi = rows.dispersion](Pack y, Pack eta) {
      return Formulas::log_likelihood(y, eta, phi).parts;
    });
  }

  void information(const Observations& rows, Terms& terms) const override {
    tabulate(rows, terms, [phi = rows.dispersion](Pack /*y*/, Pack eta) {
      const auto [value, slope] = Formulas::information(eta, phi);
      return std::array{value, slope};
    });
  }
};

template <class Formulas>
const Family* instance() {
  static const FamilyOf<Formulas> family;
  return &family;
}

}  // namespace

const Family& family_named(std::string_view name, std::string_view link) {
  for (const Family* family :
       {instance<Binomial<Logit>>(), instance<Binomial<Probit>>(), instance<Binomial<Cloglog>>(),
        instance<Poisson>(), instance<NegativeBinomial>(), instance<GammaInverse>(), instance<GammaLog>(),
        instance<Gaussian>()}) {
    if (family->traits.name == name && family->traits.link == link) return *family;
  }
  throw std::invalid_argument("there is no such family and link");
}

}  // namespace raphson::glm
