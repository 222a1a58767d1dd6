// The one interface of a regression. Single fits, refits, groups, the bootstrap and screens are written over
// it.
#pragma once

#include <memory>
#include <variant>

#include "linalg/covariates.hpp"
#include "regression/estimate.hpp"
#include "regression/sample.hpp"
#include "regression/sandwich.hpp"

namespace raphson {

struct Expansion;

// A named by-product of a fit.
struct Detail {
  const char* name;
  std::variant<double, Vector, Matrix> value;
};

// A model's settings, and its own copy of the rows that it last took. Threads may share one, each with a
// Fitter. Its parameters are those of the centred columns: see centring.hpp.
class Model {
 public:
  struct Traits {
    Index parameters(Index cols, Index strata) const {
      return intercepts + cols + per_stratum * strata + shared;
    }

    // The parameters are any intercept, a coefficient for each column, `per_stratum` blocks of one for each
    // stratum, and the `shared` rest.
    Index intercepts = 0, per_stratum = 0, shared = 0;
    bool free_baselines = false;   // each stratum has a baseline that is not among the parameters
    bool models_clusters = false;  // the estimates depend on the clusters, and not only their errors
    bool penalised = false;  // its likelihood has a penalty of its own, which depends on all the columns
  };

  // The model's copy of X. Its row i is the sample's row order[i], and a row may stand twice.
  struct Sorted {
    const Covariates& x;
    Positions order;
    Index active;  // the leading rows, which bear on the fit
    Index events;
  };

  // For a model that centres columns besides those of X: the caller's parameter `level` is the model's, less
  // `centre` times its `slope`. Both count from the first parameter after the coefficients.
  struct Shift {
    Index level, slope;
    double centre;
  };

  class Fitter;

  explicit Model(const Traits& traits) : traits(traits) {}
  virtual ~Model() = default;

  // The same model, without rows.
  virtual std::unique_ptr<Model> blank() const = 0;
  // It stays valid when the model takes other rows.
  virtual std::unique_ptr<Fitter> fitter(Team& team) const = 0;

  void assign(const Sample& sample, Team& team) {
    rows_ = sample.size();
    strata_ = sample.strata;
    sort(sample, team);
  }
  // A quicker way to take most rows of `whole`, which may repeat, or else false. `whole` is the same in every
  // call, and `order` then refers to it.
  bool assign_repeated(const Sample& whole, Positions rows, Team& team) {
    rows_ = whole.size();
    strata_ = whole.strata;
    return repeat(whole, rows, team);
  }

  virtual Sorted sorted() const = 0;
  // Its columns may be changed between fits.
  Covariates& covariates() { return const_cast<Covariates&>(sorted().x); }
  Index rows() const { return rows_; }
  Index coefficients() const { return traits.intercepts + sorted().x.cols(); }
  Index size() const { return traits.parameters(sorted().x.cols(), strata_); }

  // What the model has taken out of its intercept, besides the columns' centres.
  virtual double response_centre() const { return 0; }
  virtual std::span<const Shift> shifts() const { return {}; }
  virtual bool is_event(const Response& response, Index row) const {
    return !response.event.empty() && response.event[row];
  }

  const Traits traits;

 private:
  virtual void sort(const Sample& sample, Team& team) = 0;
  virtual bool repeat(const Sample& /*whole*/, Positions /*rows*/, Team& /*team*/) { return false; }

  Index rows_ = 0, strata_ = 1;
};

// One thread's workspace for a model. `fit` alone gives single fits, refits, groups and the bootstrap.
class Model::Fitter {
 public:
  virtual ~Fitter() = default;

  // Finds a start, solves, and says why it failed. A NaN in options.init may be chosen for the caller. The
  // result is valid until the next fit.
  virtual const Estimate& fit(const EstimationOptions& options) = 0;
  // Those of the last fit.
  virtual std::vector<Detail> details() const { return {}; }
  // Rids the last fit's estimate of any choice of parameters that its rows made, as a batch must.
  virtual void make_comparable(Estimate& /*estimate*/) const {}

  // These three give the sandwich and screens. By default they throw std::logic_error.

  // The negative log-likelihood, but for a constant and any penalty.
  virtual void evaluate(Point& point, Order order);
  // Each row's weighted contribution to the score. They are valid until the next call.
  virtual Scores scores(const Vector& x);
  // The slope of the log-likelihood in the linear predictor of each row of the `sample` that the model took,
  // and its information. Both come as zeros.
  virtual void predictor_derivatives(const Sample& sample, const Vector& x, Vector& slopes,
                                     Vector& informations);
  // With it, a score test costs in proportion to a feature's carriers. By default there is none.
  virtual void expand(const Sample& /*sample*/, const Vector& /*x*/, Expansion& /*expansion*/) {}

  // These three let a batch start from another fit's estimates.

  // Whether Newton's method on `evaluate`, from near a maximum, would find the same one as `fit`.
  virtual bool suits_warm_start() const { return false; }
  // Likelihood::describe, for such a start.
  virtual void describe(const Vector& /*start*/, Scale& /*scale*/) const {}
  // Does to the estimate that it converged to what `fit` does after its solver.
  virtual void confirm(const EstimationOptions& /*options*/, Estimate& /*estimate*/) const {}
};

}  // namespace raphson
