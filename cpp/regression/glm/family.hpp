// A distribution with a link. Each is a short file in families/, written for a Pack of rows.
#pragma once

#include <cstdint>
#include <string_view>

#include "linalg/rows.hpp"
#include "special/jet.hpp"

namespace raphson::glm {

using Jet = special::Jet<1>;

enum class Support : std::uint8_t { proportions, counts, positive, real };

// A scale only divides the deviance, so the coefficients are found without it. A shape is found with them.
enum class Dispersion : std::uint8_t { none, scale, shape };

// The fit of a constant, and the sizes that matter there: of eta, and of one row's log-likelihood.
struct Start {
  double eta, unit, value;
};

// One row's expected information in eta, and its slope.
struct Information {
  Pack value, slope;
};

// At most kBlockRows rows, which may be read up to a whole number of Packs. Null weights are ones.
struct Observations {
  Index count;
  const double *y, *eta, *weights;
  double dispersion;
};

// The weighted parts of each row's Jet, in eta and the log of any shape; and zeros up to a whole Pack.
struct Terms {
  enum Part : std::uint8_t { kValue, kSlope, kCurvature, kShapeSlope, kCross, kShapeCurvature, kParts };

  alignas(64) double parts[kParts][kBlockRows];
};

class Family {
 public:
  struct Traits {
    std::string_view name, link;
    Support support;
    Dispersion dispersion = Dispersion::none;
    bool canonical = false;  // the observed information is the expected
  };

  explicit Family(const Traits& traits) : traits(traits) {}
  virtual ~Family() = default;

  virtual Start start(double mean, double variance) const = 0;
  // But for terms without eta. With a scale, it is minus half of the deviance.
  virtual void log_likelihood(const Observations& rows, Terms& terms) const = 0;
  // At a scale of 1. It fills kValue and kSlope.
  virtual void information(const Observations& rows, Terms& terms) const = 0;

  const Traits traits;
};

// Throws std::invalid_argument if there is none.
const Family& family_named(std::string_view name, std::string_view link);

}  // namespace raphson::glm
