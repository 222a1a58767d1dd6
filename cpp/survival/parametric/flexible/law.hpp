// A distribution of times, as a function of a few linear predictors.
//
// A law is a class in families/. It gives log_survival and log_hazard as Jets in the predictors, and
// log_density if that is cheaper than their sum. Rates are per unit of y, the time on the law's axis.
#pragma once

#include <span>
#include <string_view>

#include "linalg/rows.hpp"
#include "special/jet.hpp"
#include "survival/parametric/family.hpp"

namespace raphson::flexible {

using parametric::Axis;
using parametric::Function;

// Eta holds X. A law says what its first and second predictors mean, and knows nothing of the last: the log
// odds of being cured.
enum Predictor { kEta, kFirst, kSecond, kCure, kPredictors };

using Jet = special::Jet<kCure>;

struct At {
  Pack y, eta, first, second;
};

// At most kBlockRows rows. Each array may be read up to a whole number of Packs.
struct Instants {
  At operator[](Index i) const {
    return {Pack::load(y + i), Pack::load(eta + i), Pack::load(first + i), Pack::load(second + i)};
  }

  Index count;
  const double *y, *eta, *first, *second;
};

// A Jet in the predictors for each row of a block.
struct Jets {
  template <int N>
  [[gnu::always_inline]] special::Jet<N> load(Index i) const {
    return special::Jet<N>::of([&](int k) { return Pack::load(parts[k] + i); });
  }
  template <int N>
  [[gnu::always_inline]] void store(Index i, const special::Jet<N>& jet) {
#pragma GCC unroll 15
    for (int k = 0; k < jet.kSize; ++k) jet.parts[k].store(parts[k] + i);
  }

  double* value() { return parts[0]; }
  double* d(int j) { return parts[special::slope_index(j)]; }
  double* dd(int i, int j) { return parts[special::curvature_index(std::min(i, j), std::max(i, j))]; }

  alignas(64) double parts[special::jet_size(kPredictors)][kBlockRows];
};

class Law {
 public:
  enum class Form {
    location,  // y is eta + exp(first) W, where W may have the second predictor as its shape
    rate,      // eta is the log hazard at time zero, and the first predictor is per unit of time
    steps,     // the first predictor is a piecewise linear function of y, and the second its slope
    spline,    // the same with a natural cubic spline, which adds to eta
  };

  struct Traits {
    std::string_view name;
    Form form;
    Axis axis;
    std::string_view parent;  // the accelerated failure time family that gives its start, if any
  };

  explicit Law(const Traits& traits) : traits(traits) {}
  virtual ~Law() = default;

  // The log density, survival or hazard.
  virtual void tabulate(Function function, const Instants& at, Jets& out) const = 0;

  const Traits traits;
};

// Throws std::invalid_argument if there is none of that name.
const Law& law_named(std::string_view name);

}  // namespace raphson::flexible
