#pragma once

#include "survival/parametric/flexible/structure.hpp"
#include "survival/parametric/responses.hpp"

namespace raphson::flexible {

using parametric::Censoring;
using parametric::Run;

// A model's own copy of its rows, sorted into runs. Its covariates are the further columns "0", "1" and so
// on.
class Data {
 public:
  // Of y, by weight.
  struct Moments {
    double mean = 0, deviation = 1;
  };

  void assign(const Structure& structure, const Sample& sample, Team& team);

  // What must be added to the responses' times to give y.
  double shift() const { return shift_; }
  // The code that the structure has for a run's stratum.
  Index stratum(const Run& run) const { return origins_.empty() ? run.stratum : origins_[run.stratum]; }
  // The distance between two columns of `covariates`.
  Index stride() const { return responses.active(); }

  parametric::Responses responses;
  Covariates x;
  Buffer<double> covariates;
  Buffer<double> offset;      // empty if there is none, or if the responses have it
  Buffer<double> background;  // empty, or as a Block takes it
  Vector spreads;             // the largest size of each covariate
  Moments events;
  double earliest = 0, latest = 0;  // of y
  double event_share = 0;           // of the weight

 private:
  void gather(std::span<const double> column, double* out) const;
  void scale_background(const parametric::Columns& columns);
  void summarise();

  double shift_ = 0;
  std::vector<std::int32_t> origins_;
};

// Some or all of a model, as one evaluation sees it.
struct View {
  Index cols() const { return with_x ? data->x.cols() : 0; }
  Index size() const { return cols() + structure->own(); }
  Index position(Index column) const { return Structure::position(column, cols()); }

  const Structure* structure = nullptr;
  const Data* data = nullptr;
  bool with_x = true;
  Index stride = 1;       // use only one block of rows in so many
  bool stand_in = false;  // see Block::stand_in
};

}  // namespace raphson::flexible
