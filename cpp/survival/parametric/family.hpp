// A family of accelerated failure time models, behind one virtual call per block of rows.
#pragma once

#include <span>
#include <string_view>

#include "linalg/rows.hpp"
#include "survival/parametric/contribution.hpp"
#include "survival/parametric/responses.hpp"

namespace raphson::parametric {

// At most kBlockRows rows of one run. Each array may be read up to a whole number of Packs.
struct Observations {
  Index count = 0;
  Censoring censoring = Censoring::exact;
  const double* eta = nullptr;  // without the intercept
  const double* log_time = nullptr;
  const double* log_width = nullptr;
  const double* log_entry = nullptr;  // null without truncation
  const double* weights = nullptr;    // null for ones
};

struct Parameters {
  double intercept = 0, log_scale = 0, inverse_scale = 1, shape = 0;
};

// Each row's weighted log-likelihood and its derivatives, then zeros up to a whole number of Packs.
struct Terms {
  const double* d(Variable j) const { return parts[special::slope_index(j)]; }
  const double* dd(Variable i, Variable j) const { return parts[special::curvature_index(i, j)]; }

  alignas(64) double parts[special::jet_size(3)][kBlockRows];  // laid out as a Jet
};

// The logarithms of functions of W.
enum class Function { density, survival, cdf, hazard };

class Family {
 public:
  struct Traits {
    std::string_view name;
    bool has_scale, has_shape;
    double mean, deviation;  // of W
    Axis axis;
  };

  explicit Family(const Traits& traits) : traits(traits) {}
  virtual ~Family() = default;

  // The number of a model's parameters.
  Index parameters(Index cols, Index strata) const {
    return 1 + cols + (traits.has_scale ? strata : 0) + (traits.has_shape ? 1 : 0);
  }

  // The parts of a Jet that `log_likelihood` and `tabulate` fill.
  int term_parts() const { return special::jet_size(traits.has_shape ? 3 : 2); }
  int function_parts() const { return special::jet_size(traits.has_shape ? 2 : 1); }

  virtual void log_likelihood(const Observations& rows, const Parameters& at, Terms& terms) const = 0;

  // The function at each of up to kBlockRows values of z, as the parts of a Jet in z and any shape.
  virtual void tabulate(Function function, std::span<const double> z, double shape, Terms& out) const = 0;

  // log E[exp(sigma W)], which may be infinite.
  virtual double log_moment(double sigma, double shape) const = 0;

  // The z with F(z) = p.
  double quantile(double p, double shape) const;

  const Traits traits;
};

std::span<const Family* const> families();

// Throws std::invalid_argument if there is none of that name.
const Family& family_named(std::string_view name);

}  // namespace raphson::parametric
